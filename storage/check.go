package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
)

// maxProblems bounds a report.
const maxProblems = 20

// Check describes, up to a limit, what is wrong with the file's pages and records. A sound
// database gives nothing. The database must be open for reading only.
//
// Format 1 has no checksums, so there a changed byte that leaves a valid record goes unseen.
func (db *DB) Check(ctx context.Context) ([]string, error) {
	if db.writer != nil {
		return nil, errors.New("a database in use cannot be checked; check a snapshot")
	}
	var problems []string
	for _, p := range db.survey.problems() {
		problems = append(problems, p.Error())
	}
	if len(problems) == 0 {
		problems = db.checkRecords(ctx)
	}
	return problems[:min(len(problems), maxProblems)], ctx.Err()
}

func (db *DB) checkRecords(ctx context.Context) (problems []string) {
	guilds, err := db.Guilds()
	if err != nil {
		return []string{fmt.Sprintf("the servers cannot be listed: %v", err)}
	}
	for _, guild := range guilds {
		err := db.View(guild, func(tx *Tx) error {
			for _, t := range tx.tables() {
				for key, data := range t.forward(nil) {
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
	forward(from []byte) iter.Seq2[[]byte, []byte]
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

// approved puts a copy through every check, and then through its caller's, if any.
func approved(ctx context.Context, path string, approve func(*DB) error) error {
	db, err := inspect(path)
	if err != nil {
		return err
	}
	defer db.Close() //nolint:errcheck // only read
	problems, err := db.Check(ctx)
	switch {
	case err != nil:
		return err
	case len(problems) > 0:
		return &badFile{problems[0], "run `clonedrive doctor`"}
	case approve == nil:
		return nil
	}
	return approve(db)
}
