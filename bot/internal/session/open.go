package session

import (
	"clonedrive/bot/internal/league"
)

// An Opening is a board that a player has just come to.
type Opening struct {
	Board
	Suggested []Source // the lessons for what the player has met on no other drive
	Skipped   bool     // the lesson that was asked for would give today's drive away
}

// Open starts a player on a drive. It passes over the lessons that would give today's drive away, and after the last opens that drive.
func (sv *Service) Open(c league.Caller, source Source) (Opening, error) {
	s, err := sv.findToOpen(c, source)
	if err != nil {
		return Opening{}, err
	}
	opening := Opening{Skipped: source.Origin == FromTutorial && s.Source != source}
	if !s.Result.Won() {
		for _, number := range sv.play.Meet(c, s) {
			opening.Suggested = append(opening.Suggested, Lesson(number))
		}
	}
	opening.Board, err = sv.show(Seat{Caller: c}, s)
	return opening, err
}

func (sv *Service) findToOpen(c league.Caller, source Source) (stage, error) {
	if source.Origin == FromTutorial {
		s, found, err := sv.play.Lesson(c, source.Number)
		if err != nil || found {
			return s, err
		}
		source = OnDay(0)
	}
	return sv.play.Stage(c, source)
}
