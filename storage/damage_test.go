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
