package routes

import "clonedrive/engine"

// Odds plots d and returns the grader's measure: how many routes lead to the
// exit for each one that reaches par. A route that runs out of rounds or clones
// counts too, since a player has to rule it out. If par takes more than any
// route offers, tapped is false and par counts as one route.
func (c *Chart) Odds(d engine.Drive, par int) (odds float64, tapped bool) {
	ample := d
	ample.Clones = engine.MaxClones
	c.Plot(ample)
	all := c.From(c.Start()).All
	c.Plot(d)
	if t := c.From(c.Start()); t.Rounds == par {
		return all / t.Fastest, true
	}
	return all, false
}

// LeastOdds returns the odds at which a level from 1 to 7 begins.
func LeastOdds(level int) int64 {
	return [...]int64{0, 18, 100, 600, 4_000, 30_000, 250_000}[level-1]
}
