package league

import (
	"cmp"
	"iter"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// This file is the kernel's side of playing a board: it stores what happened, and scores it.
// Package session decides what a player may do.

// PlayOn returns what a player has done on a day.
func (g *Game) PlayOn(day storage.Day, player storage.PlayerID) scoring.Play {
	r, a := g.ResultOn(day.Number, player), g.AttemptOn(day.Number, player)
	p := storage.Play{First: r.First, Best: r.Best, Moves: r.Moves, Hints: r.Hints, Insider: r.Insider,
		Hinted: a.Hinted, Unsent: a.Unsent, Trail: a.Trail, Lost: a.Lost, Beaten: a.Beaten}
	if r.Won() {
		p.Sabotage = g.SabotageOn(day.Number, player).SabotageTry
	}
	if g.IsOpenDay(day.Number) {
		progress, _ := g.tx.Progress().Get(player)
		p.Runs, p.Insider = progress.Runs, p.Insider || progress.Insider && !r.Won()
	}
	return scoring.Play{Play: p, Par: day.Puzzle.Par}
}

// KeepPlay stores what the caller has done on the open day so far, and scores it. It writes only the records that change.
func (g *Game) KeepPlay(c Caller, p storage.Play) {
	earnedFreeze := g.keepResult(c, p)
	before := g.AttemptOn(g.today.Number, c.Player)
	attempt := before
	attempt.Hinted, attempt.Unsent, attempt.Trail, attempt.Lost, attempt.Beaten = p.Hinted, p.Unsent, p.Trail, p.Lost, p.Beaten
	attempt.Freeze = attempt.Freeze || earnedFreeze
	if attempt != before {
		g.tx.Attempts().Put(attempt)
	}
	progress, _ := g.tx.Progress().Get(c.Player)
	newUnsent := attempt.Unsent != before.Unsent
	if newUnsent {
		progress.Won = g.NextOrder()
		g.markTried()
	}
	newMark := p.Insider && !p.Won() && !progress.Insider
	if newUnsent || newMark || !slices.Equal(progress.Runs, p.Runs) {
		progress.Player, progress.Name, progress.Runs = c.Player, c.Name, p.Runs
		progress.Insider = progress.Insider || newMark
		g.tx.Progress().Put(progress)
	}
	if p.Sabotage.Gain > 0 {
		g.keepSabotage(c.Player, p.Sabotage)
	}
}

func (g *Game) keepResult(c Caller, p storage.Play) (earnedFreeze bool) {
	before := g.TodaysResult(c)
	result := before
	result.First, result.Best, result.Moves, result.Hints = cmp.Or(before.First, p.First), p.Best, p.Moves, p.Hints
	if result == before {
		return false
	}
	player := g.Player(c)
	freezes := player.Freezes
	if result.Won() && !before.Won() {
		result.Par, result.Streak, result.Insider = g.today.Puzzle.Par, player.Streak+1, p.Insider || g.insider(c.Player)
	}
	g.markTried()
	g.score(&player, &result)
	return player.Freezes > freezes
}

// Enter notes that the caller plays the open day here.
func (g *Game) Enter(c Caller) {
	if !g.tx.Progress().Has(c.Player) {
		g.tx.Progress().Put(storage.Progress{Player: c.Player, Name: c.Name})
	}
}

// Entrant returns a player who has entered the open day, under the name that they have here.
func (g *Game) Entrant(id storage.PlayerID) (Caller, bool) {
	progress, entered := g.tx.Progress().Get(id)
	known, _ := g.tx.Players().Get(id)
	return Caller{Guild: g.Guild(), Player: id, Name: cmp.Or(known.Name, progress.Name)}, entered
}

// Player returns the caller's record, which is new if they have never won.
func (g *Game) Player(c Caller) storage.Player {
	p, ok := g.tx.Players().Get(c.Player)
	if !ok {
		p = scoring.Newcomer(c.Player)
	}
	p.Name = c.Name
	return p
}

// ResultOn returns the zero Result for a day that the player has not played.
func (g *Game) ResultOn(day storage.DayNumber, player storage.PlayerID) storage.Result {
	r, _ := g.tx.Results().Get(storage.ResultID{Player: player, Day: day})
	return r
}

// TodaysResult returns the caller's result on the latest day, which may be new.
func (g *Game) TodaysResult(c Caller) storage.Result {
	id := storage.ResultID{Player: c.Player, Day: g.today.Number}
	r, _ := g.tx.Results().Get(id)
	r.ResultID, r.Date = id, g.today.Date
	return r
}

// AttemptOn returns a player's attempt at a day, which may be new.
func (g *Game) AttemptOn(day storage.DayNumber, player storage.PlayerID) storage.Attempt {
	id := storage.ResultID{Player: player, Day: day}
	a, _ := g.tx.Attempts().Get(id)
	a.ResultID = id
	return a
}

func (g *Game) markTried() {
	if !g.today.Tried {
		g.today.Tried = true
		g.tx.Days().Put(g.today)
	}
}

// Enrol stores the caller's record, so that the standings have their name.
func (g *Game) Enrol(c Caller) { g.tx.Players().Put(g.Player(c)) }

// EnrolUnnamed gives a player a newcomer's record, unless they have one. It has no name until their next request.
func (g *Game) EnrolUnnamed(id storage.PlayerID) {
	if !g.tx.Players().Has(id) {
		g.tx.Players().Put(scoring.Newcomer(id))
	}
}

// RecordShare notes that the channel has seen a player's result, with the gain of their sabotage.
func (g *Game) RecordShare(id storage.ResultID, gain int) {
	r := g.ResultOn(id.Day, id.Player)
	r.Shared = r.Best
	g.tx.Results().Put(r)
	if gain > 0 {
		attempt := g.AttemptOn(id.Day, id.Player)
		attempt.SharedGain = gain
		g.tx.Attempts().Put(attempt)
	}
}

// A Ranking is standings that can only be read.
type Ranking interface {
	Len() int
	Of(storage.PlayerID) (storage.Standing, bool)
	Rows(skip int) iter.Seq[storage.Standing]
}

// Winners ranks a day's winners by their points.
func (g *Game) Winners(day storage.DayNumber) Ranking { return g.winners(day) }

// Preferences returns what a player has chosen.
func (g *Game) Preferences(id storage.PlayerID) storage.Preferences {
	p, _ := g.tx.Preferences().Get(id)
	p.Player = id
	return p
}

// Prefer changes what a player has chosen. It keeps no record of one who has gone back to the defaults.
func (g *Game) Prefer(id storage.PlayerID, choose func(*storage.Preferences)) {
	p := g.Preferences(id)
	choose(&p)
	if p == (storage.Preferences{Player: id}) {
		g.tx.Preferences().Delete(id)
	} else {
		g.tx.Preferences().Put(p)
	}
}
