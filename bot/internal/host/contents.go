package host

import (
	"errors"
	"slices"

	"clonedrive/storage"
)

// Contents say which database a file holds, and how much of it is whole.
type Contents struct {
	storage.Label
	Damaged []storage.GuildID
	servers map[storage.GuildID]storage.Server // the whole ones
}

// ContentsOf looks at an open database.
func ContentsOf(db *storage.DB) (Contents, error) {
	c := Contents{Label: db.Label(), servers: map[storage.GuildID]storage.Server{}}
	guilds, err := db.Guilds()
	for _, guild := range append(guilds, 0) {
		var server storage.Server
		failure := db.View(guild, func(tx *storage.Tx) error { server = tx.Server(); return nil })
		if failure == nil {
			c.servers[guild] = server
		} else if !errors.Is(failure, storage.ErrDamaged) {
			return c, failure
		}
	}
	c.Damaged = db.Damaged()
	return c, err
}

// Contents reads the whole copy.
func (c Copy) Contents() (Contents, error) {
	db, err := storage.OpenReadOnly(c.Path)
	if err != nil {
		return Contents{}, err
	}
	contents, err := ContentsOf(db)
	return contents, errors.Join(err, db.Close())
}

// Has reports whether a server is there, and whole.
func (c Contents) Has(guild storage.GuildID) bool {
	_, ok := c.servers[guild]
	return ok && !slices.Contains(c.Damaged, guild)
}

// CopyOf reports whether the file is a copy of a database. Without the same label, as when it is older than labels, it
// is one only if the database still has every game that was being played in it. A game is known by its server's secret.
func (c Contents) CopyOf(database Contents) bool {
	if c.ID != "" && c.ID == database.ID {
		return true
	}
	shared := false
	for guild, server := range c.servers {
		switch {
		case server.Secret == "":
		case server.Secret == database.servers[guild].Secret:
			shared = true
		case server.Removed.IsZero():
			return false
		}
	}
	return shared
}
