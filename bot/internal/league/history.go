package league

import (
	"fmt"
	"log/slog"
	"slices"

	"clonedrive/storage"
)

// keptChanges is how many changes a server's admins can look back on. The host's log has them all.
const keptChanges = 10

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

func (g *game) changesBy(id storage.PlayerID) []Change {
	return slices.DeleteFunc(slices.Collect(history(g.Tx).All()), func(c Change) bool { return c.By != id })
}

// ChangesSection is the section of a [Dossier] that holds a []Change.
const ChangesSection = "admin_changes"

func (g *game) exportChanges(id storage.PlayerID, d Dossier) {
	file(d, ChangesSection, g.changesBy(id))
}

func (g *game) forgetChanges(id storage.PlayerID) {
	for _, change := range g.changesBy(id) {
		change.By = 0
		history(g.Tx).Put(change)
	}
}
