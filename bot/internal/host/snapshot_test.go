package host

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *storage.DB {
	t.Helper()
	db, err := storage.Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// background calls run until stop is called or the test ends.
func background(t *testing.T, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func serve(t *testing.T, path string) (db *storage.DB, stop func()) {
	t.Helper()
	db = open(t, path)
	s, err := ListenForSnapshots(db, path, quiet)
	must(t, err)
	return db, background(t, s.Run)
}

func addPlayer(t *testing.T, db *storage.DB, name string) {
	t.Helper()
	must(t, db.Update(1, func(tx *storage.Tx) error {
		tx.Players().Put(storage.Player{ID: storage.PlayerID(tx.NextOrder()), Name: name})
		return nil
	}))
}

func read(t *testing.T, path string, live bool, players int) *Reading {
	t.Helper()
	r, err := Read(t.Context(), path)
	must(t, err)
	must(t, r.View(1, func(tx *storage.Tx) error {
		if n := tx.Players().Len(); n != players || r.Live() != live {
			t.Errorf("got %d players and live = %v, want %d and %v", n, r.Live(), players, live)
		}
		return nil
	}))
	return r
}

func namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestSnapshotsAtShortAndLongPaths(t *testing.T) {
	for _, folder := range []string{"", strings.Repeat("long-", 40)} {
		if folder != "" && runtime.GOOS == "windows" {
			continue // a link needs a privilege there
		}
		folder = filepath.Join(t.TempDir(), folder)
		must(t, os.MkdirAll(folder, 0o755))
		path := filepath.Join(folder, "game.db")
		db, stop := serve(t, path)
		addPlayer(t, db, "Ada")
		for file, want := range map[string]os.FileMode{path + ".run": 0o700, path + ".run/socket": 0o600} {
			if info, err := os.Lstat(file); runtime.GOOS != "windows" && (err != nil || info.Mode().Perm() != want) {
				t.Errorf("%s: got %v, %v; want the mode %v", file, info, err, want)
			}
		}

		// A reader that dawdles holds up no write, not even one that enlarges the file.
		slow := read(t, path, true, 1)
		addPlayer(t, db, strings.Repeat("n", 1<<20))
		must(t, read(t, path, true, 2).Close())
		must(t, slow.Close())
		discordtest.Eventually(t, "the snapshots to go", func() bool { return len(namesIn(path+".run")) == 1 })

		stop()
		if names := namesIn(folder); len(names) != 1 {
			t.Errorf("left behind: %v", names)
		}
		must(t, db.Close())
		must(t, read(t, path, false, 2).Close())
	}
}

func TestWhatAKilledBotLeftIsHarmless(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	must(t, open(t, path).Close())
	l, err := listen(runFolder(path))
	must(t, err)
	must(t, l.Close())
	must(t, os.WriteFile(filepath.Join(runFolder(path), "snapshot-1"), nil, 0o600))
	if names := namesIn(runFolder(path)); len(names) != 2 {
		t.Fatalf("got %v, want a dead socket and a snapshot", names)
	}
	must(t, read(t, path, false, 0).Close())
	serve(t, path)
	if names := namesIn(runFolder(path)); len(names) != 1 {
		t.Errorf("got %v, want the socket alone", names)
	}
	must(t, read(t, path, true, 0).Close())
}

func TestSomebodyElsesFolderIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	db := open(t, path)
	must(t, os.MkdirAll(filepath.Join(path+".run", "notes"), 0o700))
	if _, err := ListenForSnapshots(db, path, quiet); err == nil || len(namesIn(path+".run")) != 1 {
		t.Errorf("got %v and %v, want a refusal and the notes", err, namesIn(path+".run"))
	}
	if _, err := Read(t.Context(), path); !errors.Is(err, storage.ErrLocked) || !strings.Contains(err.Error(), "no bot answers") {
		t.Errorf("got %v, want to hear that no bot answers", err)
	}
}

func TestALinkToTheDatabaseFindsTheBot(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "game.db"), filepath.Join(t.TempDir(), "link.db")
	serve(t, path)
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	must(t, read(t, link, true, 0).Close())
}

func TestSnapshotsAreBoundedAndDoNotDelayAStop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	_, stop := serve(t, path)
	for range maxSnapshots {
		r := read(t, path, true, 0)
		defer func() { must(t, r.Close()) }()
	}
	if _, err := Read(t.Context(), path); err == nil || !strings.Contains(err.Error(), "other commands are reading") {
		t.Errorf("got %v, want a refusal", err)
	}
	stop()
}

func TestRestoreSeesABotWhoseFileIsGone(t *testing.T) {
	path, backup := filepath.Join(t.TempDir(), "game.db"), filepath.Join(t.TempDir(), "backup.db")
	db, _ := serve(t, path)
	addPlayer(t, db, "Ada")
	backUp(t, db, backup)
	if err := os.Remove(path); err != nil {
		t.Skip(err)
	}
	if _, err := Restore(t.Context(), storage.Restore{Database: path, Backup: backup}); !errors.Is(err, storage.ErrLocked) {
		t.Errorf("got %v, want ErrLocked", err)
	}
	must(t, read(t, path, true, 1).Close()) // so the data can still be saved
}
