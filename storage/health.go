package storage

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// Health returns nil if no damage is known, the latest commit worked and the file is still in its
// place. It waits for no transaction.
func (db *DB) Health() error {
	problems := survey{fellBack: db.survey.fellBack, free: db.survey.free}.problems()
	db.flaws.Range(func(_, f any) bool {
		problems = append(problems, f.(flaw))
		return len(problems) < maxProblems
	})
	if len(problems) > 0 || db.writer == nil {
		return errors.Join(problems...)
	}
	if failure := db.writer.failure.Load(); failure != nil {
		return *failure
	}
	db.mu.RLock()
	defer db.mu.RUnlock()
	err := inPlace(db.writer.path, db.file)
	if err != nil && db.writer.place != db.writer.path {
		return fmt.Errorf("%w; the bot goes on in %s", err, db.writer.place)
	}
	return err
}

// Damaged lists, in order, the servers that are shut off. It has [BotScope] and [PersonalScope] too, if they are damaged.
func (db *DB) Damaged() (guilds []GuildID) {
	for guild := range db.flaws.Range {
		guilds = append(guilds, guild.(GuildID))
	}
	slices.Sort(guilds)
	return guilds
}

// inPlace makes sure that path still names the file that was opened.
func inPlace(path string, opened os.FileInfo) error {
	if now, err := os.Stat(path); err != nil || !os.SameFile(opened, now) {
		return errMoved
	}
	return nil
}

// Stats count the writes since the database was opened.
type Stats struct {
	Commits       uint64 // Commits counts those that reached the disk.
	Actions       uint64 // Actions counts those that shared the commits.
	FailedCommits uint64
}

// Stats returns the counts so far.
func (db *DB) Stats() Stats {
	w := db.writer
	if w == nil {
		return Stats{}
	}
	return Stats{Commits: w.commits.Load(), Actions: w.actions.Load(), FailedCommits: w.failures.Load()}
}
