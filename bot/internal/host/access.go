package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Writable fails, with the user and the remedy, if the bot could not write the database, or the files that it makes beside it.
func Writable(database string) error {
	database = resolve(database)
	folder := filepath.Dir(database)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist; create it, or check storage.path", folder)
	}
	bot := botUser(database)
	if err := bot.mayCreateIn(folder); err != nil {
		return err
	}
	if _, err := os.Stat(database); err != nil {
		return nil //nolint:nilerr // the bot creates it
	}
	return bot.refusal(database, bot.mayWrite(database))
}

// Writable fails, with the user and the remedy, if the bot could not write a backup.
func (s Shelf) Writable() error {
	folder := s.Folder
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		folder = filepath.Dir(filepath.Clean(folder))
	}
	return botUser(s.database).mayCreateIn(folder)
}

// mayCreateIn also tries, since a mode says nothing of a disk that is read-only.
func (u account) mayCreateIn(folder string) error {
	probe, err := os.CreateTemp(folder, ".clonedrive-doctor-")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()), u.mayWrite(folder))
	}
	return u.refusal(folder, err)
}

func (u account) refusal(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("the user %s cannot write to %s; %s", u.name(), path, u.remedy(path))
	}
	return fmt.Errorf("the user %s cannot write to %s (%w); mount its disk for writing, make room, or choose another path", u.name(), path, err)
}
