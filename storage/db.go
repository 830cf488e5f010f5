// Package storage keeps each Discord server's game in one bbolt file: typed
// records, the indexes behind the standings, and the file's format. It holds no
// rule of scoring.
//
// The file has a bucket for each server, and in it a bucket for each [Table]
// and three for the [Standings]. Records are JSON and only ever gain fields.
//
//	clonedrive/format          the format version
//	servers/<guild>/<table>/…
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrLocked means that another process has the database open.
var ErrLocked = errors.New("another process is using it")

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	bolt   *bolt.DB
	writer *writer // nil when read-only
}

// Open opens the database at path, creating it for its owner alone if there is
// none, and brings it to the current format. A file that is newer, damaged or
// not a Clonedrive database is refused untouched.
func Open(path string) (*DB, error) {
	b, err := open(path, migrations())
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	return &DB{bolt: b, writer: startWriter(b)}, nil
}

// OpenReadOnly opens an existing database without changing it.
func OpenReadOnly(path string) (*DB, error) {
	b, err := inspect(path, len(migrations()))
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	return &DB{bolt: b}, nil
}

// Close finishes the actions that are waiting and releases the file.
func (db *DB) Close() error {
	if db.writer != nil {
		db.writer.stop()
	}
	return db.bolt.Close()
}

func open(path string, steps []migration) (*bolt.DB, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path, steps); err != nil {
			return nil, err
		}
	}
	b, err := inspect(path, len(steps))
	if err != nil {
		return nil, err
	}
	if err := b.Close(); err != nil {
		return nil, err
	}
	if b, err = openBolt(path, false); err != nil {
		return nil, err
	}
	if err := migrate(b, steps); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// create builds the file under another name first, so that a crash never
// leaves a half-made database that the next start would have to refuse.
func create(path string, steps []migration) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return fmt.Errorf("cannot create it in %s: %w", filepath.Dir(path), bareError(err))
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // a leftover draft harms nothing
	if err := draft.Close(); err != nil {
		return err
	}
	b, err := openBolt(draft.Name(), false)
	if err != nil {
		return err
	}
	if err := errors.Join(migrate(b, steps), b.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link cannot replace what another process made meanwhile.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft.Name(), path) // a file system without links
	}
	return nil
}

// inspect opens path read-only and makes sure that it is a whole database of a
// format up to newest. Left to itself, bbolt starts afresh on an empty file and
// faults on a truncated one.
func inspect(path string, newest int) (*bolt.DB, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, bareError(err)
	case info.IsDir():
		return nil, errors.New("it is a folder; name a file in it")
	case info.Size() == 0:
		return nil, errors.New("the file is empty; restore a backup, or remove the file to start afresh")
	}
	b, err := openBolt(path, true)
	if err != nil {
		return nil, err
	}
	err = guard(func() error {
		return b.View(func(tx *bolt.Tx) error {
			if tx.Size() > info.Size() {
				return fmt.Errorf("the file is cut short, at %d of %d bytes; restore a backup", info.Size(), tx.Size())
			}
			return checkFormat(tx, newest)
		})
	})
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func openBolt(path string, readOnly bool) (b *bolt.DB, err error) {
	err = guard(func() error {
		b, err = bolt.Open(path, 0o600, &bolt.Options{ReadOnly: readOnly, Timeout: 500 * time.Millisecond, FreelistType: bolt.FreelistMapType})
		return err
	})
	if _, system := errors.AsType[*fs.PathError](err); err == nil || system {
		return b, bareError(err)
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	}
	return nil, fmt.Errorf("it is damaged or not a Clonedrive database (%w); check the path, or restore a backup", err)
}

// bareError drops the path from a file error, for a message that names it already.
func bareError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// guard turns a panic in f into an error. bbolt panics on a damaged page, and
// faults on one that lies past the end of the file.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return f()
}
