package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

// maxProblems bounds a report: one bad page can orphan thousands of others.
const maxProblems = 20

// Check reads the whole file and describes, up to a limit, what is wrong with
// its pages and records. A sound database gives nothing. The database must be
// open for reading only.
//
// bbolt keeps no checksums of data, so a changed byte that leaves a valid record goes unseen.
func (db *DB) Check(ctx context.Context) ([]string, error) {
	if db.writer != nil {
		return nil, errors.New("a database in use cannot be checked; check a snapshot")
	}
	problems := db.checkPages(ctx)
	if len(problems) == 0 {
		problems = db.checkRecords(ctx)
	}
	return problems, ctx.Err()
}

func (db *DB) checkPages(ctx context.Context) (problems []string) {
	err := db.view(func(tx *bolt.Tx) error {
		// bbolt checks on a goroutine of its own, where a fault would end the
		// process, and believes any page's length. So read everything here first.
		root := tx.Cursor().Bucket()
		if err := walk(ctx, root, true); err != nil {
			return err
		}
		if s := root.Stats(); int64(s.BranchAlloc+s.LeafAlloc) > tx.Size() {
			return errors.New("a page runs past the end of the file")
		}
		if err := checkFreelist(tx); err != nil {
			return err
		}
		for err := range tx.Check() {
			if len(problems) < maxProblems {
				problems = append(problems, err.Error())
			}
		}
		return nil
	})
	if err != nil {
		return []string{fmt.Sprintf("a page cannot be read: %v", err)}
	}
	return problems
}

// walk reads every key and value under b, which panics on a damaged page. With
// seek it also looks each key up, which reads the keys of the branch pages.
func walk(ctx context.Context, b *bolt.Bucket, seek bool) error {
	if b == nil {
		return errors.New("a bucket is missing")
	}
	finder := b.Cursor()
	return b.ForEach(func(k, v []byte) error {
		crc32.Update(crc32.ChecksumIEEE(k), crc32.IEEETable, v) // only to touch every byte
		if seek {
			if found, _ := finder.Seek(k); !bytes.Equal(found, k) {
				return fmt.Errorf("key %.32x is out of order", k)
			}
		}
		if v == nil {
			return walk(ctx, b.Bucket(k), seek)
		}
		return ctx.Err()
	})
}

func (db *DB) checkRecords(ctx context.Context) (problems []string) {
	guilds, err := db.Guilds()
	if err != nil {
		return []string{fmt.Sprintf("the servers cannot be listed: %v", err)}
	}
	for _, guild := range guilds {
		err := db.View(guild, func(tx *Tx) error {
			for _, t := range tx.tables() {
				for key, data := range tx.scan(t.bucketName(), nil, nil) {
					if _, err := t.read(key, data); err != nil {
						return fmt.Errorf("record %.32x of %s is damaged: %w", key, t.bucketName(), err)
					}
				}
			}
			return nil
		})
		if err != nil {
			problems = append(problems, fmt.Sprintf("server %v: %v", guild, err))
		}
		if len(problems) == maxProblems || ctx.Err() != nil {
			break
		}
	}
	return problems
}

// An anyTable is a Table of whatever records.
type anyTable interface {
	bucketName() string
	read(key, data []byte) (record any, err error)
}

// tables lists the tables that have a method here. Whoever uses [TableIn] checks their own.
func (tx *Tx) tables() []anyTable {
	return []anyTable{
		tx.serverTable(), tx.Changes(), tx.Days(), tx.Outbox(), tx.Edits(),
		tx.Players(), tx.Results(), tx.Reminders(), tx.Forgotten(), tx.Deals(), tx.Boards(),
		tx.Queue(), tx.KnownDrives(), tx.Stock(), tx.Sightings(), tx.Proposals(), tx.Playtests(),
	}
}

func (t Table[K, V]) bucketName() string { return t.name }

func (t Table[K, V]) read(key, data []byte) (any, error) {
	var v V
	if err := json.Unmarshal(data, &v); err != nil {
		return nil, err
	}
	if !bytes.Equal(key, t.encode(t.keyOf(v))) {
		return nil, errors.New("it is under another record's key")
	}
	return v, nil
}
