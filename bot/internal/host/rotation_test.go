package host

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"clonedrive/storage"
)

func backUp(t *testing.T, db *storage.DB, path string) {
	t.Helper()
	_, err := db.Backup(t.Context(), storage.Backup{Path: path})
	must(t, err)
}

func setUp(t *testing.T, db *storage.DB, guild storage.GuildID, secret string) {
	t.Helper()
	must(t, db.Update(guild, func(tx *storage.Tx) error { tx.PutServer(storage.Server{Secret: secret}); return nil }))
}

// unlabel makes a file what a version without labels wrote.
func unlabel(t *testing.T, path string) {
	t.Helper()
	b, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	must(t, errors.Join(b.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("clonedrive")).Delete([]byte("label")) }), b.Close()))
}

func TestRotationSparesAnotherDatabasesBackups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		s.Keep = 1
		must(t, s.Shelf.Make(storage.Label{}))
		in := func(name string) string { return filepath.Join(s.Shelf.Folder, name) }
		lost := open(t, filepath.Join(t.TempDir(), "lost.db"))
		setUp(t, lost, 1, "lost")
		setUp(t, lost, 2, "shared")
		setUp(t, s.DB, 1, "ours")
		setUp(t, s.DB, 2, "shared")
		foreign := []string{"game-1999-12-29T000000Z.db", "game-1999-12-31T235959Z.db"}
		backUp(t, lost, in(foreign[0]))
		unlabel(t, in(foreign[0]))
		backUp(t, lost, in(foreign[1]))
		backUp(t, s.DB, in("game-1999-12-01T000000Z.db"))
		unlabel(t, in("game-1999-12-01T000000Z.db"))
		aside := s.Shelf.database + ".replaced-1999-01-01T000000Z"
		backUp(t, lost, aside)

		background(t, s.Run)
		pass(2*day + time.Hour)
		s.holds(t, append(foreign, "game-2000-01-03T000100Z.db")...)
		_, err := os.Stat(aside)
		must(t, err)
	})
}

func TestWhatWasSetAsideOrDatedAheadExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		must(t, s.Shelf.Make(storage.Label{}))
		game := s.Shelf.database
		backUp(t, s.DB, filepath.Join(s.Shelf.Folder, "game-2050-01-01T000000Z.db"))
		for _, ending := range []string{".format1", ".replaced-1999-01-01T000000Z-2", ".replaced-2050-01-01T000000Z", ".rescued-1999-01-01T000000Z"} {
			backUp(t, s.DB, game+ending)
		}
		must(t, os.Chtimes(game+".format1", time.Time{}, time.Now()))
		must(t, os.WriteFile(game+".replaced-2000-01-01T000000Z", []byte("past reading"), 0o600))
		beside := func(want int) {
			t.Helper()
			if got, _ := filepath.Glob(game + ".*"); len(got) != want {
				t.Errorf("%v: got %v, want %d files", time.Now(), got, want)
			}
		}
		var sure atomic.Bool
		s.Now = func() (time.Time, bool) { return time.Now(), sure.Load() }
		background(t, s.Run)
		pass(time.Hour)
		beside(5)
		sure.Store(true)
		pass(day)
		beside(4)
		s.holds(t, "game-2000-01-01T000100Z.db", "game-2000-01-02T000100Z.db", "game-2050-01-01T000000Z.db")
		pass(day)
		beside(1)
		s.holds(t, "game-2000-01-01T000100Z.db", "game-2000-01-02T000100Z.db", "game-2000-01-03T000100Z.db")
	})
}

func TestTheNewestBackupWithAServerWholeNeverRotates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := daily(t)
		s.Keep = 2
		setUp(t, s.DB, 1, "one")
		setUp(t, s.DB, 2, "two")
		var bad atomic.Bool
		s.Audit = func(_ *storage.DB, guild storage.GuildID) error {
			if guild == 2 && bad.Load() {
				return errors.New("wrong totals")
			}
			return nil
		}
		stop := background(t, s.Run)
		pass(day + time.Hour)
		bad.Store(true)
		pass(4 * day)
		s.holds(t, "game-2000-01-02T000100Z.db", "game-2000-01-05T000100Z-partial.db", "game-2000-01-06T000100Z-partial.db")
		if failure := s.failure.Load(); failure == nil || !errors.Is(*failure, storage.ErrPartial) {
			t.Error("the health does not tell of a partial backup")
		}
		stop()
		bad.Store(false)
		background(t, s.Run)
		pass(time.Hour)
		s.holds(t, "game-2000-01-06T000100Z-partial.db", "game-2000-01-06T010100Z.db")
	})
}

func TestAnUnpluggedDiskIsAnErrorAndNoNewFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, mounts := daily(t), t.TempDir()
		disk := filepath.Join(mounts, "usb")
		s.Shelf.Folder = filepath.Join(disk, "clonedrive")
		background(t, s.Run)
		pass(30 * time.Minute)
		if failure := s.failure.Load(); failure == nil || !strings.Contains((*failure).Error(), "plugged in") || len(namesIn(mounts)) > 0 {
			t.Errorf("got the failure %v and the folders %v", failure, namesIn(mounts))
		}
		must(t, os.Mkdir(disk, 0o700))
		pass(time.Hour)
		s.holds(t, "game-2000-01-01T010100Z.db")

		// The disk leaves its mount point behind, whether the folder is that or one in it.
		must(t, os.RemoveAll(s.Shelf.Folder))
		for _, folder := range []string{s.Shelf.Folder, disk} {
			err := ShelfOf(s.Shelf.database, folder).Make(storage.Label{OtherDisk: folder})
			if err == nil || !slices.Equal(namesIn(disk), nil) {
				t.Errorf("%s: got %v and the files %v, want an error and none", folder, err, namesIn(disk))
			}
		}
	})
}
