package session

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A lesson's number is its place in the tutorial's set, and is held by buttons and records.
const (
	steppingOffLesson = 6
	crossingLesson    = 14
)

// WarmUpSteps counts the first lessons of the course, which teach blocking, building and stepping off.
const WarmUpSteps = 3

// course is the order in which the lessons are taught.
var course = []uint64{1, 7, steppingOffLesson, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, crossingLesson}

var pieceLessons = map[engine.Glyph]uint64{engine.Wall: 9, engine.Chute: 10, engine.Portal: 11, engine.Key: 12, engine.Coin: 13}

// Lessons lists them all, in the order in which they are taught.
func Lessons() (lessons []Source) {
	for _, number := range course {
		lessons = append(lessons, Lesson(number))
	}
	return lessons
}

// lessonsFrom lists a lesson and those that follow it. For any other source it is empty.
func lessonsFrom(s Source) []Source {
	all := Lessons()
	if i := slices.Index(all, s); i >= 0 {
		return all[i:]
	}
	return nil
}

// NextLesson returns the one that follows a lesson, if any does.
func (s Source) NextLesson() (Source, bool) {
	if rest := lessonsFrom(s); len(rest) > 1 {
		return rest[1], true
	}
	return Source{}, false
}

// WarmUpStep counts a lesson of the warm-up from 1. For any other source it is 0.
func (s Source) WarmUpStep() int { return slices.Index(Lessons()[:WarmUpSteps], s) + 1 }

func tutorial() (lessons []storage.Puzzle) {
	set := puzzles.Tutorial()
	for _, p := range set.Puzzles {
		lessons = append(lessons, league.StoredPuzzle(set.Name, p))
	}
	return lessons
}

func (sv *Service) lesson(number uint64) (storage.Puzzle, error) {
	if number < 1 || number > uint64(len(sv.tutorial())) {
		return storage.Puzzle{}, league.Refuse("lesson_gone")
	}
	return sv.tutorial()[number-1], nil
}

// LessonsOnOffer are those that a board puts in sight, until they have been opened.
type LessonsOnOffer struct {
	WarmUp Source // WarmUp is where a newcomer goes on with it, or zero.
	// Others are for the drive's pieces, and then for stepping off or the crossing. These two
	// are offered whatever the drive, so that the offer tells nothing of its idea.
	Others []Source
}

// Offer returns the lessons for a player on a board. A board does not depend on them, so a failure is only logged.
func (sv *Service) Offer(c league.Caller, b Board) LessonsOnOffer {
	if isVisitor(c) || b.Source.Origin == FromTutorial || b.Best != nil {
		return LessonsOnOffer{}
	}
	offer, err := league.Answer(sv.actions.View, c.Guild, func(g game) (offer LessonsOnOffer, _ error) {
		firstUnopened := func(numbers ...uint64) Source {
			if i := slices.IndexFunc(numbers, func(n uint64) bool { return !g.hasOpened(c.Player, n) }); i >= 0 {
				return Lesson(numbers[i])
			}
			return Source{}
		}
		for glyph, number := range pieceLessons {
			if b.Drive.Find(glyph) != nil && !g.hasOpened(c.Player, number) {
				offer.Others = append(offer.Others, Lesson(number))
			}
		}
		slices.SortFunc(offer.Others, func(a, b Source) int { return cmp.Compare(a.Number, b.Number) })
		if b.May.Tutorial {
			offer.WarmUp = firstUnopened(course[:WarmUpSteps]...)
		} else if trick := firstUnopened(steppingOffLesson, crossingLesson); trick.Number != 0 && b.Source.IsDaily() {
			offer.Others = append(offer.Others, trick)
		}
		return offer, nil
	})
	if err != nil {
		sv.league.Logger().Warn("cannot read which lessons a player has opened", "guild", c.Guild, "error", err)
	}
	return offer
}

// hasOpened is false for a record with another drive's fingerprint, which an earlier version wrote on a mere offer.
func (g game) hasOpened(player storage.PlayerID, number uint64) bool {
	return slices.ContainsFunc(g.withOwn(), func(in game) bool {
		met, ok := in.LessonsMet().Get(storage.LessonID{Player: player, Lesson: number})
		return ok && met.Fingerprint == g.service.tutorial()[number-1].Fingerprint
	})
}

// noteOpened ends the offer of a lesson in every place. The lesson does not depend on it, so a failure is only logged.
func (sv *Service) noteOpened(c league.Caller, s stage) {
	err := sv.actions.Update(c.Guild, func(g game) error {
		for _, in := range g.withOwn() {
			in.LessonsMet().Put(storage.LessonMet{LessonID: storage.LessonID{Player: c.Player, Lesson: s.source.Number}, Fingerprint: s.puzzle.Fingerprint})
		}
		return nil
	})
	if err != nil {
		sv.league.Logger().Warn("cannot note that a player has opened a lesson", "guild", c.Guild, "error", err)
	}
}
