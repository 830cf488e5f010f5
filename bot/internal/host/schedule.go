package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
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

// A Schedule makes backups by the real clock. The files are its only memory,
// so a restart neither skips a backup nor adds one.
type Schedule struct {
	DB    *storage.DB
	Shelf Shelf
	Rotation
	Audit storage.Audit // Audit is what a restore asks of a server beyond its being whole.
	Log   *slog.Logger
	// Now returns the real time, and whether it can be trusted. Nothing is removed while it cannot. If nil, the system's clock is trusted.
	Now func() (now time.Time, sure bool)

	ours     map[string]bool // This says, by path, whether each backup that has been read is this database's.
	newest   atomic.Int64    // Unix time; 0 without a backup
	failures atomic.Uint64
	failure  atomic.Pointer[error] // This is the error of the latest try.
}

// Run makes backups until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	if s.Now == nil {
		s.Now = func() (time.Time, bool) { return time.Now(), true }
	}
	s.ours = map[string]bool{}
	started, _ := s.Now()
	// A server that has been mended since a partial backup does not wait a day for a whole one.
	mended := s.latest(started).Partial && s.DB.Health() == nil
	if err := s.Shelf.Reach(s.DB.Label()); err != nil {
		s.failure.Store(&err)
		s.Log.Error("cannot make backups", "error", err)
	}
	for wait, first := min(tick, s.Every), true; sleep(ctx, wait); first = false {
		wait = min(tick, s.Every)
		now, _ := s.Now()
		if now.Sub(s.latest(now).Made) < max(s.Every, time.Second) && !mended { // Names go by the second.
			if first {
				s.rememberDisk()
				s.rotate()
			}
			s.noteReturn()
			continue
		}
		mended = false
		err := s.backUp(ctx, now)
		if err == nil || ctx.Err() != nil {
			continue
		}
		s.failures.Add(1)
		s.failure.Store(&err)
		if errors.Is(err, storage.ErrPartial) {
			s.Log.Error("made only a partial backup", "error", err)
		} else {
			wait = min(retryAfter, s.Every)
			s.Log.Error("the backup failed", "retry_in", wait.String(), "error", err)
		}
	}
}

// noteReturn ends a failure once no backup is due after all, as when their disk is back.
func (s *Schedule) noteReturn() {
	if failure := s.failure.Load(); failure != nil && !errors.Is(*failure, storage.ErrPartial) {
		s.failure.Store(nil)
	}
}

// latest returns the newest scheduled backup of this database, or the zero Copy. It leaves out those after now, which a wrong clock must not wait for.
func (s *Schedule) latest(now time.Time) Copy {
	copies, _ := s.Shelf.Copies() // The backup that follows reports a bad folder.
	for _, c := range copies {
		if c.Kind != Scheduled || c.Made.After(now) {
			continue
		}
		if _, read := s.ours[c.Path]; !read {
			database, err := ContentsOf(s.DB)
			s.ours[c.Path] = err == nil && classify(c, database).Fate == Rotates
		}
		if s.ours[c.Path] {
			s.newest.Store(c.Made.Unix())
			return c
		}
	}
	s.newest.Store(0)
	return Copy{}
}

// backUp removes old backups only once the new one would restore.
func (s *Schedule) backUp(ctx context.Context, now time.Time) error {
	if err := s.Shelf.Make(s.DB.Label()); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	s.rememberDisk()
	began := time.Now()
	s.Shelf.sweep(began)
	to := s.Shelf.Scheduled(now)
	to.Audit = s.Audit
	path, err := s.DB.Backup(ctx, to)
	if path == "" {
		return err
	}
	s.ours = map[string]bool{path: true}
	s.newest.Store(now.Unix())
	s.rotate()
	if err == nil {
		s.failure.Store(nil)
		s.Log.Info("made a backup", "file", path, "took", time.Since(began).Round(time.Millisecond).String())
	}
	return err
}

// rememberDisk comes before a backup, so that a database that is restored from it knows the disk too.
func (s *Schedule) rememberDisk() {
	if err := s.Shelf.remember(s.DB); err != nil {
		s.Log.Warn("cannot record which disk has the backups", "error", err)
	}
}

func (s *Schedule) rotate() {
	now, sure := s.Now()
	if !sure {
		return
	}
	copies, _ := s.Shelf.Copies() // The copies that cannot be listed stay.
	database, err := ContentsOf(s.DB)
	if err != nil {
		s.Log.Warn("cannot tell which backups are old", "error", err)
		return
	}
	for _, c := range s.Judge(copies, database, now) {
		if c.Fate != Expired {
			continue
		}
		if err := os.Remove(c.Path); err != nil {
			s.Log.Warn("cannot remove an old backup", "error", err)
		} else if c.Kind != Scheduled {
			s.Log.Info("removed an old copy of the database", "file", c.Path)
		}
	}
}
