package league

import (
	"fmt"
	"slices"

	"clonedrive/storage"
)

// keptChanges is how many changes a server's admins can look back on. The host's log has them all.
const keptChanges = 10

// A Change is something that an admin did: a kind, and those arguments that it has.
// An entry with no Kind is older, and has only an English sentence, in What.
type Change struct {
	storage.Change
	Kind     string                 `json:"kind,omitzero"`
	Day      storage.DayNumber      `json:"day,omitzero"`
	Count    int                    `json:"count,omitzero"`
	Set      string                 `json:"set,omitzero"` // as its file names it
	Proposal storage.ProposalNumber `json:"proposal,omitzero"`
}

// label is for the log, and for programs that read only [storage.Change]: skipped day=3.
func (c Change) label() string {
	label := c.Kind
	if c.Day != 0 {
		label += fmt.Sprint(" day=", c.Day)
	}
	if c.Count != 0 {
		label += fmt.Sprintf(" count=%d set=%q", c.Count, c.Set)
	}
	if c.Proposal != 0 {
		label += fmt.Sprint(" proposal=", c.Proposal)
	}
	return label
}

// note records what an admin did.
func (g *game) note(c Caller, change Change) {
	change.Change = storage.Change{Order: g.NextOrder(), At: g.now, By: c.Player, What: change.label()}
	history(g.Tx).Put(change)
	history(g.Tx).Trim(keptChanges)
	g.made = append(g.made, change.Change)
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
