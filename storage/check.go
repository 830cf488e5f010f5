package storage

import (
	"bytes"
	"cmp"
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
		flaws, err := db.audit(ctx, nil)
		if err != nil && ctx.Err() == nil {
			return []string{fmt.Sprintf("the servers cannot be listed: %v", err)}, nil
		}
		for _, f := range flaws {
			problems = append(problems, fmt.Sprintf("server %v: %v", f.guild, f.cause))
		}
	}
	return problems[:min(len(problems), maxProblems)], ctx.Err()
}

// An Audit holds one server's totals to its facts. Its error says what differs.
type Audit func(*DB, GuildID) error

// Totals stands for a table in the flaw of a server that failed an [Audit].
const Totals = "totals"

// audit reads the records of each server that is not shut off, and puts it through a further check, if there is one.
func (db *DB) audit(ctx context.Context, further Audit) (flaws []flaw, err error) {
	guilds, err := db.Guilds()
	for _, guild := range guilds {
		if _, shut := db.flaws.Load(guild); shut || ctx.Err() != nil {
			continue
		}
		if err := db.View(guild, (*Tx).readAll); err != nil {
			flaws = append(flaws, flaw{guild, "", err})
		} else if further != nil {
			if err := further(db, guild); err != nil {
				flaws = append(flaws, flaw{guild, Totals, err})
			}
		}
	}
	return flaws, cmp.Or(err, ctx.Err())
}

func (tx *Tx) readAll() error {
	for _, t := range tx.tables() {
		for key, data := range t.forward(nil) {
			if _, err := t.read(key, data); err != nil {
				return fmt.Errorf("record %.32x of %s is damaged: %w", key, t.bucketName(), err)
			}
		}
	}
	return nil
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

// checkCopy puts a file that has just been written through every check. It returns the flaws that the file has notes of, and those that the audit found.
func checkCopy(ctx context.Context, path string, audit Audit) (noted, found []flaw, err error) {
	db, err := inspect(path)
	if err != nil {
		return nil, nil, err
	}
	defer db.Close() //nolint:errcheck // only read
	if err := db.whole("check the disk", flaw.noted); err != nil {
		return nil, nil, err
	}
	found, err = db.audit(ctx, audit)
	return db.survey.flaws, found, err
}
