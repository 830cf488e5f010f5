package storage

import (
	"encoding/binary"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

const (
	metaBucket    = "clonedrive"
	formatKey     = "format"
	serversBucket = "servers"
)

// A migration takes a file from one format to the next.
type migration func(*bolt.Tx) error

// migrations lists the steps from an empty file, so that their number is the
// current format. Append to it; never change a step that has been released.
func migrations() []migration {
	return []migration{
		func(tx *bolt.Tx) error {
			_, err := tx.CreateBucket([]byte(serversBucket))
			return err
		},
	}
}

// formatOf returns 0 for a file that is not ours.
func formatOf(tx *bolt.Tx) int {
	if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
		if v := meta.Get([]byte(formatKey)); len(v) == 4 {
			return int(binary.BigEndian.Uint32(v))
		}
	}
	return 0
}

func checkFormat(tx *bolt.Tx, newest int) error {
	switch format := formatOf(tx); {
	case format == 0:
		return errors.New("it belongs to another program; check the path")
	case format > newest:
		return fmt.Errorf("it has format %d and this version reads up to %d; upgrade Clonedrive", format, newest)
	}
	return nil
}

// migrate runs the missing steps in one transaction, so a failure leaves the file as it was.
func migrate(b *bolt.DB, steps []migration) error {
	tx, err := b.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // fails only after the commit
	from := formatOf(tx)
	if from >= len(steps) {
		return nil
	}
	for i, step := range steps[from:] {
		if err := step(tx); err != nil {
			return fmt.Errorf("migrate to format %d: %w", from+i+1, err)
		}
	}
	meta, err := tx.CreateBucketIfNotExists([]byte(metaBucket))
	if err != nil {
		return err
	}
	if err := meta.Put([]byte(formatKey), key32(uint32(len(steps)))); err != nil {
		return err
	}
	return tx.Commit()
}
