package scheduler

import (
	"context"
	"errors"
	"fmt"

	"clonedrive/storage"
)

// stock generates a server's puzzles ahead of their days, whenever the pool has nothing else to do.
func (h *Scheduler) stock(ctx context.Context, guild storage.GuildID, w *watch) {
	err := h.prepareAll(ctx, guild)
	w.stocking.Store(false)
	switch {
	case err == nil:
		h.Wake(guild) // a day may have taken a puzzle since the last look
	case !errors.Is(err, context.Canceled):
		h.opts.Log.Warn("cannot prepare a puzzle", "guild", guild, "error", err)
	}
}

func (h *Scheduler) prepareAll(ctx context.Context, guild storage.GuildID) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	for more := true; more && err == nil; {
		more, err = h.opts.League.Days.Prepare(ctx, guild)
	}
	return err
}
