package session

import (
	"context"

	"clonedrive/engine"
)

// A Crowd is how everyone played a closed day, and how the player did.
type Crowd struct {
	Board
	Survey
	Par    int
	Own    *engine.Run // Own is the player's best win, if they won.
	Played bool        // Played says that the player submitted a run, or lost one.
}

// Crowd surveys a closed day.
func (sv *Service) Crowd(ctx context.Context, seat Seat) (Crowd, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Crowd{}, err
	}
	if s.source.Origin != FromDay {
		return Crowd{}, ErrUnknown
	}
	if !s.live {
		err = sv.markStudied(seat.Caller, s)
	}
	if err != nil {
		return Crowd{}, err
	}
	crowd := Crowd{Par: s.puzzle.Par, Played: s.play.Moves != ""}
	crowd.Survey, err = sv.survey(ctx, seat.Caller, s)
	if err != nil {
		return Crowd{}, err
	}
	if s.play.Won() {
		crowd.Own = new(s.puzzle.Replay(s.play.Moves))
	}
	crowd.Board, err = sv.show(seat, s)
	return crowd, err
}
