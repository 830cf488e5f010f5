package contest

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// OnAudit holds the indexes to the contests, and each tally of duels to the rival's.
func (g game) OnAudit(report league.Report) {
	if !holdsJust(g.DuelIndex(), g.duelEntries()) {
		report("the index of duels differs from the duels")
	}
	if !holdsJust(g.Deadlines(), g.openDeadlines()) {
		report("the deadlines differ from the open duels and rated drives")
	}
	for r := range g.Rivalries().All() {
		other := g.rivalry(r.Rival, r.Player)
		if r.Ties != other.Ties || r.Wins+r.Losses != other.Wins+other.Losses || r.Wins > other.Losses {
			report("the duels of players %v and %v are counted differently for each", r.Player, r.Rival)
		}
	}
}

// OnRepair makes the indexes again, and gives each rated player a record.
func (g game) OnRepair() {
	for _, entry := range g.duelEntries() {
		g.DuelIndex().Put(entry)
	}
	for _, deadline := range g.openDeadlines() {
		g.Deadlines().Put(deadline)
	}
	for c := range g.Climbers().All() {
		g.EnrolUnnamed(c.Player)
	}
}

func holdsJust[V any](index storage.Table[V, V], want []V) bool {
	return index.Len() == len(want) && !slices.ContainsFunc(want, func(v V) bool { return !index.Has(v) })
}

// duelEntries is what the index of duels should hold.
func (g game) duelEntries() (want []storage.EntryID) {
	for d := range g.Duels().All() {
		for _, side := range d.Sides {
			want = append(want, storage.EntryID{Player: side.Player, Order: d.Order})
		}
	}
	return want
}

// openDeadlines is what the table of deadlines should hold.
func (g game) openDeadlines() (want []storage.Deadline) {
	for c := range g.Climbs().All() {
		if c.Ending == "" {
			want = append(want, c.Deadline())
		}
	}
	for d := range g.Duels().All() {
		if d.Ending == "" {
			want = append(want, d.Deadline())
		}
	}
	return want
}
