package league

import (
	"strings"

	"clonedrive/storage"
)

// The events of a trail. Only a win that is the player's best so far is one.
const (
	Lost   storage.Trail = "L"
	Hinted storage.Trail = "H"
	Won    storage.Trail = "W"
	Parred storage.Trail = "P"
)

// TrailOf returns the story of a player's day. It falls back on what a result tells, so that the commonest day, a single win, needs no record of its own.
func TrailOf(r storage.Result, a storage.Attempt) storage.Trail {
	if a.Trail != "" {
		return a.Trail
	}
	trail := storage.Trail(strings.Repeat(string(Hinted), r.Hints))
	if r.Won() && r.Best < r.First {
		trail += Won
	}
	if r.Won() {
		trail += winEvent(r.Best, r.Par)
	}
	return trail
}

func winEvent(time, par int) storage.Trail {
	if time <= par {
		return Parred
	}
	return Won
}

// trace adds an event to the trail of a result as it was before the event, and returns the attempt with it.
func (g *Game) trace(before storage.Result, a storage.Attempt, event storage.Trail) storage.Attempt {
	a.Trail = TrailOf(before, a)
	if a.Trail != "" || event == Lost {
		a.Trail += event
		g.tx.Attempts().Put(a)
	}
	return a
}
