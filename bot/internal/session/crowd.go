package session

import (
	"context"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session/rules"
	"clonedrive/engine"
)

// A Crowd is how everyone played a closed day, and how the player did.
type Crowd struct {
	Board
	Survey
	Par    int
	Own    *engine.Run // the player's best win, if they won
	Played bool        // the player submitted a run, or lost one
}

type Survey = rules.Crowd

// Crowd surveys a closed day.
func (sv *Service) Crowd(ctx context.Context, seat Seat) (Crowd, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Crowd{}, err
	}
	if s.Source.Origin != FromDay {
		return Crowd{}, league.Refuse("stale")
	}
	crowd := Crowd{Par: s.Puzzle.Par, Played: s.Result.Moves != ""}
	if crowd.Survey, err = sv.play.Crowd(ctx, seat.Caller, s); err != nil {
		return Crowd{}, err
	}
	if s.Result.Won() {
		crowd.Own = new(s.Replay(s.Result.Moves))
	}
	crowd.Board, err = sv.show(seat, s)
	return crowd, err
}
