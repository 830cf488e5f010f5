// Package session holds the rules of playing a board: opening it, deciding, hints, reviews,
// submitting, and what its player may be shown. It has no Discord, no HTTP and no wording.
//
// A face, such as the chat, keeps only a [Seat] and the player's moves between requests, and neither is trusted.
// The stored puzzle never leaves this package. What is handed out is built from it field by field, so a par or
// a solution that the player may not know is absent, and there is nothing that a face has to hide.
package session

import (
	"sync"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine/solver"
	"clonedrive/storage"
)

// A Service plays every player's boards. It is safe for concurrent use. The methods that take a context may wait for the pool.
type Service struct {
	league   *league.League
	contests *contest.Contests
	sandbox  *sandbox.Sandbox
	records  *personal.Records
	actions  league.Actions[game]
	tutorial func() []storage.Puzzle

	surveys pool.Shared[surveyKey, Survey]
	slips   pool.Shared[RunKey, *solver.Slip]
	tries   *pool.Rates

	handIns handIns
}

// A game is one server, or all places outside one, as an action on a board sees it.
type game struct {
	*league.Game
	league.NoHooks
	storage.BoardTables
	service *Service
}

// New returns the service for a league.
func New(parts assembly.Parts) *Service {
	sv := &Service{league: parts.League, contests: parts.Contests, sandbox: parts.Sandbox, records: parts.Personal, tutorial: sync.OnceValue(tutorial), tries: pool.NewRates(triesASecond, tryBurst),
		surveys: pool.NewShared[surveyKey, Survey](keptSurveys), slips: pool.NewShared[RunKey, *solver.Slip](keptSlips)}
	sv.actions = league.Bind(parts.Boards, func(g *league.Game, tables storage.BoardTables) game {
		return game{Game: g, BoardTables: tables, service: sv}
	})
	league.Hook(sv.actions)
	return sv
}

// A Seat is a player at a drive.
type Seat struct {
	league.Caller
	Source Source
	// Hints is how many their board was showing, so that a request which comes twice gets one more and not two.
	Hints int
}
