package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"clonedrive/storage"
)

// Restore runs a restore. It returns the name that it chose for the file that it replaced, or "" if there was none.
func Restore(ctx context.Context, r storage.Restore) (kept string, err error) {
	database := resolve(r.Database)
	running := fmt.Errorf("cannot replace the database %s: %w; stop the bot first", database, storage.ErrLocked)
	// The lock alone would miss a bot whose file was removed under it.
	if conn, err := dial(ctx, runFolder(database)); err == nil {
		_ = conn.Close()
		return "", running
	}
	kept = freeName(database + ".replaced-" + stamp(time.Now()))
	r.Database, r.KeepAs = database, kept
	replaced, err := r.Run(ctx)
	switch {
	case errors.Is(err, storage.ErrLocked):
		return "", fmt.Errorf("%w; stop the bot first", err)
	case err != nil:
		return "", err
	case !replaced:
		return "", ownLike(database, filepath.Dir(database))
	}
	return kept, ownLike(database, kept)
}

// freeName numbers a name that is taken.
func freeName(name string) string {
	for n, free := 2, name; ; n, free = n+1, fmt.Sprint(name, "-", n) {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
	}
}
