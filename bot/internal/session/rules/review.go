package rules

import (
	"context"
	"fmt"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/engine/solver"
)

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
func (l *Play) slip(ctx context.Context, c league.Caller, run engine.Run) (*solver.Slip, error) {
	return l.slips.Get(KeyOf(run), func() (found *solver.Slip, err error) {
		err = l.league.Pool().Do(ctx, c.Ticket(), func(*pool.Turn) error {
			if slip, slipped := solver.Review(run); slipped {
				found = &slip
			}
			return nil
		})
		return found, err
	})
}

// Review finds the first decision of a run that gave up time, or nil for a run at par. It may wait for the pool.
func (l *Play) Review(ctx context.Context, c league.Caller, s Stage, run engine.Run) (*solver.Slip, error) {
	switch {
	case s.Sealed:
		return nil, league.Refuse("sealed")
	case !s.Terms.Review:
		return nil, league.Refuse("review_too_early")
	}
	if err := l.Studied(c, s); err != nil {
		return nil, err
	}
	return l.slip(ctx, c, run)
}

// OwnRun returns the best that the player did on a stage: their fastest win, submitted or not, or else their last loss.
func (s Stage) OwnRun() (run engine.Run, played bool) {
	if unsent, some := s.UnsentRun(); some && (s.Source.Origin == FromDay || s.Result.Moves == "") {
		return unsent, true
	}
	if s.Result.Moves == "" {
		return engine.Run{}, false
	}
	return s.Replay(s.Result.Moves), true
}

// MayNudge reports whether the player has won the open day, but over par.
func (s Stage) MayNudge() bool {
	return s.Terms.Scored && s.Result.Won() && s.Result.Best > s.Puzzle.Par
}

// Nudge returns the floor on which the player's best run first loses time. It may wait for the pool.
func (l *Play) Nudge(ctx context.Context, c league.Caller, s Stage) (floor int, err error) {
	switch {
	case s.Sealed:
		return 0, league.Refuse("sealed")
	case !s.MayNudge():
		return 0, league.Refuse("no_nudge")
	}
	slip, err := l.slip(ctx, c, s.Replay(s.Result.Moves))
	switch {
	case err != nil:
		return 0, err
	case slip == nil:
		return 0, league.Refuse("no_nudge")
	}
	return slip.Leader.Floor, nil
}
