package league

import (
	"fmt"
	"log/slog"
	"slices"

	"clonedrive/storage"
)

// keptChanges is how many changes a server's admins can look back on. The host's log has them all.
const keptChanges = 1000

// keptRequests is how many of admins' requests are known again if Discord repeats them.
const keptRequests = 100

func diff[V any](name string, before, after V) storage.Diff {
	return storage.Diff{Name: name, Old: fmt.Sprint(before), New: fmt.Sprint(after)}
}

// flip is the diff between two states, which an undo takes the other way.
func flip(name, off, on string, undo bool) storage.Diff {
	if undo {
		off, on = on, off
	}
	return storage.Diff{Name: name, Old: off, New: on}
}

func undone(kind string, undo bool) string {
	if undo {
		return kind + "_undone"
	}
	return kind
}

// A Log is a page of the changes, the latest first.
type Log struct {
	Changes     []storage.Change
	Page, Pages int // Pages are numbered from 0.
}

// Changes returns a page of a server's changes.
func (l *League) Changes(guild storage.GuildID, page int) (Log, error) {
	return Answer(l.view, guild, func(g *Game) (Log, error) { return g.log(page), nil })
}

func (g *Game) log(page int) Log {
	log := Log{Pages: max((g.tx.Changes().Len()+PageSize-1)/PageSize, 1)}
	log.Page = max(min(page, log.Pages-1), 0)
	skip := log.Page * PageSize
	for change := range g.tx.Changes().Backward() {
		skip--
		if skip >= 0 {
			continue
		}
		log.Changes = append(log.Changes, change)
		if len(log.Changes) == PageSize {
			break
		}
	}
	return log
}

// labelOf names a change for the host's log, as in: skipped day=3.
func labelOf(c storage.Change) string {
	label := c.Kind
	if c.Day != 0 {
		label += fmt.Sprint(" day=", c.Day)
	}
	if c.Count != 0 {
		label += fmt.Sprint(" count=", c.Count)
	}
	if c.Set != "" {
		label += fmt.Sprintf(" set=%q", c.Set)
	}
	if c.Proposal != 0 {
		label += fmt.Sprint(" proposal=", c.Proposal)
	}
	return label
}

func tellHost(to *slog.Logger, guild storage.GuildID, c storage.Change) {
	switch {
	case !c.ByBot:
		to.Info("admin change", "guild", guild, "by", c.By, "change", labelOf(c))
	case c.Kind == "clock":
		to.Warn("the clock has gone back, or was ahead when a day opened; days go on from now", "guild", guild, "day", c.Day, "days_apart", c.Count)
	default:
		to.Warn("changed a server's settings", "guild", guild, "change", labelOf(c))
	}
}

// LogChange records what an admin did. If their request has done so before, the whole action is refused.
func (g *Game) LogChange(c Caller, change storage.Change) {
	if c.Request != 0 {
		g.repeated = g.tx.Requests().Has(c.Request)
		g.tx.Requests().Put(c.Request)
		g.tx.Requests().Trim(keptRequests)
	}
	change.Diffs = slices.DeleteFunc(slices.Clone(change.Diffs), func(d storage.Diff) bool { return d.Old == d.New })
	change.Order, change.At, change.By = g.NextOrder(), g.now, c.Player
	g.tx.Changes().Put(change)
	g.tx.Changes().Trim(keptChanges)
	g.changes = append(g.changes, change)
}

// logOwnChange records what the bot did unasked.
func (g *Game) logOwnChange(change storage.Change) {
	change.ByBot = true
	g.LogChange(Caller{}, change)
}

// ChangesSection is the section of a [Dossier] that holds a []Change.
const ChangesSection = "admin_changes"

// exportChanges gives the changes by a player and those about them, without anyone else's id or figures.
func (g *Game) exportChanges(id storage.PlayerID, d Dossier) {
	var changes []storage.Change
	for change := range g.tx.Changes().All() {
		switch {
		case change.By == id && change.Player != id && change.Player != 0:
			change.Player, change.Diffs = 0, nil
		case change.By != id && change.Player == id:
			change.By = 0
		case change.By != id:
			continue
		}
		changes = append(changes, change)
	}
	AddSection(d, ChangesSection, changes)
}

func (g *Game) forgetChanges(id storage.PlayerID) {
	for change := range g.tx.Changes().All() {
		if change.By == id {
			change.By = 0
			g.tx.Changes().Put(change)
		}
		if change.Player == id {
			change.Player, change.Diffs = 0, nil
			g.tx.Changes().Put(change)
		}
	}
}
