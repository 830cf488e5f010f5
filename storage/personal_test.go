package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var adasDrive = PersonalResultID{Player: 1, Number: 214}

// winBoth stores a win in the server and in the player's own record, and then ends as it is told to.
func winBoth(db *DB, best int, end error) error {
	return db.Update(guild, func(tx *Tx) error {
		tx.Results().Put(Result{ResultID: ResultID{1, 1}, Best: best})
		tx.Personal().Results().Put(PersonalResult{PersonalResultID: adasDrive, Play: Play{First: 98765, Best: best}})
		return end
	})
}

func wantBests(t *testing.T, when string, db *DB, inServer, own int) {
	t.Helper()
	must(t, db.View(guild, func(tx *Tx) error {
		r, _ := tx.Results().Get(ResultID{1, 1})
		p, _ := tx.Personal().Results().Get(adasDrive)
		if r.Best != inServer || p.Best != own {
			t.Errorf("%s: got %d in the server and %d in the own record, want %d and %d", when, r.Best, p.Best, inServer, own)
		}
		return nil
	}))
}

func TestOneActionWritesAServerAndAPlayersOwnRecord(t *testing.T) {
	db, refused := openTemp(t), errors.New("refused")
	must(t, winBoth(db, 20, nil))
	if err := winBoth(db, 18, refused); !errors.Is(err, refused) {
		t.Errorf("got %v, want the refusal", err)
	}
	wantBests(t, "after an action that failed", db, 20, 20)
	if guilds, err := db.Guilds(); err != nil || !slices.Equal(guilds, []GuildID{guild}) || db.Stats().Commits != 1 {
		t.Errorf("got the servers %v (%v) in %d commits, want one of each", guilds, err, db.Stats().Commits)
	}
	must(t, db.Update(guild, func(tx *Tx) error { tx.Erase(); return nil }))
	wantBests(t, "after the server was erased", db, 0, 20)
}

func TestOnlyAWholeRestoreTakesPlayersOwnRecordsBack(t *testing.T) {
	dir := t.TempDir()
	path, backup := filepath.Join(dir, "live.db"), filepath.Join(dir, "backup.db")
	db, err := Open(path)
	must(t, err)
	must(t, winBoth(db, 20, nil))
	backUp(t, db, backup)
	must(t, errors.Join(winBoth(db, 18, nil), db.Close()))
	for _, step := range []struct {
		name          string
		restore       Restore
		inServer, own int
	}{
		{"repair", Restore{Backup: path, Repair: true}, 18, 18},
		{"server", Restore{Backup: backup, Guild: guild}, 20, 18},
		{"whole", Restore{Backup: backup}, 20, 20},
	} {
		step.restore.Database, step.restore.KeepAs = path, path+step.name
		_, err := step.restore.Run(t.Context())
		must(t, err)
		withFile(t, path, func(db *DB) { wantBests(t, step.name, db, step.inServer, step.own) })
	}
}

func TestDamageInPlayersOwnRecordsFailsOnlyTheActionsThatOpenThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "live.db")
	db, err := Open(path)
	must(t, err)
	must(t, errors.Join(winBoth(db, 20, nil), db.Close()))
	must(t, os.WriteFile(path, bytes.ReplaceAll(readAll(t, path), []byte("98765"), []byte("98764")), 0o600))
	db, err = Open(path)
	must(t, err)
	if err := winBoth(db, 18, nil); !errors.Is(err, ErrDamaged) || !slices.Equal(db.Damaged(), []GuildID{PersonalScope}) {
		t.Errorf("got %v and damage in %v, want it in the players' own records", err, db.Damaged())
	}
	must(t, db.Update(guild, func(tx *Tx) error {
		if r, _ := tx.Results().Get(ResultID{1, 1}); r.Best != 20 {
			t.Errorf("the server has kept half of the action: %+v", r)
		}
		return nil
	}))
	must(t, db.Close())
	_, err = Restore{Database: path, Backup: path, KeepAs: path + ".old", Repair: true}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "the players' own part is damaged in personal_results") {
		t.Errorf("a repair gave %v, want it to name the damage", err)
	}
}
