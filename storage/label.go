package storage

import (
	"crypto/rand"
	"encoding/json"
	"time"

	bolt "go.etcd.io/bbolt"
)

const labelKey = "label"

// A Label is what a database knows about itself. Its backups have the same, and so has a file restored from one.
// A file from before there were labels has the zero Label until it is opened for writing.
type Label struct {
	ID   string    `json:"id"`
	Made time.Time `json:"made,omitzero"` // Made is zero if the database is older than its label.
	// OtherDisk is the folder of its last scheduled backup, if that was on another disk than the database.
	OtherDisk string `json:"other_disk,omitzero"`
}

func newLabel(made time.Time) Label { return Label{ID: rand.Text(), Made: made} }

// readLabel takes a damaged label for none.
func readLabel(stored []byte) (l Label) {
	data, whole := seedOf(0, metaBucket).open([]byte(labelKey), stored)
	if !whole || json.Unmarshal(data, &l) != nil {
		return Label{}
	}
	return l
}

func (l Label) write(tx *bolt.Tx) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return tx.Bucket([]byte(metaBucket)).Put([]byte(labelKey), seedOf(0, metaBucket).seal([]byte(labelKey), data))
}

// Label returns the database's label.
func (db *DB) Label() Label {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.survey.label
}

// Relabel stores a new label.
func (db *DB) Relabel(l Label) error {
	err := db.alone(func() error { return db.writer.commit(l.write) })
	if err == nil {
		db.mu.Lock()
		defer db.mu.Unlock()
		db.survey.label = l
	}
	return err
}
