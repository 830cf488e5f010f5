package league

import (
	"strings"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A Trail is the story of a player's day, a letter an event, up to par.
type Trail string

// The events of a trail. Only a win that is the player's best so far is one.
const (
	Lost   Trail = "L"
	Hinted Trail = "H"
	Won    Trail = "W"
	Parred Trail = "P"
)

// mostLosses bounds a trail. Its other events are bounded by the rules.
const mostLosses = 50

// trailOf falls back on what a result tells, so that the commonest day, a single win, needs no record of its own.
func trailOf(r storage.Result, a Attempt) Trail {
	if a.Trail != "" {
		return a.Trail
	}
	trail := Trail(strings.Repeat(string(Hinted), r.Hints))
	if r.Won() && r.Best < r.First {
		trail += Won
	}
	if r.Won() {
		trail += winEvent(r.Best, r.Par)
	}
	return trail
}

func winEvent(time, par int) Trail {
	if time <= par {
		return Parred
	}
	return Won
}

// trace adds an event to the trail of a result as it was before the event, and returns the attempt with it.
func (g *game) trace(before storage.Result, a Attempt, event Trail) Attempt {
	a.Trail = trailOf(before, a)
	if a.Trail != "" || event == Lost {
		a.Trail += event
		attempts(g.Tx).Put(a)
	}
	return a
}

// A Story is what a player shares of a day.
type Story struct {
	storage.Result
	Trail Trail
	Gain  int
	// Private says that the player is unranked, so that no post or standings would bear the story out.
	Private bool
}

// Share returns the caller's day for the channel to see: once for each score and each gain.
func (l Play) Share(c Caller, day storage.DayNumber) (Story, error) {
	return act(l.core, c.Guild, func(g *game) (Story, error) {
		r, a := g.resultOn(day, c.Player), g.attemptOn(day, c.Player)
		best, _ := sabotages(g.Tx).Get(r.ResultID)
		story := Story{r, trailOf(r, a), best.Gain, g.unranked(c.Player)}
		switch {
		case !r.Won():
			return story, Refuse("nothing_to_share", "Day", day)
		case g.footnote(day).Void:
			return story, Refuse("day_void", "Day", day)
		case story.Private:
			return story, nil
		case Shared(r) && story.Gain == a.SharedGain:
			return story, Refuse("shared_already")
		}
		r.Shared = r.Best
		g.Results().Put(r)
		if a.SharedGain = story.Gain; a.SharedGain > 0 {
			attempts(g.Tx).Put(a)
		}
		return story, nil
	})
}

// Shared reports whether the channel has seen a result since a faster win last raised its points.
func Shared(r storage.Result) bool {
	then := scoring.WinOf(r)
	then.Best = r.Shared
	return r.Shared != 0 && then.Points(r.Par) == r.Points
}
