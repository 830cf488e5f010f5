package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// Retire lets a rescued file expire, once it has been restored. It leaves any other as it is.
func (s Shelf) Retire(restored string) error {
	copies, _ := s.Copies()
	for _, c := range copies {
		if c.Kind == Rescued && SameFile(c.Path, restored) {
			return os.Rename(c.Path, freeName(filepath.Join(filepath.Dir(c.Path), filepath.Base(s.database)+".replaced-"+stamp(time.Now()))))
		}
	}
	return nil
}

// SameFile reports whether two paths name one file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// freeName numbers a name that is taken.
func freeName(name string) string {
	for n, free := 2, name; ; n, free = n+1, fmt.Sprint(name, "-", n) {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
	}
}

// Witnesses lists the copies that may know of things that came after a backup: the files that were set aside
// or rescued, and the newest backups of each kind.
func (s Shelf) Witnesses(backup string) (paths []string) {
	copies, _ := s.Copies() // A restore must work without the folder.
	seen := map[Kind]bool{}
	for _, c := range copies {
		if !SameFile(c.Path, backup) && (!seen[c.Kind] || c.Kind == SetAside || c.Kind == Rescued) {
			paths = append(paths, c.Path)
		}
		seen[c.Kind] = seen[c.Kind] || !c.Made.After(time.Now())
	}
	return paths
}

// LastWhole returns the newest backup that has a server whole, or "".
func (s Shelf) LastWhole(guild storage.GuildID) string {
	copies, _ := s.Copies()
	for _, c := range copies {
		if c.Kind == SetAside {
			continue
		}
		if contents, err := c.Contents(); err == nil && contents.Has(guild) {
			return c.Path
		}
	}
	return ""
}

// Untouched reports whether there is no sign that the database's file was ever replaced. It then goes on from each of its backups.
func (s Shelf) Untouched() bool {
	copies, err := s.Copies()
	return err == nil && !slices.ContainsFunc(copies, func(c Copy) bool {
		return c.Kind == Rescued || c.Kind == SetAside && strings.Contains(filepath.Base(c.Path), ".replaced-")
	})
}
