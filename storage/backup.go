package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Snapshot copies the database, as of one moment, into f. Actions go on
// meanwhile, unless one has to enlarge the file's mapping: that waits for the
// copy, so f must be a regular file and never a pipe.
func (db *DB) Snapshot(ctx context.Context, f *os.File) error {
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", f.Name())
	}
	out := &stoppableWriter{ctx: ctx, w: f}
	err := db.view(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(out)
		return err
	})
	if out.err != nil {
		return bareError(out.err)
	}
	return err
}

type stoppableWriter struct {
	ctx context.Context
	w   io.Writer
	err error // bbolt hands some on as mere text
}

func (s *stoppableWriter) Write(p []byte) (n int, err error) {
	if s.err = s.ctx.Err(); s.err == nil {
		n, s.err = s.w.Write(p)
	}
	return n, s.err
}

// Backup writes a copy of the database to a new file, for its owner alone. The
// file appears only once it is on disk and has passed [DB.Check].
func (db *DB) Backup(ctx context.Context, path string) error { return db.BackupIf(ctx, path, nil) }

// BackupIf is Backup with a further check of the copy, as [Restore] has.
func (db *DB) BackupIf(ctx context.Context, path string, approve func(*DB) error) error {
	if err := db.backup(ctx, path, approve); err != nil {
		return fmt.Errorf("cannot write the backup %s: %w", path, err)
	}
	return nil
}

func (db *DB) backup(ctx context.Context, path string, approve func(*DB) error) error {
	if db.writer == nil { // a copy would hide a fall back to the older meta page
		if err := db.whole("run `clonedrive doctor`"); err != nil {
			return err
		}
	}
	taken := errors.New("the file exists already; choose another name")
	if _, err := os.Lstat(path); err == nil {
		return taken
	}
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // a leftover draft harms nothing
	if err = db.Snapshot(ctx, draft); err == nil {
		err = draft.Sync()
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if err := approved(ctx, draft.Name(), approve); err != nil {
		return fmt.Errorf("the copy would not restore: %w", err)
	}
	if err = publish(draft.Name(), path); errors.Is(err, fs.ErrExist) {
		return taken
	}
	return err
}

// DraftInfix is in the name of a file that is still being made: the name that it
// will have, DraftInfix, and a number. Only a crash leaves one behind.
const DraftInfix = ".new-"

func newDraft(path string) (*os.File, error) {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+DraftInfix+"*")
	if err != nil {
		return nil, fmt.Errorf("cannot create it in %s: %w", filepath.Dir(path), bareError(err))
	}
	return draft, nil
}

// publish makes the file at from appear at path, or fails with fs.ErrExist.
// The old name may remain.
func publish(from, path string) error {
	// Unlike a rename, a link cannot replace what another process made meanwhile.
	err := os.Link(from, path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(from, path) // a file system without links
	}
	if err == nil {
		syncFolder(path)
	}
	return err
}

// syncFolder makes the name of a file outlast a power cut, where the system
// can: Windows and some network file systems cannot sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
