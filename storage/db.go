// Package storage keeps each Discord server's game in one bbolt file: typed
// records, the indexes behind the standings, and the file's format. It holds no
// rule of scoring.
//
// The file has a bucket for each scope: each server, the bot, and the players themselves. A scope has a bucket for
// each [Table], and four for the [Standings]. Each table is declared once, beside its record, with the [Traits] that
// checks, repairs and restores go by. Records are JSON and only ever gain fields. Each has a checksum, and a
// scope in whose records damage is found is shut off from the others, with [ErrDamaged].
//
//	clonedrive/format          the format version
//	clonedrive/label           which database this is
//	servers/<scope>/<table>/…
package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrLocked means that another process has the database open.
var ErrLocked = errors.New("another process is using it")

// A badFile is one that holds no whole database.
type badFile struct{ problem, advice string }

func (e *badFile) Error() string      { return e.problem + "; " + e.advice }
func (*badFile) Is(target error) bool { return target == ErrDamaged }

func damaged(cause error) error {
	return &badFile{fmt.Sprintf("it is damaged or not a Clonedrive database (%v)", cause), "check the path, or restore a backup"}
}

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	// Only the writer changes the file and the label. It holds mu to do so, and needs no lock to read them.
	mu      sync.RWMutex
	bolt    *bolt.DB
	file    os.FileInfo
	survey  *survey
	writer  *writer // The writer is nil if the database is read-only.
	readers atomic.Int64
	flaws   sync.Map // The flaws are the first of each scope, by GuildID.
	// original is the file of an older format that this is a temporary copy of, if any.
	original *DB
}

// Open opens the database at path, creating it for its owner alone if there is none, and brings it
// to the current format, as [Upgrade] does. It reads the whole file. One that is newer, not a Clonedrive
// database, or damaged beyond some servers' records, is refused untouched.
func Open(path string) (*DB, error) {
	if _, err := Upgrade(context.Background(), path, nil); err != nil {
		return nil, err
	}
	db, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	return db, nil
}

// OpenReadOnly opens an existing database of any format without changing it. It reads the whole file; [DB.Health] tells of damage.
func OpenReadOnly(path string) (*DB, error) {
	db, err := inspect(path)
	if err == nil && db.survey.format < currentFormat {
		db, err = migratedCopy(db)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	return db, nil
}

// Close finishes the actions that are waiting and releases the file.
func (db *DB) Close() error {
	if db.writer != nil {
		db.writer.stop()
	}
	path := db.bolt.Path()
	err := db.bolt.Close()
	if db.original != nil {
		_ = os.Remove(path) // Most systems have let it be removed while it was open.
		err = errors.Join(err, db.original.Close())
	}
	return err
}

func open(path string) (*DB, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, err
		}
	}
	db, err := inspect(path)
	if err != nil {
		return nil, err
	}
	if db.survey.free != nil { // A write could land on a page that is in use.
		err = &badFile{fmt.Sprintf("it is damaged (%v)", db.survey.free), "run `clonedrive doctor --repair`"}
	} else if db.survey.format != currentFormat {
		err = ErrLocked // Another process had the file when it was to be upgraded.
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return nil, err
	}
	db.bolt, err = openBolt(path, false)
	if err != nil {
		return nil, err
	}
	if err := inPlace(path, db.file); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	db.writer = startWriter(db)
	if db.Label().ID == "" {
		_ = db.Relabel(newLabel(time.Time{})) // A full disk must not keep the file shut, and the next start tries again.
	}
	return db, nil
}

// create builds the file under another name first, so that a crash never
// leaves a half-made database that the next start would have to refuse.
func create(path string) error {
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // A leftover draft harms nothing.
	if err := draft.Close(); err != nil {
		return err
	}
	b, err := initialise(draft.Name(), newLabel(time.Now().UTC()))
	if err != nil {
		return err
	}
	if err := b.Close(); err != nil {
		return err
	}
	if err := publish(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// openExisting opens path read-only. Left to itself, bbolt starts afresh on an empty file.
func openExisting(path string) (*bolt.DB, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, bareError(err)
	case info.IsDir():
		return nil, errors.New("it is a folder; name a file in it")
	case info.Size() == 0:
		return nil, &badFile{"the file is empty", "restore a backup, or remove the file to start afresh"}
	}
	return openBolt(path, true)
}

// inspect opens path read-only, and surveys it. If its format is an older one, its records can only be read by a [rewrite].
func inspect(path string) (*DB, error) {
	b, err := openExisting(path)
	if err != nil {
		return nil, err
	}
	db := &DB{bolt: b, survey: new(survey)}
	db.file, err = os.Stat(path)
	if err == nil {
		*db.survey, err = surveyFile(b, nil, false)
	}
	if err != nil {
		return nil, errors.Join(bareError(err), b.Close())
	}
	for _, f := range db.survey.flaws {
		db.flaws.LoadOrStore(f.guild, f)
	}
	return db, nil
}

// whole fails, with some advice, if the survey found anything but the flaws that it is to excuse.
func (db *DB) whole(advice string, excuse func(flaw) bool) error {
	found := *db.survey
	found.flaws = slices.DeleteFunc(slices.Clone(found.flaws), excuse)
	if problems := found.problems(); len(problems) > 0 {
		return &badFile{problems[0].Error(), advice}
	}
	return nil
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
	db.readers.Add(1)
	defer db.readers.Add(-1)
	for {
		b := db.current()
		err := guard(func() error { return b.View(read) })
		if !errors.Is(err, bolterrors.ErrDatabaseNotOpen) || b == db.current() {
			return err
		}
	}
}

// current returns the open file, which a [Shelter] may change.
func (db *DB) current() *bolt.DB {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.bolt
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
