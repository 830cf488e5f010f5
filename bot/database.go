package bot

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/storage"
)

// Export writes the days, players, results and tallies in a database as JSON, one object
// a line. A bot may be running on it, if with [Options.Socket].
func Export(ctx context.Context, database string, w io.Writer) error {
	db, err := host.Read(ctx, database)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	parts := assembly.Offline(db.DB)
	if err = cmp.Or(parts.League.Export(out), parts.Personal.Export(out)); errors.Is(err, storage.ErrDamaged) {
		err = fmt.Errorf("%w\nthe export is not whole; run `clonedrive doctor`", err)
	}
	return errors.Join(cmp.Or(err, out.Flush()), db.Close())
}

// Backup copies opts.Database to a new file, and returns the file's path. If to
// is a folder the file goes in it, and if to is empty in that of opts.Backups.
// A bot may be running on the database, if with [Options.Socket].
// If some server is damaged there is both a path and an error, with [storage.ErrPartial].
func Backup(ctx context.Context, opts Options, to string) (path string, err error) {
	db, err := host.Read(ctx, opts.Database)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if to == "" {
		shelf := opts.shelf()
		if err := shelf.Make(db.Label()); err != nil {
			return "", fmt.Errorf("cannot make the folder for backups: %w", err)
		}
		to = shelf.Folder
	}
	backup := storage.Backup{Path: to}
	if info, err := os.Stat(to); err == nil && info.IsDir() {
		backup = host.ShelfOf(opts.Database, to).Manual(time.Now())
	}
	backup.Audit = checkTotals
	return db.Backup(ctx, backup)
}

// ErrTotals means that a server's records are whole, but its totals or indexes differ from its results.
var ErrTotals = errors.New("its totals differ from its results")

// Repair makes a database, on which no bot may be running, anew from its facts: its totals, its indexes and its
// pages. It returns the new name of the old file. If a fact is damaged it changes nothing.
func Repair(ctx context.Context, database string) (kept string, err error) {
	return host.Restore(ctx, storage.Restore{Database: database, Backup: database, Repair: true, Audit: checkTotals,
		Mend: func(db *storage.DB) error { return assembly.Offline(db).Audit.Rebuild(ctx) }})
}

func checkTotals(db *storage.DB, guild storage.GuildID) error {
	if problems := assembly.Offline(db).Audit.VerifyServer(guild); len(problems) > 0 {
		return fmt.Errorf("%w (%s)", ErrTotals, problems[0])
	}
	return nil
}
