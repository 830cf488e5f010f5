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

// A Change is something that an admin or the bot did: a kind, and those arguments that it has.
// An entry with no Kind is older, and has only an English sentence, in What.
type Change struct {
	storage.Change
	Kind     string                 `json:"kind,omitzero"`
	Day      storage.DayNumber      `json:"day,omitzero"`
	Count    int                    `json:"count,omitzero"`
	Set      string                 `json:"set,omitzero"` // as its file names it
	Proposal storage.ProposalNumber `json:"proposal,omitzero"`
	Own      bool                   `json:"by_bot,omitzero"`
	Player   storage.PlayerID       `json:"ruled_on,omitzero"` // 0 once they have deleted their data
	Until    storage.DayNumber      `json:"to,omitzero"`
	Diffs    []Diff                 `json:"changed,omitzero"`
}

// A Diff is a value that a change replaced. An id is in decimal, and none is 0.
type Diff struct {
	Name string `json:"setting"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func diff[V any](name string, before, after V) Diff {
	return Diff{name, fmt.Sprint(before), fmt.Sprint(after)}
}

// flip is the diff between two states, which an undo takes the other way.
func flip(name, off, on string, undo bool) Diff {
	if undo {
		off, on = on, off
	}
	return Diff{name, off, on}
}

func undone(kind string, undo bool) string {
	if undo {
		return kind + "_undone"
	}
	return kind
}

// A Log is a page of the changes, the latest first.
type Log struct {
	Changes     []Change
	Page, Pages int // from 0
}

// Log returns a page of a server's changes.
func (l Servers) Log(guild storage.GuildID, page int) (Log, error) {
	return ask(l.core, guild, func(g *game) (Log, error) { return g.log(page), nil })
}

func (g *game) log(page int) Log {
	log := Log{Pages: max((history(g.Tx).Len()+PageSize-1)/PageSize, 1)}
	log.Page = max(min(page, log.Pages-1), 0)
	skip := log.Page * PageSize
	for change := range history(g.Tx).Backward() {
		if skip--; skip >= 0 {
			continue
		}
		if log.Changes = append(log.Changes, change); len(log.Changes) == PageSize {
			break
		}
	}
	return log
}

// label is for the log, and for programs that read only [storage.Change]: skipped day=3.
func (c Change) label() string {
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

func (c Change) log(to *slog.Logger, guild storage.GuildID) {
	switch {
	case !c.Own:
		to.Info("admin change", "guild", guild, "by", c.By, "change", c.What)
	case c.Kind == "clock":
		to.Warn("the clock has gone back, or was ahead when a day opened; days go on from now", "guild", guild, "day", c.Day, "days_apart", c.Count)
	default:
		to.Warn("changed a server's settings", "guild", guild, "change", c.What)
	}
}

// note records what an admin did. If their request has done so before, the whole action is refused.
func (g *game) note(c Caller, change Change) {
	if c.Request != 0 {
		g.repeated = handled(g.Tx).Has(c.Request)
		handled(g.Tx).Put(c.Request)
		handled(g.Tx).Trim(keptRequests)
	}
	change.Diffs = slices.DeleteFunc(slices.Clone(change.Diffs), func(d Diff) bool { return d.Old == d.New })
	change.Change = storage.Change{Order: g.NextOrder(), At: g.now, By: c.Player, What: change.label()}
	history(g.Tx).Put(change)
	history(g.Tx).Trim(keptChanges)
	g.made = append(g.made, change)
}

// noteOwn records what the bot did unasked.
func (g *game) noteOwn(change Change) {
	change.Own = true
	g.note(Caller{}, change)
}

// ChangesSection is the section of a [Dossier] that holds a []Change.
const ChangesSection = "admin_changes"

// exportChanges gives the changes by a player and those about them, without anyone else's id or figures.
func (g *game) exportChanges(id storage.PlayerID, d Dossier) {
	var changes []Change
	for change := range history(g.Tx).All() {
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
	file(d, ChangesSection, changes)
}

func (g *game) forgetChanges(id storage.PlayerID) {
	for change := range history(g.Tx).All() {
		if change.By == id {
			change.By = 0
			history(g.Tx).Put(change)
		}
		if change.Player == id {
			change.Player, change.Diffs = 0, nil
			history(g.Tx).Put(change)
		}
	}
}
