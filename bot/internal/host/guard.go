package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"clonedrive/storage"
)

// MayStart refuses a start that would leave the game behind in another file. With fresh, the host has asked for an empty database.
func (s Shelf) MayStart(fresh bool) error {
	copies, unlisted := s.Copies()
	_, err := os.Stat(s.database)
	missing := errors.Is(err, fs.ErrNotExist)
	if i := slices.IndexFunc(copies, func(c Copy) bool { return c.Kind == Rescued }); i >= 0 {
		return fmt.Errorf("%s was removed or replaced under the running bot, which went on in %s; take that back with `clonedrive restore %[2]s`, or move it away to do without what was played there",
			s.database, copies[i].Path)
	}
	switch {
	case !missing || fresh:
		return nil
	case len(copies) > 0:
		newest := copies[max(slices.IndexFunc(copies, func(c Copy) bool { return c.Kind != SetAside && !c.Made.After(time.Now()) }), 0)]
		return fmt.Errorf("the database %s is missing, but there are backups of it; check storage.path, or run `clonedrive restore %s`, or start an empty one with `clonedrive serve --new`",
			s.database, newest.Path)
	case errors.Is(unlisted, fs.ErrPermission):
		return fmt.Errorf("the database %s is missing, and there may be backups of it to `clonedrive restore` (%w); start an empty one with `clonedrive serve --new`", s.database, unlisted)
	}
	return nil
}

const (
	watchEvery = time.Second
	scrubEvery = time.Hour
)

// A Guard looks after the file of a running bot: it saves the data if the file is removed or replaced, and clears deleted records out of it.
type Guard struct {
	db  *storage.DB
	log *slog.Logger
}

// NewGuard has db sheltered from now on: in its own place if that is free, else beside it, else among the backups.
func NewGuard(db *storage.DB, shelf Shelf, log *slog.Logger) Guard {
	db.Shelter(storage.Shelter{
		Places: func() []string {
			_ = os.Mkdir(filepath.Dir(shelf.database), 0o700) // The folder may have gone with the file.
			rescued := shelf.database + ".rescued-" + stamp(time.Now())
			return []string{shelf.database, freeName(rescued), freeName(filepath.Join(shelf.Folder, filepath.Base(rescued)))}
		},
		Saved: func(path string) {
			if path == shelf.database {
				log.Error("the database file was removed while in use; the bot has put it back, and nothing is lost", "file", path)
			} else {
				log.Error("the database file was removed or replaced while in use; the bot has saved its data, and goes on in another file. Stop it, and run `clonedrive restore` on that", "file", path)
			}
		},
	})
	return Guard{db, log}
}

// Run watches until ctx ends.
func (g Guard) Run(ctx context.Context) {
	told, scrubAt := "", time.Now().Add(tick)
	for sleep(ctx, watchEvery) {
		if err := g.db.Watch(); err == nil {
			told = ""
		} else if err.Error() != told {
			told = err.Error()
			g.log.Error("nothing can be saved", "error", err)
		}
		if told != "" || time.Now().Before(scrubAt) {
			continue
		}
		err := g.db.Scrub()
		if errors.Is(err, storage.ErrBeingRead) {
			continue
		}
		scrubAt = time.Now().Add(scrubEvery)
		if err != nil {
			g.log.Warn("cannot clear the database's free pages", "error", err)
		}
	}
}
