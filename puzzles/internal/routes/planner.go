package routes

// Planner returns the round in which a short-sighted player wins, or [Never].
// At each Stop that player weighs every way across the next sight floors, and
// crosses one floor of the way that looks best. It never enters a dead end.
func (c *Chart) Planner(sight int) int {
	s := c.Start()
	if c.From(s).Rounds == Never {
		return Never
	}
	for !s.Won {
		s, _ = c.plan(s, s.Floor+sight, Never)
	}
	return s.Played
}

// plan returns the next Stop on the best-looking way from s up to the floor
// horizon, and how that way looks; or bound, if none looks better than that.
func (c *Chart) plan(s Stop, horizon, bound int) (Stop, int) {
	var best Stop
	for next := range c.Next(s) {
		looks := c.looks(next, horizon)
		switch {
		case looks >= bound || c.From(next).Rounds == Never:
			continue
		case next.Floor < horizon && !next.Won:
			_, looks = c.plan(next, horizon, bound)
		}
		if looks < bound {
			best, bound = next, looks
		}
	}
	return best, bound
}

// looks is how costly s seems, in half rounds: the rounds played and the rides
// to the horizon, half a round for each cell to the exit's column, and, until
// the win is in sight, two rounds for each spare spent. It never falls along a
// route, which is what lets plan cut a way short.
func (c *Chart) looks(s Stop, horizon int) int {
	exit := c.drive.Exit
	n := 2*(s.Played+min(horizon, exit.Floor)-s.Floor) + max(s.Pos-exit.Pos, exit.Pos-s.Pos)
	if horizon <= exit.Floor {
		_, built := c.Spent(s)
		n += 4 * built
	}
	return n
}
