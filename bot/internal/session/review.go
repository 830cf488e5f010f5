package session

import (
	"context"
	"errors"
	"fmt"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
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
	Proven bool // Proven says that no win is faster than par.
	// NeverSent says that Run is a win of the day which the player left on the board.
	NeverSent bool
}

// Review reviews some moves, where the board's terms allow it.
func (sv *Service) Review(ctx context.Context, seat Seat, moves engine.Moves) (Review, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Review{}, err
	}
	return sv.review(ctx, seat, s, engine.Replay(s.puzzle.Drive, moves))
}

// ErrNoRun says that the player has left nothing to review or to submit.
var ErrNoRun = errors.New("the player has made no such run")

// ReviewOwn reviews the best run that the player made on a day or in a contest. Without one it returns [ErrNoRun].
func (sv *Service) ReviewOwn(ctx context.Context, seat Seat) (Review, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Review{}, err
	}
	run, played := s.ownRun()
	if !played && s.terms.Review {
		return Review{}, ErrNoRun
	}
	review, err := sv.review(ctx, seat, s, run)
	if err != nil {
		return Review{}, err
	}
	_, unsent := s.unsentRun()
	review.NeverSent = unsent && s.source.IsDaily()
	return review, nil
}

func (sv *Service) review(ctx context.Context, seat Seat, s stage, run engine.Run) (Review, error) {
	switch {
	case s.sealed:
		return Review{}, league.Refuse("sealed")
	case !s.terms.Review:
		return Review{}, league.Refuse("review_too_early")
	}
	if err := sv.markStudied(seat.Caller, s); err != nil {
		return Review{}, err
	}
	slip, err := sv.slip(ctx, seat.Caller, run)
	if err != nil {
		return Review{}, err
	}
	review := Review{Run: run, Slip: slip, Proven: s.puzzle.Proven}
	if slip != nil {
		review.AtPar = engine.Play(s.puzzle.Drive, func(g engine.Game) engine.Action { return engine.Action(slip.Par[g.Played()]) })
	} else {
		review.AtPar, err = s.puzzle.ParRun()
	}
	if err != nil {
		return Review{}, err
	}
	review.Board, err = sv.show(seat, s)
	return review, err
}

// A Nudge names the floor on which a player's best win of the open day first loses time.
type Nudge struct {
	Board
	Moves engine.Moves // Moves are those of that win.
	Floor int
}

// Nudge is free, for a player who has won the open day over par.
func (sv *Service) Nudge(ctx context.Context, seat Seat) (Nudge, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Nudge{}, err
	}
	switch {
	case s.sealed:
		return Nudge{}, league.Refuse("sealed")
	case !s.mayNudge():
		return Nudge{}, league.Refuse("no_nudge")
	}
	run := s.puzzle.Replay(s.play.Moves)
	slip, err := sv.slip(ctx, seat.Caller, run)
	switch {
	case err != nil:
		return Nudge{}, err
	case slip == nil:
		return Nudge{}, league.Refuse("no_nudge")
	}
	b, err := sv.show(seat, s)
	return Nudge{Board: b, Moves: run.Moves(), Floor: slip.Leader.Floor}, err
}

// ownRun returns the best that the player did on a stage: their fastest win, submitted or not, or else their last loss.
func (s stage) ownRun() (run engine.Run, played bool) {
	if unsent, some := s.unsentRun(); some && (s.source.IsDaily() || s.play.Moves == "") {
		return unsent, true
	}
	if s.play.Moves == "" {
		return engine.Run{}, false
	}
	return s.puzzle.Replay(s.play.Moves), true
}

// mayNudge reports whether the player has won the open day, but over par.
func (s stage) mayNudge() bool {
	return s.terms.Scored && s.play.Won() && s.play.Best > s.puzzle.Par
}

// keptSlips are the reviews that stay in memory.
const keptSlips = 1024

// A RunKey is the same for two runs only if they are played alike on the same drive.
type RunKey struct{ drive, actions string }

// KeyOf returns a run's key.
func KeyOf(run engine.Run) RunKey {
	d := run.End.Drive()
	return RunKey{fmt.Sprint(d.Rows(), d.Clones, d.Spares, d.Rounds), run.Actions()}
}

// slip reviews a run, once for all who played it. It returns nil for a run at par, and may wait for the pool.
func (sv *Service) slip(ctx context.Context, c league.Caller, run engine.Run) (*solver.Slip, error) {
	return sv.slips.Get(KeyOf(run), func() (found *solver.Slip, err error) {
		err = sv.league.Pool().Do(ctx, c.Ticket(), func(*pool.Turn) error {
			if slip, slipped := solver.Review(run); slipped {
				found = &slip
			}
			return nil
		})
		return found, err
	})
}
