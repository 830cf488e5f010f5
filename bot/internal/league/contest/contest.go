// Package contest is the ladder and duels: rated or timed play on drives that nobody has seen.
package contest

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// Contests are those of all servers. They are safe for concurrent use.
type Contests struct {
	league  *league.League
	tables  league.Access[storage.ContestTables]
	actions league.Actions[game]
	demand  demand
}

// A game is one server, as an action of the contests sees it.
type game struct {
	league.NoHooks
	*league.Game
	storage.ContestTables
	demand *demand
}

// New hooks the contests into a league.
func New(access league.Access[storage.ContestTables]) *Contests {
	cs := &Contests{league: access.League, tables: access}
	cs.demand.low = make(chan struct{}, 1)
	cs.actions = league.Bind(access, func(g *league.Game, tables storage.ContestTables) game {
		return game{Game: g, ContestTables: tables, demand: &cs.demand}
	})
	league.Hook(cs.actions)
	return cs
}

// OnAgenda lists the duels' cards that have fallen behind.
func (g game) OnAgenda(a *league.Agenda) { a.Duels = slices.Collect(g.DueDuels().All()) }

// OnExport adds a player's duels and rated drives, without what they may not see yet.
func (g game) OnExport(id storage.PlayerID, d league.Dossier) {
	g.exportDuels(id, d)
	g.exportClimbs(id, d)
}

// OnForget calls off a player's open contests, and takes the player out of their rivals' records.
func (g game) OnForget(id storage.PlayerID) {
	g.forgetDuels(id)
	if rung := g.rung(id); rung.open() {
		g.Deadlines().Delete(rung.Climb.Deadline())
	}
	for r := range g.Rivalries().Of(id).All() {
		g.Rivalries().Delete(storage.Rivals{Player: r.Rival, Rival: id})
	}
}
