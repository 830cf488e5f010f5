package storage

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func readAll(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func filesIn(t *testing.T, dir string) int {
	t.Helper()
	files, err := os.ReadDir(dir)
	must(t, err)
	return len(files)
}

// withFile runs read on the database at path, which must pass Check.
func withFile(t *testing.T, path string, read func(*DB)) {
	t.Helper()
	db, err := OpenReadOnly(path)
	must(t, err)
	if problems, err := db.Check(t.Context()); err != nil || len(problems) > 0 {
		t.Errorf("%s has the problems %q, %v", path, problems, err)
	}
	read(db)
	must(t, db.Close())
}

// spoilPages overwrites the pages that hold players, but not their headers.
func spoilPages(t *testing.T, path string) {
	t.Helper()
	data := readAll(t, path)
	for at, size := 0, os.Getpagesize(); at < len(data); at += size {
		if page := data[at : at+size]; bytes.Contains(page, []byte("nnnn")) {
			copy(page[16:], bytes.Repeat([]byte{0x7f}, size))
		}
	}
	must(t, os.WriteFile(path, data, 0o600))
}

func backUp(t *testing.T, db *DB, path string) {
	t.Helper()
	_, err := db.Backup(t.Context(), Backup{Path: path})
	must(t, err)
}

func TestABackupUnderLoadHoldsWholeActions(t *testing.T) {
	db, dir := openTemp(t), t.TempDir()
	addPair := func(tx *Tx) error {
		id := PlayerID(tx.NextOrder())
		tx.Players().Put(Player{ID: id, Name: strings.Repeat("n", 2000)})
		tx.Reminders().Reminders().Put(Reminder{Player: id})
		return nil
	}
	ctx, stop := context.WithCancel(t.Context())
	var writers sync.WaitGroup
	defer writers.Wait()
	defer stop()
	writers.Go(func() {
		for ctx.Err() == nil && db.Update(guild, addPair) == nil {
			runtime.Gosched()
		}
	})
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		must(t, db.Update(guild, addPair))
		before, path := countPlayers(t, db), filepath.Join(dir, name)
		backUp(t, db, path)
		withFile(t, path, func(backup *DB) {
			must(t, backup.View(guild, func(tx *Tx) error {
				if players, reminders := tx.Players().Len(), tx.Reminders().Reminders().Len(); players != reminders || players < before {
					t.Errorf("got %d players and %d reminders, want at least %d of each, alike", players, reminders, before)
				}
				return nil
			}))
		})
		if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("mode %v, want 0600", info.Mode())
		}
	}
}

