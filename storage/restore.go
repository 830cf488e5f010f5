package storage

import (
	"cmp"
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
	Database string // Database need not exist, and may be damaged.
	Backup   string // Backup is only read.
	KeepAs   string // KeepAs is the new name of the file that is replaced.
	// Guild is the one server to take from the backup, or 0 for all. The others, and the players' own records, then stay as the database has them, damaged or not.
	Guild GuildID
	// Afresh lets that server start with nothing if the backup does not have it whole.
	Afresh bool
	// Mend may change the new database before it takes its place. Nothing that it deletes stays in the file.
	Mend func(*DB) error
	// Audit then checks each server that came from the backup. An error calls the restore off.
	Audit Audit
	// Repair lets the backup be damaged, where Mend can make that good. The backup may then be the database itself.
	// It leaves out the [Derived] tables and the damaged records of [Spare] ones, and accepts the loss of the last commit.
	Repair bool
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
		return false, fmt.Errorf("cannot %s %s: %w", map[bool]string{false: "restore", true: "repair"}[r.Repair], r.Backup, err)
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if runtime.GOOS == "windows" { // Windows renames no open file.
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

// ErrNotInBackup means that a backup does not have the server that was asked for whole.
var ErrNotInBackup = errors.New("it has no whole copy of that server")

func (r Restore) rebuild(ctx context.Context, path string) error {
	source, err := inspect(r.Backup)
	if err != nil {
		return r.advise(err)
	}
	defer source.Close() //nolint:errcheck // only read
	switch {
	case r.Repair:
		err = rewrite{takes: underived, flaws: repairable}.run(ctx, source, path)
	case r.Guild != 0:
		err = r.merge(ctx, source, path)
	default:
		err = source.whole("try another backup", flaw.noted)
		if err == nil {
			err = rewrite{takes: lasting, flaws: flaw.write}.run(ctx, source, path)
		}
	}
	if err == nil && r.Mend != nil {
		err = r.mend(path)
	}
	if err != nil {
		return err
	}
	_, found, err := checkCopy(ctx, path, func(db *DB, guild GuildID) error {
		if r.Audit == nil || r.Guild != 0 && r.Guild != guild {
			return nil
		}
		return r.Audit(db, guild)
	})
	if len(found) > 0 && found[0].table == totals {
		return found[0].cause
	} else if len(found) > 0 {
		return r.advise(&badFile{found[0].Error(), "restore a backup"})
	}
	return err
}

// advise fits the advice on a bad file to its being a backup.
func (r Restore) advise(err error) error {
	if bad, ok := errors.AsType[*badFile](err); ok && !r.Repair {
		return &badFile{bad.problem, "try another backup"}
	}
	return err
}

// merge copies one server from the backup, and the others from the database.
func (r Restore) merge(ctx context.Context, backup *DB, path string) error {
	if err := backup.whole("try another backup", anyFlaw); err != nil {
		return err
	}
	present, err := inspect(r.Database)
	if err != nil {
		return fmt.Errorf("the other servers cannot be read from %s, so restore a whole backup: %w", r.Database, err)
	}
	defer present.Close() //nolint:errcheck // only read
	guilds, err := backup.Guilds()
	whole := slices.Contains(guilds, r.Guild) && !slices.Contains(backup.Damaged(), r.Guild)
	if err != nil || !whole && !r.Afresh {
		return cmp.Or(err, ErrNotInBackup)
	}
	err = rewrite{takes: func(guild GuildID, _ string) bool { return guild != r.Guild }, flaws: flaw.write}.run(ctx, present, path)
	if err != nil || !whole {
		return err
	}
	return rewrite{takes: func(guild GuildID, table string) bool { return guild == r.Guild && lasting(guild, table) }}.run(ctx, backup, path)
}

func (r Restore) mend(path string) error {
	db, err := open(path)
	if err != nil {
		return err
	}
	err = r.Mend(db)
	if err == nil {
		err = db.Scrub()
	}
	return errors.Join(err, db.Close())
}

// repairable fails on a flaw that a repair cannot make good.
func repairable(f flaw, _ *transaction) error {
	switch {
	case f.table == totals || traitsOf(f.table)&(Derived|Spare) != 0:
		return nil
	case !f.guild.IsServer():
		return &badFile{f.Error(), "that follows from nothing else, so restore a backup"}
	}
	return &badFile{f.Error(), fmt.Sprintf("that follows from nothing else, so restore a backup of that server with `clonedrive restore --guild %v`", f.guild)}
}

func lasting(_ GuildID, table string) bool { return traitsOf(table)&Fleeting == 0 }

func underived(_ GuildID, table string) bool { return traitsOf(table)&Derived == 0 }
