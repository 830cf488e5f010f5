package league

// Days is what turns a server's days, other than the clock.
type Days struct{ *core }

// Skip closes the open day as a rest day, and opens the next.
func (l Days) Skip(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		if g.server.Paused {
			return Refuse("skip_paused")
		}
		if err := g.openOrRefuse(); err != nil {
			return err
		}
		g.note(c, Change{Kind: "skipped", Day: g.today.Number, Diffs: []Diff{flip("day", "open", "rest", false)}})
		return g.closeEarly()
	})
}

// Pause closes the open day as a rest day, and opens none until [Days.Resume].
func (l Days) Pause(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		switch {
		case g.server.Channel == 0:
			return g.openOrRefuse()
		case g.server.Paused:
			return Refuse("paused_already")
		}
		g.server.Paused = true
		g.note(c, Change{Kind: "paused", Diffs: []Diff{flip("game", "running", "paused", false)}})
		if !g.isOpen() {
			return nil
		}
		return g.closeEarly()
	})
}

// Resume ends a pause, which opens the next day.
func (l Days) Resume(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		if !g.server.Paused {
			return Refuse("not_paused")
		}
		g.server.Paused = false
		g.note(c, Change{Kind: "resumed", Diffs: []Diff{flip("game", "running", "paused", true)}})
		return nil
	})
}

func (g *game) closeEarly() error {
	g.today.Closes = g.now
	return g.closeDay(g.now, true)
}
