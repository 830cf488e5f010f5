package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

func addPlayer(db *DB, name string) error {
	return db.Update(guild, func(tx *Tx) error {
		tx.Players().Put(Player{ID: PlayerID(tx.NextOrder()), Name: name})
		return nil
	})
}

func TestAFileThatIsRemovedAgainAndAgainLosesNoCommit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no open file can be removed there")
	}
	path := filepath.Join(t.TempDir(), "test.db")
	db, err := Open(path)
	must(t, err)
	db.Shelter(Shelter{Places: func() []string { return []string{path} }, Saved: func(string) {}})
	const rounds = 10
	var readers sync.WaitGroup
	for range rounds {
		readers.Go(func() {
			for range 200 {
				if err := db.View(guild, func(tx *Tx) error { tx.Players().Len(); return nil }); err != nil {
					t.Error(err)
				}
			}
		})
		must(t, os.Remove(path))
		must(t, addPlayer(db, "Ada"))
	}
	readers.Wait()
	must(t, db.Health())
	if _, err := Open(path); !errors.Is(err, ErrLocked) {
		t.Errorf("a second bot got %v, want ErrLocked", err)
	}
	must(t, errors.Join(os.Remove(path), db.Close()))
	withFile(t, path, func(db *DB) {
		if n := countPlayers(t, db); n != rounds {
			t.Errorf("got %d players, want %d", n, rounds)
		}
	})
}

func TestNothingIsWrittenToAFileThatWasOverwritten(t *testing.T) {
	path := closedFile(t)
	older := readAll(t, path)
	db, err := Open(path)
	must(t, err)
	must(t, addPlayer(db, "Ada"))
	for _, data := range [][]byte{older, nil} {
		if os.WriteFile(path, data, 0o600) != nil {
			t.Skip("no open file can be overwritten here")
		}
		if err := addPlayer(db, "Bob"); !errors.Is(err, errOverwritten) || db.Health() == nil || !bytes.Equal(readAll(t, path), data) {
			t.Errorf("got %v and the health %v, want two errors and the file as it was", err, db.Health())
		}
	}
	must(t, db.Close())
}

func TestScrubClearsDeletedRecordsAndNothingElse(t *testing.T) {
	const name = "Forget-me"
	path := closedFile(t)
	db, err := Open(path)
	must(t, err)
	must(t, db.Update(guild, func(tx *Tx) error { tx.Players().Put(Player{ID: 5, Name: name}); return nil }))
	must(t, db.Update(guild, func(tx *Tx) error { tx.Players().Delete(5); return nil }))
	if !bytes.Contains(readAll(t, path), []byte(name)) {
		t.Fatal("the name should be in a free page")
	}
	must(t, db.View(guild, func(*Tx) error {
		if err := db.Scrub(); !errors.Is(err, ErrBeingRead) {
			t.Errorf("under a reader it gave %v", err)
		}
		return nil
	}))
	must(t, errors.Join(db.Scrub(), addPlayer(db, "Ada"), db.Close()))
	withFile(t, path, func(db *DB) {
		if n := countPlayers(t, db); n != 999 || bytes.Contains(readAll(t, path), []byte(name)) {
			t.Errorf("got %d players, want 999 and no trace of the other", n)
		}
	})
}
