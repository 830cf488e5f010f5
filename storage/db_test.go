package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

const guild GuildID = 7

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openTemp opens a new database, and checks its pages when the test ends.
func openTemp(t testing.TB) *DB {
	t.Helper()
	db, err := Open(filepath.Join(t.TempDir(), "test.db"))
	must(t, err)
	t.Cleanup(func() {
		must(t, db.bolt.View(func(tx *bolt.Tx) error { return <-tx.Check() }))
		must(t, db.Close())
	})
	return db
}

// closedFile returns the path of a database with a thousand players.
func closedFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.db")
	db, err := Open(path)
	must(t, err)
	must(t, db.Update(guild, func(tx *Tx) error {
		for id := range PlayerID(1000) {
			tx.Players().Put(Player{ID: id, Name: strings.Repeat("n", 100)})
		}
		return nil
	}))
	must(t, db.Close())
	return path
}

func countPlayers(t *testing.T, db *DB) (n int) {
	t.Helper()
	must(t, db.View(guild, func(tx *Tx) error { n = tx.Players().Len(); return nil }))
	return n
}

func TestRecordsSurviveInAFileForItsOwnerAlone(t *testing.T) {
	path := closedFile(t)
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v, want 0600", info.Mode())
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v, want the database alone", files)
	}
	db, err := OpenReadOnly(path)
	must(t, err)
	if n := countPlayers(t, db); n != 1000 {
		t.Errorf("got %d players, want 1000", n)
	}
	if err := db.Update(guild, func(*Tx) error { return nil }); !errors.Is(err, ErrNotSaved) {
		t.Errorf("a write gave %v, want ErrNotSaved", err)
	}
	must(t, db.Close())
}

func TestASecondProcessIsRefused(t *testing.T) {
	if _, err := Open(openTemp(t).bolt.Path()); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v, want ErrLocked", err)
	}
}

func TestBadFilesAreRefusedUntouched(t *testing.T) {
	edit := func(path string, change func(*bolt.Tx) error) error {
		b, err := bolt.Open(path, 0o600, nil)
		must(t, err)
		return errors.Join(b.Update(change), b.Close())
	}
	for want, spoil := range map[string]func(path string) error{
		"is empty":                  func(path string) error { return os.Truncate(path, 0) },
		"cut short":                 func(path string) error { return os.Truncate(path, 10*int64(os.Getpagesize())) },
		"damaged":                   func(path string) error { return os.Truncate(path, 5000) },
		"not a Clonedrive database": func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("text\n"), 9000), 0o600) },
		"list of free pages": func(path string) error {
			data := readAll(t, path)
			for page := range slices.Chunk(data, os.Getpagesize()) {
				if isFreelist := binary.NativeEndian.Uint16(page[8:]) == 0x10; isFreelist {
					binary.NativeEndian.PutUint32(page[12:], 1<<31)
				}
			}
			return os.WriteFile(path, data, 0o600)
		},
		"another program": func(path string) error {
			return edit(path, func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte(metaBucket)) })
		},
		"has format 99": func(path string) error {
			return edit(path, func(tx *bolt.Tx) error {
				return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), key32(uint32(99)))
			})
		},
	} {
		path := closedFile(t)
		must(t, spoil(path))
		before, _ := os.ReadFile(path)
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}
