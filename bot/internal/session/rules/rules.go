// Package rules has the rules of playing a board that package session has yet to take in.
package rules

import (
	"sync"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Play is what a player does on a drive.
type Play struct {
	league   *league.League
	actions  league.Actions[game]
	contests *contest.Contests
	sandbox  *sandbox.Sandbox
	tutorial func() []storage.Puzzle
	crowds   pool.Shared[crowdKey, Crowd]
	slips    pool.Shared[RunKey, *solver.Slip]
}

// A game is one server, as an action on a board sees it.
type game struct {
	*league.Game
	storage.BoardTables
	play *Play
}

// New returns the rules for a league.
func New(parts assembly.Parts) *Play {
	l := &Play{league: parts.League, contests: parts.Contests, sandbox: parts.Sandbox,
		tutorial: sync.OnceValue(func() []storage.Puzzle { return records(puzzles.Tutorial()) }),
		crowds:   pool.NewShared[crowdKey, Crowd](keptCrowds), slips: pool.NewShared[RunKey, *solver.Slip](keptSlips)}
	l.actions = league.Bind(parts.Boards, func(g *league.Game, tables storage.BoardTables) game { return game{g, tables, l} })
	return l
}
