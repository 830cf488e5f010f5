package host

import (
	"slices"

	"clonedrive/storage"
)

// Contents say which database a file holds, and how much of it is whole.
type Contents storage.Summary

// ContentsOf looks at an open database.
func ContentsOf(db *storage.DB) (Contents, error) {
	summary, err := db.Summary()
	return Contents(summary), err
}

// Contents reads the whole copy.
func (c Copy) Contents() (Contents, error) {
	summary, err := storage.Summarise(c.Path)
	return Contents(summary), err
}

// Has reports whether a server is there, and whole.
func (c Contents) Has(guild storage.GuildID) bool {
	_, ok := c.Servers[guild]
	return ok && !slices.Contains(c.Damaged, guild)
}

// CopyOf reports whether the file is a copy of a database. Without the same label, as when it is older than labels, it
// is one only if the database still has every game that was being played in it. A game is known by its server's secret.
func (c Contents) CopyOf(database Contents) bool {
	if c.ID != "" && c.ID == database.ID {
		return true
	}
	shared := false
	for guild, server := range c.Servers {
		switch {
		case server.Secret == "":
		case server.Secret == database.Servers[guild].Secret:
			shared = true
		case server.Removed.IsZero():
			return false
		}
	}
	return shared
}
