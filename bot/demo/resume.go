package demo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/localdiscord"
	"clonedrive/storage"
)

// A savedGame is how an earlier run left the server.
type savedGame struct{ setUp, paused bool }

// resume carries on the game in a database, if there is one. The local Discord
// forgets its messages between runs, so the open day is posted again.
func (w *world) resume(path string) (saved savedGame, err error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	guild := storage.GuildID(w.guild.ID)
	if err := checkOwn(path, guild); err != nil {
		return saved, err
	}
	db, err := storage.Open(path)
	if err != nil {
		return saved, err
	}
	seen, err := league.LastSeen(db)
	if err != nil {
		return saved, errors.Join(err, db.Close())
	}
	err = db.Update(guild, func(tx *storage.Tx) error {
		server := tx.Server()
		saved = savedGame{setUp: server.Channel != 0, paused: server.Paused}
		w.restoreRoles(slices.Collect(tx.RoleHolders().All()))
		day, ok := tx.Days().Last()
		if !ok {
			return nil
		}
		change, _ := tx.Changes().Last()
		w.clock.set(resumeTime(day, calendar.Later(change.At, seen), time.Now()))
		if !day.Closed {
			day.Channel, day.Message = 0, 0
			tx.Days().Put(day)
			tx.Outbox().Put(storage.Post{PostID: storage.PostID{Day: day.Number, Kind: storage.PuzzlePost}})
		}
		return nil
	})
	return saved, errors.Join(err, db.Close())
}

// restoreRoles gives back what the local Discord forgot when it stopped.
func (w *world) restoreRoles(holders []storage.RoleHolder) {
	for _, holder := range holders {
		member := w.guild.Member(localdiscord.ID(holder.Player))
		for _, role := range w.guild.Roles() {
			if member != nil && role.ID == localdiscord.ID(holder.Role) {
				member.GiveRole(role)
			}
		}
	}
}

// checkOwn refuses, untouched, a database that holds anything but the demo's server.
func checkOwn(path string, guild storage.GuildID) error {
	db, err := storage.OpenReadOnly(path)
	if err != nil {
		return err
	}
	guilds, err := db.Guilds()
	if err == nil && !slices.Equal(guilds, []storage.GuildID{guild}) {
		err = fmt.Errorf("the database %s was not made by the demo, which leaves a real bot's data alone; name a new file", path)
	}
	return errors.Join(err, db.Close())
}

// resumeTime is the real time if the latest day allows it, and else the last
// moment on record: no day passes while the demo is off, and none is taken back.
func resumeTime(day storage.Day, lastSeen, now time.Time) time.Time {
	last := slices.MaxFunc([]time.Time{day.Opened, day.Posted, lastSeen}, time.Time.Compare)
	if day.Closed && day.Closes.After(last) {
		last = day.Closes
	}
	if now.After(last) && (day.Closed || now.Before(day.Closes)) {
		return now
	}
	return last
}
