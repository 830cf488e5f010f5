package league

import (
	"fmt"

	"clonedrive/storage"
)

// keptChanges is how many changes a server's admins can look back on. The host's log has them all.
const keptChanges = 10

// note records what an admin did.
func (g *game) note(c Caller, format string, args ...any) {
	change := storage.Change{Order: g.NextOrder(), At: g.now, By: c.Player, What: fmt.Sprintf(format, args...)}
	g.Changes().Put(change)
	g.Changes().Trim(keptChanges)
	g.made = append(g.made, change)
}

// Skip closes the open day as a rest day, and opens the next.
func (l *League) Skip(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		if g.server.Paused {
			return refuse("The game is paused, so there is no day to skip. `/drive-admin resume` opens the next.")
		}
		if err := g.openOrRefuse(); err != nil {
			return err
		}
		g.note(c, "skipped day %d", g.today.Number)
		return g.closeEarly()
	})
}

// Pause closes the open day as a rest day, and opens none until [League.Resume].
func (l *League) Pause(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		switch {
		case g.server.Channel == 0:
			return g.openOrRefuse()
		case g.server.Paused:
			return refuse("The game is paused already. `/drive-admin resume` opens the next day.")
		}
		g.server.Paused = true
		g.note(c, "paused the game")
		if !g.isOpen() {
			return nil
		}
		return g.closeEarly()
	})
}

// Resume ends a pause, which opens the next day.
func (l *League) Resume(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		if !g.server.Paused {
			return refuse("The game is not paused. `/drive-admin status` says how it stands.")
		}
		g.server.Paused = false
		g.note(c, "resumed the game")
		return nil
	})
}

func (g *game) closeEarly() error {
	g.today.Closes = g.now
	return g.closeDay(g.now, true)
}
