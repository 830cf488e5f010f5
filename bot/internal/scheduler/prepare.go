package scheduler

import (
	"context"

	"clonedrive/bot/internal/league"
)

// preparePuzzles generates the server's puzzles ahead of their days, whenever the pool has nothing else to do.
// That is slow, so it has a goroutine of its own, and a later call collects the outcome.
func (s *server) preparePuzzles(ctx context.Context, agenda league.Agenda) {
	select {
	case err := <-s.prepared:
		s.prepared = nil
		s.noteOutcome(preparing, err)
	default:
	}
	if !agenda.Prepare || s.prepared != nil {
		return
	}
	if s.mustWait(preparing) {
		s.comeBack(s.retries[preparing].next)
		return
	}
	outcome := make(chan error, 1)
	s.prepared = outcome
	s.scheduler.workers.Go(func() {
		outcome <- withoutPanic(func() (err error) {
			for more := true; more && err == nil; {
				more, err = s.League.PrepareStock(ctx, s.guild)
			}
			return err
		})
		s.scheduler.Wake(s.guild)
	})
}
