package host

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"clonedrive/storage"
)

const (
	// tick is how often the clock is read, since a timer stands still while the
	// machine sleeps. The first one also leaves a start to the players.
	tick = time.Minute
	// retryAfter spares a full disk, which each try fills to the brim.
	retryAfter = time.Hour
)

// A Schedule makes backups by the real clock. The names of the files are its
// only memory, so a restart neither skips a backup nor adds one.
type Schedule struct {
	DB    *storage.DB
	Shelf Shelf
	Every time.Duration
	Keep  int // at least 1
	// Approve is what a restore asks of a backup beyond its being whole.
	Approve func(*storage.DB) error
	Log     *slog.Logger

	newest   atomic.Int64 // Unix time; 0 without a backup
	failures atomic.Uint64
	failure  atomic.Pointer[error] // of the latest try
}

// Run makes backups until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	s.due(time.Now()) // for the metrics
	for wait := min(tick, s.Every); sleep(ctx, wait); {
		wait = min(tick, s.Every)
		now := time.Now()
		if !s.due(now) {
			continue
		}
		if err := s.backUp(ctx, now); err != nil && ctx.Err() == nil {
			wait = min(retryAfter, s.Every)
			s.failures.Add(1)
			s.failure.Store(&err)
			s.Log.Error("the backup failed", "retry_in", wait.String(), "error", err)
		}
	}
}

func (s *Schedule) due(now time.Time) bool {
	times, _ := s.Shelf.Times(now) // the backup that follows reports a bad folder
	if len(times) == 0 {
		s.newest.Store(0)
		return true
	}
	newest := times[len(times)-1]
	s.newest.Store(newest.Unix())
	return now.Sub(newest) >= max(s.Every, time.Second) // names go by the second
}

// backUp removes old backups only once the new one would restore.
func (s *Schedule) backUp(ctx context.Context, now time.Time) error {
	if err := s.Shelf.Make(); err != nil {
		return err
	}
	s.Shelf.sweep()
	path := s.Shelf.Scheduled(now)
	if err := s.DB.BackupIf(ctx, path, s.Approve); err != nil {
		return err
	}
	s.newest.Store(now.Unix())
	s.failure.Store(nil)
	s.Log.Info("made a backup", "file", path, "took", time.Since(now).Round(time.Millisecond).String())
	if err := s.Shelf.trim(now, s.Keep); err != nil {
		s.Log.Warn("cannot remove an old backup", "error", err)
	}
	return nil
}
