package league

import (
	"slices"
	"time"

	"clonedrive/storage"
)

// A Closing is the open day that an admin is about to close early.
type Closing struct {
	Day     storage.DayNumber
	Played  bool // Somebody has played, so the recap will show the answer.
	Winners int
	// JustTurned says that another admin opened it so lately that the caller may mean the day before.
	JustTurned bool
}

// A Guard can stop a day from being closed early, by an error. It runs within the action.
type Guard func(Closing) error

// Skip closes the open day as a rest day, and opens the next.
func (l *League) Skip(c Caller, guards ...Guard) error {
	return l.update(c.Guild, func(g *Game) error {
		if g.server.Paused {
			return Refuse("skip_paused")
		}
		if err := g.openOrRefuse(); err != nil {
			return err
		}
		if err := g.guard(c, guards); err != nil {
			return err
		}
		g.LogChange(c, storage.Change{Kind: "skipped", Day: g.today.Number, Diffs: []storage.Diff{flip("day", "open", "rest", false)}})
		return g.closeEarly()
	})
}

// Pause closes the open day as a rest day, and opens none until [League.Resume].
func (l *League) Pause(c Caller, guards ...Guard) error {
	return l.update(c.Guild, func(g *Game) error {
		switch {
		case g.server.Channel == 0:
			return g.openOrRefuse()
		case g.server.Paused:
			return Refuse("paused_already")
		}
		if err := g.guard(c, guards); err != nil {
			return err
		}
		g.server.Paused = true
		g.LogChange(c, storage.Change{Kind: "paused", Diffs: []storage.Diff{flip("game", "running", "paused", false)}})
		if !g.IsOpen() {
			return nil
		}
		return g.closeEarly()
	})
}

// Resume ends a pause, which opens the next day.
func (l *League) Resume(c Caller) error {
	return l.update(c.Guild, func(g *Game) error {
		if !g.server.Paused {
			return Refuse("not_paused")
		}
		g.server.Paused = false
		g.LogChange(c, storage.Change{Kind: "resumed", Diffs: []storage.Diff{flip("game", "running", "paused", true)}})
		return nil
	})
}

func (g *Game) guard(c Caller, guards []Guard) error {
	if !g.IsOpen() {
		return nil
	}
	const lately = 5 * time.Minute
	closing := Closing{Day: g.today.Number, Played: g.today.Tried, Winners: g.winnerCount(g.today.Number)}
	closing.JustTurned = g.now.Sub(g.today.Opened) < lately && slices.ContainsFunc(g.log(0).Changes, func(change storage.Change) bool {
		return change.By != c.Player && change.Day == g.today.Number-1 && change.At.Equal(g.today.Opened) && (change.Kind == "skipped" || change.Kind == "voided")
	})
	for _, guard := range guards {
		if err := guard(closing); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) closeEarly() error {
	g.today.Closes, g.today.CutShort = g.now, true
	return g.closeDay(g.now, true)
}
