package host

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"clonedrive/storage"
)

// stampLayout writes a time in UTC as a part of a file's name that sorts in order.
const stampLayout = "2006-01-02T150405Z"

func stamp(t time.Time) string { return t.UTC().Format(stampLayout) }

// A Shelf is the backups of one database in a folder, which may hold other files too.
//
//	clonedrive-2030-01-31T090000Z.db          scheduled, and rotated
//	clonedrive-2030-01-31T101500Z-manual.db   asked for, and never removed
type Shelf struct {
	Folder string
	prefix string
}

// ShelfOf returns the backups of database in folder or, if that is empty, in "backups" beside it.
func ShelfOf(database, folder string) Shelf {
	return Shelf{
		Folder: cmp.Or(folder, filepath.Join(filepath.Dir(database), "backups")),
		prefix: strings.TrimSuffix(filepath.Base(database), ".db") + "-",
	}
}

// Scheduled returns the path of the scheduled backup made at t.
func (s Shelf) Scheduled(t time.Time) string {
	return filepath.Join(s.Folder, s.prefix+stamp(t)+".db")
}

// Manual returns the path for a backup that was asked for at t.
func (s Shelf) Manual(t time.Time) string {
	return filepath.Join(s.Folder, s.prefix+stamp(t)+"-manual.db")
}

// timeOf reads the name of a scheduled backup.
func (s Shelf) timeOf(name string) (time.Time, bool) {
	t, err := time.Parse(stampLayout+".db", strings.TrimPrefix(name, s.prefix))
	return t, err == nil && name == filepath.Base(s.Scheduled(t))
}

// Make creates the folder, for its owner alone, unless it exists.
func (s Shelf) Make() error {
	if info, err := os.Stat(s.Folder); err == nil && info.IsDir() {
		return nil
	}
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return err
	}
	return ownLike(s.Folder, filepath.Dir(s.Folder))
}

// Times lists when the scheduled backups were made, oldest first. It leaves out
// those after now, which a wrong clock must neither wait for nor rotate by.
func (s Shelf) Times(now time.Time) ([]time.Time, error) {
	entries, err := os.ReadDir(s.Folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var times []time.Time
	for _, e := range entries {
		if t, ok := s.timeOf(e.Name()); ok && e.Type().IsRegular() && !t.After(now) {
			times = append(times, t)
		}
	}
	return times, err
}

// trim removes all but the newest keep of the scheduled backups.
func (s Shelf) trim(now time.Time, keep int) error {
	times, err := s.Times(now)
	for _, t := range times[:max(len(times)-keep, 0)] {
		err = errors.Join(err, os.Remove(s.Scheduled(t)))
	}
	return err
}

// sweep removes the scheduled backups that a crash cut short.
func (s Shelf) sweep() {
	entries, _ := os.ReadDir(s.Folder) // the backup that follows reports a bad folder
	for _, e := range entries {
		if at := strings.LastIndex(e.Name(), storage.DraftInfix); at > 0 {
			if _, ours := s.timeOf(e.Name()[:at]); ours {
				_ = os.Remove(filepath.Join(s.Folder, e.Name()))
			}
		}
	}
}
