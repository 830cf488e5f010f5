package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

var (
	errMoved       = errors.New("the file was removed or replaced while in use")
	errOverwritten = errors.New("another program has written over the file while it was in use; stop the bot, and restore a backup")
)

// A Shelter saves a database whose file is removed or replaced while it is open. Such a file lasts only as long as
// the process, so the database is copied to a new one, and goes on there, before anything more is committed.
type Shelter struct {
	// Places lists the paths to try, in order. One that is taken is left alone.
	Places func() []string
	// Saved is told which of them the database went to.
	Saved func(path string)
}

// shelterAgain spares a full disk, which each try fills to the brim.
const shelterAgain = 30 * time.Second

// Shelter has s save the database from now on.
func (db *DB) Shelter(s Shelter) { db.writer.shelter.Store(&s) }

// Watch makes sure, as every commit does, that what was committed is still in a file that has a name.
func (db *DB) Watch() error { return db.alone(func() error { return nil }) }

// secure fails if a commit would be lost, or would spoil a file that is no longer the one that was opened.
func (w *writer) secure() error {
	now, err := os.Stat(w.place)
	if err == nil && os.SameFile(w.db.file, now) {
		if now.Size() < w.size || w.txid != 0 && w.txid != w.db.txid() {
			return errOverwritten
		}
		w.size = now.Size()
		return nil
	}
	shelter := w.shelter.Load()
	if shelter == nil {
		return nil
	}
	if time.Since(w.tried) < shelterAgain {
		return w.unsheltered
	}
	for _, path := range shelter.Places() {
		if err = w.moveTo(path); err == nil {
			shelter.Saved(path)
			return nil
		}
	}
	w.tried, w.unsheltered = time.Now(), fmt.Errorf("%w, and cannot be saved: %w; before you stop the bot, run `clonedrive backup` or make room", errMoved, err)
	return w.unsheltered
}

// txid is the number of the last commit, by the file itself.
func (db *DB) txid() (id int) {
	_ = db.view(func(tx *bolt.Tx) error { id = tx.ID(); return nil })
	return id
}

func (w *writer) moveTo(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // a leftover draft harms nothing
	if err = w.db.view(func(tx *bolt.Tx) error { _, err := tx.WriteTo(draft); return err }); err == nil {
		err = draft.Sync()
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	// It is locked before it has its name, so that no second bot can take it.
	moved, err := openBolt(draft.Name(), false)
	if err != nil {
		return err
	}
	file, err := os.Stat(draft.Name())
	if err == nil {
		err = publish(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, moved.Close())
	}
	w.db.mu.Lock()
	old := w.db.bolt
	w.db.bolt, w.db.file, w.place = moved, file, path
	w.db.mu.Unlock()
	w.size = 0
	w.closing.Go(func() { _ = old.Close() }) // Closing waits for the old file's readers.
	return nil
}
