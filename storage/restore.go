package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// A Restore replaces a database with a backup.
type Restore struct {
	Database string // need not exist, and may be damaged
	Backup   string // only read
	KeepAs   string // the new name of the file that is replaced
	// Approve sees the new database, checked and in the current format, before
	// it takes its place. An error calls the restore off.
	Approve func(*DB) error
}

// Run restores, and reports whether there was a file to keep. It fails with
// [ErrLocked] while a bot has the database open, and with [fs.ErrExist] if KeepAs
// is taken. The new file is built record by record, so it holds nothing that had
// been deleted before the backup was made.
func (r Restore) Run(ctx context.Context) (kept bool, err error) {
	release, err := hold(r.Database)
	if err != nil {
		return false, fmt.Errorf("cannot replace the database %s: %w", r.Database, err)
	}
	defer release()
	draft, err := newDraft(r.Database)
	if err != nil {
		return false, fmt.Errorf("cannot replace the database %s: %w", r.Database, err)
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone once it is in place
	if err := errors.Join(draft.Close(), r.rebuild(ctx, draft.Name())); err != nil {
		return false, fmt.Errorf("cannot restore %s: %w", r.Backup, err)
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if runtime.GOOS == "windows" { // which renames no open file
		release()
	}
	// The old file gets a second name first, so that a crash leaves one database or the other in place.
	if _, err := os.Lstat(r.Database); err == nil {
		if err := publish(r.Database, r.KeepAs); errors.Is(err, fs.ErrExist) {
			return false, fmt.Errorf("cannot keep the present database as %s: %w", r.KeepAs, fs.ErrExist)
		} else if err != nil {
			return false, fmt.Errorf("cannot keep the present database: %w", err)
		}
		kept = true
	}
	if err := os.Rename(draft.Name(), r.Database); err != nil {
		return kept, err
	}
	syncFolder(r.Database)
	return kept, nil
}

// hold keeps a bot from opening the database at path until release is called.
func hold(path string) (release func(), err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return func() {}, nil
	case err != nil:
		return nil, bareError(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file; check the path")
	}
	b, err := openBolt(path, true)
	if _, bad := errors.AsType[*badFile](err); bad || err != nil && info.Size() == 0 && !errors.Is(err, ErrLocked) {
		// bbolt got the lock before it read the file, and no bot can start on it.
		return func() {}, nil
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = b.Close() }, nil
}

func (r Restore) rebuild(ctx context.Context, path string) (err error) {
	source, err := inspect(r.Backup, len(migrations()))
	if bad, ok := errors.AsType[*badFile](err); ok {
		return fmt.Errorf("%s; try another backup", bad.problem)
	} else if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // only read
	if problems := (&DB{bolt: source}).checkPages(ctx); len(problems) > 0 {
		return damage(ctx, problems)
	}
	b, err := openBolt(path, false)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	const bytesACommit = 16 << 20
	if err := guard(func() error { return bolt.Compact(b, source, bytesACommit) }); err != nil {
		return err
	}
	if err := migrate(b, migrations()); err != nil {
		return err
	}
	db := &DB{bolt: b}
	if problems := db.checkRecords(ctx); len(problems) > 0 {
		return damage(ctx, problems)
	}
	return r.Approve(db)
}

func damage(ctx context.Context, problems []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("it is damaged (%s); try another backup", problems[0])
}