func TestAFailedBackupLeavesNothing(t *testing.T) {
	db, dir := openTemp(t), t.TempDir()
	taken := filepath.Join(dir, "taken")
	must(t, os.WriteFile(taken, []byte("mine"), 0o600))
	if _, err := db.Backup(t.Context(), Backup{Path: taken}); err == nil || string(readAll(t, taken)) != "mine" {
		t.Errorf("got %v, want a refusal and the file as it was", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := db.Backup(ctx, Backup{Path: filepath.Join(dir, "new")}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if n := filesIn(t, dir); n != 1 {
		t.Errorf("the folder holds %d files, want 1", n)
	}
}

func TestNoSnapshotWaitsOnAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	must(t, err)
	if err := openTemp(t).Snapshot(t.Context(), w); err == nil {
		t.Error("a pipe was accepted")
	}
	must(t, errors.Join(r.Close(), w.Close()))
}

func TestCheckNamesDamagedRecords(t *testing.T) {
	for value, want := range map[string]string{`{"id":`: "of players is damaged", `{"id":2}`: "another record's key"} {
		path := closedFile(t)
		db, err := Open(path)
		must(t, err)
		must(t, db.Update(guild, func(tx *Tx) error { tx.put("players", key64(PlayerID(1)), []byte(value)); return nil }))
		must(t, db.Close())
		db, err = OpenReadOnly(path)
		must(t, err)
		if problems, err := db.Check(t.Context()); err != nil || len(problems) != 1 || !strings.Contains(problems[0], want) {
			t.Errorf("got %q, %v; want one problem with %q", problems, err, want)
		}
		must(t, db.Close())
	}
}

// Wherever a page's header or its table of keys is damaged, the process lives,
// and a file that passes the check still has its players.
func TestCheckSurvivesDamagedPages(t *testing.T) {
	path := closedFile(t)
	whole, size := readAll(t, path), os.Getpagesize()
	var used int
	withFile(t, path, func(db *DB) {
		must(t, db.view(func(tx *bolt.Tx) error { used = int(tx.Size()) / size; return nil }))
	})
	random := rand.New(rand.NewPCG(1, 2))
	found := 0
	for page := 2; page < used; page++ {
		for at := 8; at < 32; at += 4 {
			data := bytes.Clone(whole[:used*size])
			for i := range 4 {
				data[page*size+at+i] = byte(random.Uint32())
			}
			must(t, os.WriteFile(path, data, 0o600))
			db, err := OpenReadOnly(path)
			if err != nil {
				continue
			}
			if problems, _ := db.Check(t.Context()); len(problems) > 0 {
				found++
			} else if n := countPlayers(t, db); n != 1000 {
				t.Errorf("page %d, byte %d: the check passed with %d players", page, at, n)
			}
			must(t, db.Close())
		}
	}
	if found < used {
		t.Errorf("damage was found %d times in %d pages", found, used)
	}
}

func restoreOf(database, backup string) Restore {
	return Restore{Database: database, Backup: backup, KeepAs: database + ".old"}
}

func TestRestoreKeepsWhateverItReplaces(t *testing.T) {
	backup := closedFile(t)
	for name, spoil := range map[string]func(path string) error{
		"sound":     func(string) error { return nil },
		"empty":     func(path string) error { return os.Truncate(path, 0) },
		"truncated": func(path string) error { return os.Truncate(path, 5000) },
		"missing":   os.Remove,
	} {
		r := restoreOf(filepath.Join(t.TempDir(), "live.db"), backup)
		db, err := Open(r.Database)
		must(t, err)
		must(t, errors.Join(db.Close(), spoil(r.Database)))
		before, _ := os.ReadFile(r.Database)
		kept, err := r.Run(t.Context())
		must(t, err)
		if after, _ := os.ReadFile(r.KeepAs); kept != (name != "missing") || !bytes.Equal(before, after) {
			t.Errorf("%s: kept = %v, with %d of %d bytes", name, kept, len(after), len(before))
		}
		withFile(t, r.Database, func(db *DB) {
			if n := countPlayers(t, db); n != 1000 {
				t.Errorf("%s: got %d players, want 1000", name, n)
			}
		})
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*Restore){
		"no such file|cannot find":     func(r *Restore) { r.Backup += "x" },
		"is empty; try another backup": func(r *Restore) { must(t, os.Truncate(r.Backup, 0)) },
		"cut short":                    func(r *Restore) { must(t, os.Truncate(r.Backup, 10*int64(os.Getpagesize()))) },
		"is damaged in players":        func(r *Restore) { spoilPages(t, r.Backup) },
		"not approved":                 func(r *Restore) { r.Audit = func(*DB, GuildID) error { return errors.New("not approved") } },
		"cannot keep":                  func(r *Restore) { r.KeepAs = r.Backup },
		"another process": func(r *Restore) {
			db, err := Open(r.Database)
			must(t, err)
			t.Cleanup(func() { must(t, db.Close()) })
		},
	} {
		r := restoreOf(closedFile(t), closedFile(t))
		before, err := os.Stat(r.Database)
		must(t, err)
		spoil(&r)
		if _, err := r.Run(t.Context()); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %q", err, want)
		}
		if inPlace(r.Database, before) != nil || filesIn(t, filepath.Dir(r.Database)) != 1 {
			t.Errorf("%s: the database's folder has changed", want)
		}
	}
}

func TestBackupAndRestoreDropDeletedRecordsAndKeepsTheOrder(t *testing.T) {
	db := openTemp(t)
	const name = "Forget-me"
	var last Order
	must(t, db.Update(guild, func(tx *Tx) error {
		tx.Players().Put(Player{ID: 1, Name: name})
		last = tx.NextOrder()
		return nil
	}))
	must(t, db.Update(guild, func(tx *Tx) error { tx.Players().Delete(1); return nil }))
	r := restoreOf(filepath.Join(t.TempDir(), "live.db"), filepath.Join(t.TempDir(), "backup.db"))
	backUp(t, db, r.Backup)
	_, err := r.Run(t.Context())
	must(t, err)
	if inBackup, restored := bytes.Contains(readAll(t, r.Backup), []byte(name)), bytes.Contains(readAll(t, r.Database), []byte(name)); inBackup || restored {
		t.Errorf("the name is in the backup's free pages: %v; in the restored file: %v", inBackup, restored)
	}
	db, err = Open(r.Database)
	must(t, err)
	must(t, db.Update(guild, func(tx *Tx) error {
		if next := tx.NextOrder(); next <= last {
			t.Errorf("the order went back from %d to %d", last, next)
		}
		return nil
	}))
	must(t, db.Close())
}

func TestHealthFollowsTheLatestCommit(t *testing.T) {
	db := openTemp(t)
	write := func(limit int) error {
		return db.Update(guild, func(tx *Tx) error {
			db.bolt.MaxSize = limit // stands for a full disk
			tx.Players().Put(Player{Name: strings.Repeat("n", 1<<20)})
			return nil
		})
	}
	must(t, db.Health())
	if err := write(1 << 19); !errors.Is(err, ErrNotSaved) || db.Health() == nil {
		t.Errorf("got %v and the health %v, want two errors", err, db.Health())
	}
	must(t, write(0))
	must(t, db.Health())
	if got, want := db.Stats(), (Stats{Commits: 1, Actions: 1, FailedCommits: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if os.Remove(db.bolt.Path()) == nil && !errors.Is(db.Health(), errMoved) { // Windows removes no open file
		t.Errorf("without its file the health is %v", db.Health())
	}
}
