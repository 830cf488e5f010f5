package session

import (
	"context"
	"errors"

	"clonedrive/bot/internal/session/rules"
	"clonedrive/engine"
	"clonedrive/engine/solver"
)

// A Review sets a run beside par.
type Review struct {
	Board
	Run engine.Run
	// Slip is the first decision that gave up time, or nil for a run at par.
	Slip *solver.Slip
	// AtPar is a win at par, which keeps to Run up to the slip.
	AtPar  engine.Run
	Proven bool // no win is faster than par
	// NeverSent says that Run is a win of the day which the player left on the board.
	NeverSent bool
}

// Review reviews some moves, where the board's terms allow it.
func (sv *Service) Review(ctx context.Context, seat Seat, moves engine.Moves) (Review, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Review{}, err
	}
	return sv.review(ctx, seat, s, engine.Replay(s.Puzzle.Drive, moves))
}

// ErrNoRun says that the player has left nothing to review or to submit.
var ErrNoRun = errors.New("the player has made no such run")

// ReviewOwn reviews the best run that the player made on a day or in a contest. Without one it returns [ErrNoRun].
func (sv *Service) ReviewOwn(ctx context.Context, seat Seat) (Review, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Review{}, err
	}
	run, played := s.OwnRun()
	if !played && s.Terms.Review {
		return Review{}, ErrNoRun
	}
	review, err := sv.review(ctx, seat, s, run)
	if err != nil {
		return Review{}, err
	}
	_, unsent := s.UnsentRun()
	review.NeverSent = unsent && s.Source.Origin == FromDay
	return review, nil
}

func (sv *Service) review(ctx context.Context, seat Seat, s stage, run engine.Run) (Review, error) {
	slip, err := sv.play.Review(ctx, seat.Caller, s, run)
	if err != nil {
		return Review{}, err
	}
	review := Review{Run: run, Slip: slip, Proven: s.Puzzle.Proven}
	if slip != nil {
		review.AtPar = engine.Play(s.Puzzle.Drive, func(g engine.Game) engine.Action { return engine.Action(slip.Par[g.Played()]) })
	} else if review.AtPar, err = rules.ParRun(s.Puzzle); err != nil {
		return Review{}, err
	}
	review.Board, err = sv.show(seat, s)
	return review, err
}

// A Nudge names the floor on which a player's best win of the open day first loses time.
type Nudge struct {
	Board
	Moves engine.Moves // of that win
	Floor int
}

// Nudge is free, for a player who has won the open day over par.
func (sv *Service) Nudge(ctx context.Context, seat Seat) (Nudge, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Nudge{}, err
	}
	floor, err := sv.play.Nudge(ctx, seat.Caller, s)
	if err != nil {
		return Nudge{}, err
	}
	b, err := sv.show(seat, s)
	return Nudge{Board: b, Moves: s.Replay(s.Result.Moves).Moves(), Floor: floor}, err
}
