package storage

import (
	"bytes"
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"

	"clonedrive/storage/internal/boltfile"
)

// ErrBeingRead means that [DB.Scrub] has to wait, since a reader may still be using pages that are free.
var ErrBeingRead = errors.New("the database is being read")

// Scrub overwrites the file's free pages with zeros. bbolt leaves deleted records in them until it needs the room.
func (db *DB) Scrub() error {
	return db.alone(func() error {
		// Nothing commits meanwhile, so a reader that begins after this reaches no free page.
		if db.readers.Load() > 0 {
			return ErrBeingRead
		}
		file, err := os.OpenFile(db.writer.place, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // the commit syncs it
		if opened, err := file.Stat(); err != nil || !os.SameFile(opened, db.file) {
			return errMoved
		}
		// The commit replaces the older meta page, which still leads to some of those pages.
		return db.writer.commit(func(tx *bolt.Tx) error { return zeroFreePages(tx, file) })
	})
}

// zeroFreePages takes a page for free only if the list in the file and that in bbolt's memory both do.
func zeroFreePages(tx *bolt.Tx, file *os.File) error {
	size := tx.DB().Info().PageSize
	pages, err := boltfile.Open(file, size, uint64(tx.ID()-1))
	if err != nil {
		return err
	}
	free, err := pages.FreePages()
	if err != nil {
		return err
	}
	page, zeros := make([]byte, size), make([]byte, size)
	for _, id := range free {
		at := int64(id) * int64(size)
		if _, err := file.ReadAt(page, at); err != nil {
			return err
		}
		if bytes.Equal(page, zeros) {
			continue
		}
		if info, _ := tx.Page(id); info == nil || info.Type != "free" {
			continue
		}
		if _, err := file.WriteAt(zeros, at); err != nil {
			return err
		}
	}
	return nil
}
