// Package audit holds a database's totals and indexes to its facts, and makes them again.
// It has the kernel's tables, and leaves each feature to check and repair its own.
package audit

import (
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// An Audit works on the servers of one league. It turns no day.
type Audit struct {
	league  *league.League
	actions league.Actions[game]
}

// A game is one server, as the audit sees it.
type game struct {
	storage.GameTables
	kernel *league.Game
}

// New returns the audit of a league.
func New(access league.Access[storage.GameTables]) *Audit {
	return &Audit{access.League, league.Bind(access, func(g *league.Game, tables storage.GameTables) game { return game{tables, g} })}
}
