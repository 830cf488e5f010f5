package league

import (
	"time"

	"clonedrive/storage"
)

// keptAfterRemoval is how long a server's data waits for the bot to be added again.
const keptAfterRemoval = 30 * 24 * time.Hour

// SetPresent records whether the bot is in a server. No day opens while it is not.
func (l *League) SetPresent(guild storage.GuildID, present bool) error {
	known := false
	err := l.opts.DB.View(guild, func(tx *storage.Tx) error {
		known = tx.Empty() || tx.Server().Removed.IsZero() == present
		return nil
	})
	if err != nil || known {
		return err
	}
	// No day may open first, as it would in update.
	err = l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		server := tx.Server()
		if present && !server.Removed.IsZero() {
			tx.Gaps().Put(storage.Gap{From: server.Removed, To: l.opts.Now().UTC()})
		}
		server.Removed = time.Time{}
		if !present {
			server.Removed = l.opts.Now().UTC()
		}
		tx.PutServer(server)
		return nil
	})
	l.opts.Changed(guild)
	return err
}

func (g *Game) expired() bool {
	return !g.server.Removed.IsZero() && !g.now.Before(g.server.Removed.Add(keptAfterRemoval))
}

// Purge erases a server that removed the bot long enough ago. The caller makes
// sure that its news of the bot's membership is fresh.
func (l *League) Purge(guild storage.GuildID) error {
	var hash storage.Hash
	erased := false
	err := l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		erased = l.opts.ClockSure() && l.gameIn(tx).expired()
		if erased {
			hash = erasureHash(guild, tx.Server())
			tx.Erase()
		}
		return nil
	})
	if erased && err == nil {
		l.opts.Log.Info("erased a server that removed the bot", "guild", guild)
		return recordErasures(l.opts.DB, hash)
	}
	return err
}

// Guilds lists the servers that have records.
func (l *League) Guilds() ([]storage.GuildID, error) { return l.opts.DB.Guilds() }
