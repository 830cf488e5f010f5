// Package storage keeps each Discord server's game in one bbolt file: typed
// records, the indexes behind the standings, and the file's format. It holds no
// rule of scoring.
//
// The file has a bucket for each server, and in it a bucket for each [Table]
// and four for the [Standings]. Records are JSON and only ever gain fields.
//
//	clonedrive/format          the format version
//	servers/<guild>/<table>/…
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrLocked means that another process has the database open.
var ErrLocked = errors.New("another process is using it")

// A badFile is one that holds no whole database.
type badFile struct{ problem, advice string }

func (e *badFile) Error() string { return e.problem + "; " + e.advice }

func damaged(cause error) error {
	return &badFile{fmt.Sprintf("it is damaged or not a Clonedrive database (%v)", cause), "check the path, or restore a backup"}
}

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	bolt   *bolt.DB
	writer *writer // nil when read-only
	days   memo[Day]
}

// Open opens the database at path, creating it for its owner alone if there is
// none, and brings it to the current format. A file that is newer, damaged or
// not a Clonedrive database is refused untouched.
func Open(path string) (*DB, error) {
	b, err := open(path, migrations())
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	file, err := os.Stat(path)
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return &DB{bolt: b, writer: startWriter(b, file)}, nil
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
	// Reading needs no free pages, so an export can still save such a file's data.
	if err = (&DB{bolt: b}).view(checkFreelist); err != nil {
		err = damaged(err)
	}
	if err := errors.Join(err, b.Close()); err != nil {
		return nil, err
	}
	if b, err = openBolt(path, false); err != nil {
		return nil, err
	}
	if err := guard(func() error { return migrate(b, steps) }); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// create builds the file under another name first, so that a crash never
// leaves a half-made database that the next start would have to refuse.
func create(path string, steps []migration) error {
	draft, err := newDraft(path)
	if err != nil {
		return err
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
	if err := publish(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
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
		return nil, &badFile{"the file is empty", "restore a backup, or remove the file to start afresh"}
	}
	b, err := openBolt(path, true)
	if err != nil {
		return nil, err
	}
	var refusal error
	err = (&DB{bolt: b}).view(func(tx *bolt.Tx) error {
		// Until the lock was had, a bot that was stopping could still enlarge the file.
		if info, err := os.Stat(path); err == nil && tx.Size() > info.Size() {
			refusal = &badFile{fmt.Sprintf("the file is cut short, at %d of %d bytes", info.Size(), tx.Size()), "restore a backup"}
		} else {
			refusal = checkFormat(tx, newest)
		}
		return nil
	})
	if err != nil {
		refusal = damaged(err)
	}
	if refusal != nil {
		return nil, errors.Join(refusal, b.Close())
	}
	return b, nil
}

func openBolt(path string, readOnly bool) (b *bolt.DB, err error) {
	var opened os.FileInfo
	opts := &bolt.Options{ReadOnly: readOnly, Timeout: 500 * time.Millisecond,
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			f, err := os.OpenFile(name, flag&^os.O_CREATE, mode)
			if err == nil {
				opened, _ = f.Stat()
			}
			return f, err
		}}
	err = guard(func() error {
		b, err = bolt.Open(path, 0o600, opts)
		return err
	})
	if err == nil {
		// A restore may have replaced the file during the wait for its lock.
		if err := inPlace(path, opened); err != nil {
			return nil, errors.Join(err, b.Close())
		}
		return b, nil
	}
	if _, system := errors.AsType[syscall.Errno](err); system {
		return nil, bareError(err)
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	}
	return nil, damaged(err)
}

// bareError drops the path from a file error, for a message that names it already.
func bareError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// view runs read in a transaction, guarded.
func (db *DB) view(read func(*bolt.Tx) error) error {
	return guard(func() error { return db.bolt.View(read) })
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
