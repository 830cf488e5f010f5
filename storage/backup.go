package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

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
	err error // err is kept here, since bbolt hands some errors on as mere text.
}

func (s *stoppableWriter) Write(p []byte) (n int, err error) {
	s.err = s.ctx.Err()
	if s.err == nil {
		n, s.err = s.w.Write(p)
	}
	return n, s.err
}

// ErrPartial is in the error of a backup that was written, but in which some server is damaged.
var ErrPartial = errors.New("partial")

// A Backup says where to copy a database.
type Backup struct {
	Path        string
	PartialPath string // PartialPath, unless it is empty, takes the place of Path if some server is damaged.
	Audit       Audit  // Audit may be nil.
}

// Backup writes a copy of the database to a new file, for its owner alone, and returns the file's path. The copy is
// built record by record, so it holds nothing that was deleted, and it appears only once it is on disk and checked.
//
// A server that is damaged, or fails the audit, stays shut off in the copy, and the others are whole.
// Then there is both a path and an error, with [ErrPartial].
func (db *DB) Backup(ctx context.Context, b Backup) (path string, err error) {
	path, flaws, err := db.backup(ctx, b)
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot write the backup %s: %w", b.Path, err)
	case len(flaws) > 0:
		return path, fmt.Errorf("the backup %s is %w, since %w; run `clonedrive doctor`", path, ErrPartial, flaws[0])
	}
	return path, nil
}

func (db *DB) backup(ctx context.Context, b Backup) (path string, flaws []flaw, err error) {
	taken := errors.New("the file exists already; choose another name")
	if _, err := os.Lstat(b.Path); err == nil {
		return "", nil, taken
	}
	draft, err := newDraft(b.Path)
	if err != nil {
		return "", nil, err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // a leftover draft harms nothing
	if err := errors.Join(draft.Close(), db.copyRecords(ctx, draft.Name(), b.Path)); err != nil {
		return "", nil, err
	}
	flaws, found, err := checkCopy(ctx, draft.Name(), b.Audit)
	if err == nil && len(found) > 0 {
		err = writeFlaws(draft.Name(), found)
	}
	if err != nil {
		return "", nil, fmt.Errorf("the copy would not restore: %w", err)
	}
	path, flaws = b.Path, append(flaws, found...)
	if len(flaws) > 0 {
		path = cmp.Or(b.PartialPath, path)
	}
	err = publish(draft.Name(), path)
	if errors.Is(err, fs.ErrExist) {
		err = taken
	}
	return path, flaws, err
}

// copyRecords rewrites the database into the empty file at path. One that is in use is read from a snapshot, made beside the path near.
func (db *DB) copyRecords(ctx context.Context, path, near string) error {
	if db.writer == nil {
		// A copy would hide a fall back to the older meta page.
		if err := db.whole("run `clonedrive doctor`", anyFlaw); err != nil {
			return err
		}
		return rewrite{flaws: flaw.write}.run(ctx, cmp.Or(db.original, db), path)
	}
	snapshot, err := newDraft(near)
	if err != nil {
		return err
	}
	defer os.Remove(snapshot.Name()) //nolint:errcheck // the next scheduled backup sweeps it
	if err := errors.Join(db.Snapshot(ctx, snapshot), snapshot.Close()); err != nil {
		return err
	}
	source, err := inspect(snapshot.Name())
	if err != nil {
		return err
	}
	return errors.Join(rewrite{flaws: flaw.write}.run(ctx, source, path), source.Close())
}

func writeFlaws(path string, flaws []flaw) error {
	b, err := openBolt(path, false)
	if err != nil {
		return err
	}
	return errors.Join(b.Update(func(tx *bolt.Tx) (err error) {
		for _, f := range flaws {
			err = errors.Join(err, f.write(begin(tx, new(sync.Map))))
		}
		return err
	}), b.Close())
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
		err = os.Rename(from, path) // The file system has no links.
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
