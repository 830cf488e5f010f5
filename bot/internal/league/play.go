package league

import (
	"iter"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// This file is the kernel's side of playing a board: it stores what happened, and scores it.
// Package session decides what a player may do.

// RecordWin stores a win of the open day, if it is the player's first or fastest. It returns their records as that leaves them.
func (g *Game) RecordWin(c Caller, time int, moves string) (storage.Result, storage.Player, storage.Attempt) {
	player, result, attempt := g.Player(c), g.TodaysResult(c), g.AttemptOn(g.today.Number, c.Player)
	if result.Won() && result.Best <= time {
		return result, player, attempt
	}
	before, freezes := result, player.Freezes
	result.Best, result.Moves = time, moves
	if !before.Won() {
		result.First, result.Par = time, g.today.Puzzle.Par
		result.Streak, result.Insider = player.Streak+1, g.insider(c.Player)
		g.markTried()
	}
	g.score(&player, &result)
	attempt.Beaten = before.Best
	if player.Freezes > freezes {
		attempt.Freeze = true
		g.tx.Attempts().Put(attempt)
	}
	return result, player, g.trace(before, attempt, winEvent(time, g.today.Puzzle.Par))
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

// RecordHint charges the caller for a hint on the open day, which has shown them a start of a par route. It returns their records as that leaves them.
func (g *Game) RecordHint(c Caller, shown string) (storage.Result, storage.Attempt) {
	player, result, attempt := g.Player(c), g.TodaysResult(c), g.AttemptOn(g.today.Number, c.Player)
	attempt.Hinted = shown
	g.tx.Attempts().Put(attempt)
	attempt = g.trace(result, attempt, Hinted)
	result.Hints++
	g.markTried()
	g.score(&player, &result)
	return result, attempt
}

// RecordLoss keeps a lost run of the open day for the caller's review, unless they have won. With traced it goes in their trail too.
func (g *Game) RecordLoss(c Caller, moves string, traced bool) {
	r := g.TodaysResult(c)
	if traced {
		attempt := g.AttemptOn(g.today.Number, c.Player)
		attempt.Lost = moves
		g.trace(r, attempt, Lost)
	}
	if !r.Won() {
		r.Moves = moves
		g.tx.Results().Put(r)
		g.markTried()
	}
}

// Progress returns what the caller has done on the open day short of submitting.
func (g *Game) Progress(c Caller) storage.Progress {
	p, _ := g.tx.Progress().Get(c.Player)
	p.Player, p.Name = c.Player, c.Name
	return p
}

// KeepRuns stores the runs that the caller has made on the open day.
func (g *Game) KeepRuns(c Caller, runs []string) {
	p := g.Progress(c)
	p.Runs = runs
	g.tx.Progress().Put(p)
}

// KeepUnsent stores the caller's fastest win on the open day's board. It counts at the close, unless they submit a win.
func (g *Game) KeepUnsent(c Caller, moves string) {
	p, attempt := g.Progress(c), g.AttemptOn(g.today.Number, c.Player)
	p.Won, attempt.Unsent = g.NextOrder(), moves
	g.tx.Progress().Put(p)
	g.tx.Attempts().Put(attempt)
	g.markTried()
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
