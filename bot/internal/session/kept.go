package session

import (
	"context"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Deal generates a practice drive for the caller.
func (sv *Service) Deal(ctx context.Context, c league.Caller, level puzzles.Level) (Source, error) {
	return sv.play.Deal(ctx, c, level)
}

// KeepState stores a board's state that is too long for its face to carry, and returns its name.
func (sv *Service) KeepState(c league.Caller, state string) (storage.Order, error) {
	return sv.play.KeepBoard(c, state)
}

// KeptState returns what [Service.KeepState] stored.
func (sv *Service) KeptState(c league.Caller, name storage.Order) (string, error) {
	return sv.play.KeptBoard(c, name)
}
