package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// maxProblems bounds a report.
const maxProblems = 20

// Check describes, up to a limit, what is wrong with the file's pages and records. A sound
// database gives nothing. The database must be open for reading only.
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
			problems = append(problems, fmt.Sprintf("%s: %v", f.guild.Describe(), f.cause))
		}
	}
	return problems[:min(len(problems), maxProblems)], ctx.Err()
}

// An Audit holds the totals of one server, or of the [PersonalScope], to its facts. Its error says what differs.
type Audit func(*DB, GuildID) error

// totals stands for a table in the flaw of a server that failed an [Audit].
const totals = "totals"

// audit reads the records of each scope that is not shut off, and puts each but the bot's own through a further check, if there is one.
func (db *DB) audit(ctx context.Context, further Audit) (flaws []flaw, err error) {
	guilds, err := db.Guilds()
	for _, guild := range append(guilds, BotScope, PersonalScope) {
		if _, shut := db.flaws.Load(guild); shut || ctx.Err() != nil {
			continue
		}
		if err := db.View(guild, (*Tx).readAll); err != nil {
			flaws = append(flaws, flaw{guild, "", err})
		} else if further != nil && guild != BotScope {
			if err := further(db, guild); err != nil {
				flaws = append(flaws, flaw{guild, totals, err})
			}
		}
	}
	return flaws, cmp.Or(err, ctx.Err())
}

// readAll decodes every record of the scope.
func (tx *Tx) readAll() error {
	for _, d := range schema {
		if d.read == nil {
			continue
		}
		for key, data := range tx.scan(d.name, nil, nil) {
			if _, err := d.read(key, data); err != nil {
				return fmt.Errorf("record %.32x of %s is damaged: %w", key, d.name, err)
			}
		}
	}
	return nil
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
