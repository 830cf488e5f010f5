package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Summary says which database a file holds, and how much of it is whole.
type Summary struct {
	Label
	Damaged []GuildID          // The ids are in order.
	Servers map[GuildID]Server // Servers has the whole servers, and a zero Server for each other scope that is whole.
}

// Summary looks at an open database.
func (db *DB) Summary() (Summary, error) {
	s := Summary{Label: db.Label(), Servers: map[GuildID]Server{}}
	guilds, err := db.Guilds()
	for _, guild := range append(guilds, BotScope, PersonalScope) {
		var server Server
		failure := db.View(guild, func(tx *Tx) error {
			server = tx.Server()
			return nil
		})
		if failure == nil {
			s.Servers[guild] = server
		} else if !errors.Is(failure, ErrDamaged) {
			return s, failure
		}
	}
	s.Damaged = db.Damaged()
	return s, err
}

// Summarise reads a whole file of any format. Unlike [OpenReadOnly] it needs no room on the disk for an older one.
func Summarise(path string) (Summary, error) {
	b, err := openExisting(path)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot open the database %s: %w", path, err)
	}
	defer b.Close() //nolint:errcheck // only read
	servers := map[GuildID]Server{BotScope: {}, PersonalScope: {}}
	found, err := surveyFile(b, func(guild GuildID, table string, _, value []byte) error {
		if _, seen := servers[guild]; !seen {
			servers[guild] = Server{}
		}
		var server Server
		if table == serverTable.name && json.Unmarshal(value, &server) == nil {
			servers[guild] = server
		}
		return nil
	}, false)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot open the database %s: %w", path, bareError(err))
	}
	s := Summary{Label: found.label, Servers: servers}
	for _, f := range found.flaws {
		delete(s.Servers, f.guild)
		s.Damaged = append(s.Damaged, f.guild)
	}
	slices.Sort(s.Damaged)
	s.Damaged = slices.Compact(s.Damaged)
	return s, nil
}
