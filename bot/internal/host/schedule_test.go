package host

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"clonedrive/storage"
)

const day = 24 * time.Hour

// daily returns a schedule for a test in a bubble, whose clock starts at 2000-01-01 00:00 UTC.
func daily(t *testing.T) *Schedule {
	path := filepath.Join(t.TempDir(), "game.db")
	return &Schedule{DB: open(t, path), Shelf: ShelfOf(path, ""), Rotation: Rotation{Every: day, Keep: 3}, Log: quiet}
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *Schedule) holds(t *testing.T, want ...string) {
	t.Helper()
	if got := namesIn(s.Shelf.Folder); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestRotationRemovesOnlyItsOwnOldestBackups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		must(t, s.Shelf.Make(storage.Label{}))
		others := []string{
			"game-1999-01-01T000000Z-manual.db", "game-1999-01-01T000000Z-manual.db.new-1", "game-2-1999-01-01T000000Z.db",
			"1999-01-01T000000Z.db", "game-1999-01-01T000000Z.db.gz", "game-1999-01-01T000000Z.db", "notes.txt",
		}
		for _, name := range append(others, "game-1999-01-01T000000Z.db.new-1") {
			must(t, os.WriteFile(filepath.Join(s.Shelf.Folder, name), nil, 0o600))
		}
		addPlayer(t, s.DB, "Ada")
		background(t, s.Run)
		pass(4*day + time.Hour)
		s.holds(t, append(others, "game-2000-01-03T000100Z.db", "game-2000-01-04T000100Z.db", "game-2000-01-05T000100Z.db")...)
		must(t, read(t, s.Shelf.Scheduled(time.Unix(s.newest.Load(), 0)).Path, false, 1).Close())
	})
}

func TestRestartsNeitherAddNorSkipABackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		for range 5 {
			stop := background(t, s.Run)
			pass(6 * time.Hour)
			stop()
		}
		s.holds(t, "game-2000-01-01T000100Z.db", "game-2000-01-02T000100Z.db")
		pass(30 * day)
		background(t, s.Run)
		pass(time.Hour)
		s.holds(t, "game-2000-01-01T000100Z.db", "game-2000-01-02T000100Z.db", "game-2000-02-01T060100Z.db")
	})
}

func TestAFailedBackupIsRetriedAndCostsNoOldOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		s.Keep = 1
		must(t, os.WriteFile(s.Shelf.Folder, nil, 0o600))
		background(t, s.Run)
		pass(90 * time.Minute)
		if n := s.failures.Load(); n != 2 {
			t.Errorf("got %d failures, want 2", n)
		}
		must(t, os.Remove(s.Shelf.Folder))
		pass(time.Hour)
		s.holds(t, "game-2000-01-01T020100Z.db")

		must(t, s.DB.Close())
		pass(2 * day)
		s.holds(t, "game-2000-01-01T020100Z.db")
	})
}
