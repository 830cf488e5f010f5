package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"clonedrive/storage"
)

// stampLayout writes a time in UTC as a part of a file's name that sorts in order.
const stampLayout = "2006-01-02T150405Z"

func stamp(t time.Time) string { return t.UTC().Format(stampLayout) }

// A Shelf is the copies of one database: its backups, in a folder that may hold other files too, and the files beside it.
type Shelf struct {
	Folder   string
	database string
	prefix   string
}

// A Kind says how a copy came to be.
type Kind int

// The kinds of copy, each with an example of its name.
const (
	Scheduled Kind = iota // Its name is like clonedrive-2030-01-31T090000Z.db, or ends in -partial.db.
	Manual                // Its name is like clonedrive-2030-01-31T101500Z-manual.db, or ends in -manual-partial.db.
	SetAside              // Its name is like clonedrive.db.replaced-2030-01-31T101500Z, or clonedrive.db.format1.
	Rescued               // A bot that has lost its file goes on in one named like clonedrive.db.rescued-2030-01-31T101500Z.
)

// A Copy is a file that is named as a copy of the database.
type Copy struct {
	Path    string
	Kind    Kind
	Made    time.Time
	Partial bool
}

var (
	backupName   = regexp.MustCompile(`^(\d{4}-\d\d-\d\dT\d{6}Z)(-manual)?(-partial)?\.db$`)
	setAsideName = regexp.MustCompile(`^\.(?:(replaced|rescued)-(\d{4}-\d\d-\d\dT\d{6}Z)|format\d+)(?:-\d+)?$`)
)

// ShelfOf returns the copies of database, with its backups in folder or, if that is empty, in "backups" beside it.
func ShelfOf(database, folder string) Shelf {
	return Shelf{
		Folder:   cmp.Or(folder, filepath.Join(filepath.Dir(database), "backups")),
		database: resolve(database),
		prefix:   strings.TrimSuffix(filepath.Base(database), ".db") + "-",
	}
}

// Scheduled returns where the scheduled backup made at t goes.
func (s Shelf) Scheduled(t time.Time) storage.Backup { return s.backup(stamp(t)) }

// Manual returns where a backup goes that was asked for at t.
func (s Shelf) Manual(t time.Time) storage.Backup { return s.backup(stamp(t) + "-manual") }

func (s Shelf) backup(name string) storage.Backup {
	path := filepath.Join(s.Folder, s.prefix+name)
	return storage.Backup{Path: path + ".db", PartialPath: path + "-partial.db"}
}

// identify reads the name of a file. A file that an upgrade kept has no time in it.
func (s Shelf) identify(path string) (c Copy, ok bool) {
	c, name := Copy{Path: path}, filepath.Base(path)
	if rest, ok := strings.CutPrefix(name, filepath.Base(s.database)); ok {
		if parts := setAsideName.FindStringSubmatch(rest); parts != nil {
			c.Kind = SetAside
			c.Made, _ = time.Parse(stampLayout, parts[2])
			if parts[1] == "rescued" {
				c.Kind = Rescued
			}
			return c, true
		}
	}
	rest, ok := strings.CutPrefix(name, s.prefix)
	parts := backupName.FindStringSubmatch(rest)
	if !ok || parts == nil || filepath.Dir(path) != filepath.Clean(s.Folder) {
		return c, false
	}
	if parts[2] != "" {
		c.Kind = Manual
	}
	made, err := time.Parse(stampLayout, parts[1])
	c.Made, c.Partial = made, parts[3] != ""
	return c, err == nil
}

// folders lists where copies may be.
func (s Shelf) folders() []string {
	return slices.Compact([]string{filepath.Dir(s.database), filepath.Clean(s.Folder)})
}

// Copies lists the copies by their names, the newest first. Some may be those of another database that had this one's name.
func (s Shelf) Copies() (copies []Copy, err error) {
	for _, folder := range s.folders() {
		entries, failure := os.ReadDir(folder)
		if !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
		for _, e := range entries {
			c, ok := s.identify(filepath.Join(folder, e.Name()))
			if !ok {
				continue
			}
			if info, err := e.Info(); err == nil && info.Mode().IsRegular() {
				c.Made = cmp.Or(c.Made, info.ModTime().UTC())
				copies = append(copies, c)
			}
		}
	}
	slices.SortStableFunc(copies, func(a, b Copy) int { return b.Made.Compare(a.Made) })
	return copies, err
}

// Reach fails if the folder's disk does not seem to be there. Backups would then land on the database's own, unnoticed.
func (s Shelf) Reach(label storage.Label) error {
	const advice = "is its disk plugged in and mounted?"
	nearest := s.Folder
	info, err := os.Stat(nearest)
	if errors.Is(err, fs.ErrNotExist) {
		nearest = filepath.Dir(filepath.Clean(s.Folder))
		info, err = os.Stat(nearest)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; %s Only the last folder of backup.folder is ever created", nearest, advice)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is not a folder", nearest)
	}
	// An empty mount point stays behind, on the disk that it was in.
	copies, _ := s.Copies()
	inUse := slices.ContainsFunc(copies, func(c Copy) bool { return c.Kind == Scheduled || c.Kind == Manual })
	if label.OtherDisk == s.absolute() && !inUse && (nearest != s.Folder || !otherDisk(nearest, filepath.Dir(s.database))) {
		return fmt.Errorf("%s was on a disk of its own, and its backups are gone; %s To start again there, create it and run `clonedrive backup %[1]s`", s.Folder, advice)
	}
	return nil
}

func (s Shelf) absolute() string {
	path, _ := filepath.Abs(s.Folder)
	return cmp.Or(path, s.Folder)
}

// Make creates the folder, for its owner alone, unless it exists. It creates none above it.
func (s Shelf) Make(label storage.Label) error {
	if err := s.Reach(label); err != nil {
		return err
	}
	err := os.Mkdir(s.Folder, 0o700)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return ownLike(s.Folder, filepath.Dir(s.database))
}

// remember labels the database with its folder for backups, while that is on another disk.
func (s Shelf) remember(db *storage.DB) error {
	label := db.Label()
	label.OtherDisk = ""
	if otherDisk(s.Folder, filepath.Dir(s.database)) {
		label.OtherDisk = s.absolute()
	}
	if label == db.Label() {
		return nil
	}
	return db.Relabel(label)
}

// sweep removes the drafts that a crash cut short: those of scheduled backups, and any others that are over a day old.
func (s Shelf) sweep(now time.Time) {
	for _, folder := range s.folders() {
		entries, _ := os.ReadDir(folder) // The backup that follows reports a bad folder.
		for _, e := range entries {
			name, _, draft := strings.Cut(e.Name(), storage.DraftInfix)
			info, err := e.Info()
			if !draft || err != nil {
				continue
			}
			c, ours := s.identify(filepath.Join(folder, name))
			stale := now.Sub(info.ModTime()) > 24*time.Hour
			if ours && c.Kind == Scheduled || stale && (ours || filepath.Join(folder, name) == s.database) {
				_ = os.RemoveAll(filepath.Join(folder, e.Name()))
			}
		}
	}
}
