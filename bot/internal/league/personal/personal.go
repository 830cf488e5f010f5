// Package personal is the feature of a player's own record: what they did on each numbered drive, wherever they did it.
//
// A drive is played once. Its play is kept here, and copied to every server that the player has entered and that
// still has it open, in the same action. Outside servers nothing is copied: a chat's table reads the record itself.
// No job turns a day there, so all that the passing of time changes is worked out as a record is read.
package personal

import (
	"errors"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// Records are all players' own. The methods that take a game run within its action, in a server or outside one.
type Records struct{ actions league.Actions[game] }

// A game is a place, with the players' own tables.
type game struct {
	*league.Game
	league.NoHooks
	storage.PersonalTables
}

// New joins the feature to a league.
func New(access league.Access[storage.PersonalTables]) *Records {
	actions := league.Bind(access, func(g *league.Game, tables storage.PersonalTables) game { return game{Game: g, PersonalTables: tables} })
	league.Hook(actions)
	return &Records{actions}
}

func (g game) outside() bool { return g.Guild() == storage.PersonalScope }

// unlessDamaged lets upkeep pass over damaged records. The log and the health check have told of the damage.
func unlessDamaged(err error) error {
	if errors.Is(err, storage.ErrDamaged) {
		return nil
	}
	return err
}

// Today is the number that is played outside servers, where it turns at 00:00 UTC.
func Today(now time.Time) daily.Number { return daily.On(now.UTC()) }

// Closes is when a number stops scoring outside servers: 12 hours after the next one has opened.
func Closes(n daily.Number) time.Time { return n.Date().Add(36 * time.Hour) }
