package storage

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These are the sizes of a page's head, and of what a meta page holds after it.
const headSize, metaSize = 16, 64

// The survey holds a file to more than bbolt promises, so this holds bbolt to the survey.
func TestEveryFileThatIsWrittenPassesTheSurvey(t *testing.T) {
	path, random := filepath.Join(t.TempDir(), "test.db"), rand.New(rand.NewPCG(18, 1))
	for range 30 {
		db, err := Open(path)
		must(t, errors.Join(err, db.Health()))
		db.bolt.NoSync = true
		for range 10 {
			from, n, adding := random.IntN(3000), random.IntN(600), random.IntN(5) < 3
			must(t, db.Update(GuildID(random.IntN(3)), func(tx *Tx) error {
				if n%40 == 0 {
					tx.Erase()
				}
				for id := PlayerID(from); id < PlayerID(from+n); id++ {
					if had := tx.Players().Has(id); adding {
						tx.Players().Put(Player{ID: id, Name: strings.Repeat("n", 1+int(id%7)*20+9000/int(1+id%50*1000))})
					} else if had {
						tx.Players().Delete(id)
					}
				}
				return nil
			}))
		}
		must(t, db.Close())
	}
}

func TestDamageThatComesWhileTheFileIsOpenShutsOffItsServerAlone(t *testing.T) {
	for name, at := range map[string]int{"a value": 20, "a key": -1} {
		db := openTemp(t)
		for _, g := range []GuildID{guild, guild + 1} {
			must(t, db.Update(g, func(tx *Tx) error {
				for id := range PlayerID(100) {
					tx.Players().Put(Player{ID: id, Name: fmt.Sprint("of ", g)})
				}
				return nil
			}))
		}
		data := readAll(t, db.bolt.Path())
		at += bytes.Index(data, []byte(`{"id":50,"name":"of 7"}`))
		file, err := os.OpenFile(db.bolt.Path(), os.O_WRONLY, 0)
		must(t, err)
		_, err = file.WriteAt([]byte{data[at] ^ 1}, int64(at))
		must(t, errors.Join(err, file.Close()))

		read := func(g GuildID, id PlayerID) error {
			return db.View(g, func(tx *Tx) error { tx.Players().Get(id); return nil })
		}
		for _, err := range []error{read(guild, 50), read(guild, 1), db.Update(guild, func(*Tx) error { return nil }), db.Health()} {
			if !errors.Is(err, ErrDamaged) {
				t.Errorf("%s: got %v, want ErrDamaged", name, err)
			}
		}
		must(t, read(guild+1, 50))
		file, _ = os.OpenFile(db.bolt.Path(), os.O_WRONLY, 0)
		_, err = file.WriteAt(data[at:at+1], int64(at)) // for the check at the end
		must(t, errors.Join(err, file.Close()))
	}
}

func TestAFallBackToTheOlderMetaPageIsReported(t *testing.T) {
	path := closedFile(t)
	whole, size, lost := readAll(t, path), os.Getpagesize(), 0
	for page := range 2 {
		for bit := range 8 * metaSize {
			data := bytes.Clone(whole)
			data[page*size+headSize+bit/8] ^= 1 << (bit % 8)
			must(t, os.WriteFile(path, data, 0o600))
			db, err := OpenReadOnly(path)
			must(t, err)
			if gone := countPlayers(t, db) == 0; gone != errors.Is(db.Health(), errFellBack) {
				t.Errorf("page %d, bit %d: the players are gone: %v; the health is %v", page, bit, gone, db.Health())
			} else if gone {
				lost++
			}
			must(t, db.Close())
		}
	}
	if lost != 8*metaSize {
		t.Errorf("%d flips lost the last commit, want those of one page", lost)
	}
}

func TestARepairBringsBackNothingThatWasDeleted(t *testing.T) {
	const gone = 50
	db := openTemp(t)
	path, size := db.bolt.Path(), db.bolt.Info().PageSize
	must(t, db.Update(guild, func(tx *Tx) error {
		for id := range PlayerID(200) {
			tx.Players().Put(Player{ID: id, Name: "Ada"})
		}
		return nil
	}))
	root := func() (page uint64) {
		must(t, db.View(guild, func(tx *Tx) error { page = uint64(tx.table("players").Root()); return nil }))
		return page
	}
	stale := root()
	must(t, db.Update(guild, func(tx *Tx) error { tx.Players().Delete(gone); return nil }))
	live, data := root(), readAll(t, path)
	// The branch's elements lead to the leaves that they had before the deletion.
	copy(data[int(live)*size+headSize:][:size-headSize], data[int(stale)*size+headSize:])
	damaged := filepath.Join(t.TempDir(), "damaged.db")
	must(t, os.WriteFile(damaged, data, 0o600))

	kept := 0
	_, err := Restore{Database: damaged, Backup: damaged, KeepAs: damaged + ".old", Repair: true, Mend: func(db *DB) error {
		return db.View(guild, func(tx *Tx) error {
			kept = tx.Players().Len()
			if tx.Players().Has(gone) {
				t.Error("the deleted player is back")
			}
			return nil
		})
	}}.Run(t.Context())
	must(t, err)
	if kept < 100 {
		t.Errorf("only %d players are left, want those of the other pages", kept)
	}
}
