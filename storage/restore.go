package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
)

// A Restore replaces a database with a backup.
type Restore struct {
	Database string // need not exist, and may be damaged
	Backup   string // only read
	KeepAs   string // the new name of the file that is replaced
	// Approve sees the new database, checked and in the current format, before
	// it takes its place. An error calls the restore off.
	Approve func(*DB) error
	// Repair lets the backup be damaged, where that can be made good. The backup may then be the database itself.
	Repair *Repair
}

// A Repair says what can be made again of a server's tables. It also accepts the loss of the last commit, with its meta page.
type Repair struct {
	Drop  []string // tables that are left out
	Spare []string // tables whose damaged records are
	Mend  func(*DB) error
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
		return false, fmt.Errorf("cannot %s %s: %w", map[bool]string{false: "restore", true: "repair"}[r.Repair != nil], r.Backup, err)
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

func (r Restore) rebuild(ctx context.Context, path string) error {
	const advice = "try another backup"
	source, err := inspect(r.Backup)
	if err == nil {
		defer source.Close() //nolint:errcheck // only read
		if r.Repair == nil {
			if err = source.whole(advice); err == nil {
				err = rewrite{}.run(ctx, source, path)
			}
		} else {
			err = r.Repair.run(ctx, source, path)
		}
	}
	if err == nil {
		err = approved(ctx, path, r.Approve)
	}
	if bad, ok := errors.AsType[*badFile](err); ok && r.Repair == nil {
		return &badFile{bad.problem, advice}
	}
	return err
}

// covers fails on the first flaw that it cannot make good.
func (r Repair) covers(flaws []flaw) error {
	for _, f := range flaws {
		if !slices.Contains(r.Drop, f.table) && !slices.Contains(r.Spare, f.table) {
			return &badFile{f.Error(), "that follows from nothing else, so restore a backup"}
		}
	}
	return nil
}

func (r Repair) run(ctx context.Context, source *DB, path string) error {
	if err := r.covers(source.survey.flaws); err != nil {
		return err
	}
	if err := (rewrite{repair: r}).run(ctx, source, path); err != nil {
		return err
	}
	db, err := open(path)
	if err != nil {
		return err
	}
	return errors.Join(r.Mend(db), db.Close())
}
