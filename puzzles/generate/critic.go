package generate

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/internal/routes"
)

const (
	obviousMargin = 4 // The obvious rule must be at least so many rounds over par.
	plannerMargin = 2 // A planner must be at least so many rounds over par.
	leastSlack    = 8 // At least so many rounds lie between par and the limit.
	// hopeless exceeds the flaws of any sketch that has a route.
	hopeless = 10_000
	// untried stands for the flaws that the costly checks would find. It keeps
	// a sketch that has come as far as those from slipping back.
	untried = 12
)

// A critic counts the flaws of sketches against one brief. Bigger misses count
// for more, which gives the search a slope to follow.
type critic struct {
	brief
	sketch sketch
	drive  engine.Drive
	chart  routes.Chart
	par    int
	route  []routes.Stop // route reaches par.
	puzzle puzzles.Puzzle
}

// judge counts the flaws of s, but stops once they pass bound. If there are
// none, c.puzzle is the finished puzzle. Each check may rely on what those
// before it left in c.
func (c *critic) judge(s sketch, bound int) int {
	c.sketch = s
	if flaws := sum(bound-untried, c.looks, c.odds, c.parRoute); flaws > 0 {
		return flaws + untried
	}
	flaws := sum(bound, c.limits, c.idle, c.planners, c.obvious)
	// With spares, wins are slow to count and seldom too few.
	if flaws == 0 || c.spare == 0 {
		flaws += c.spread()
	}
	if flaws > 0 {
		return min(flaws, untried)
	}
	return c.confirm()
}

// sum adds up checks until they find a flaw too many, or a hopeless one.
func sum(bound int, checks ...func() int) int {
	flaws := 0
	for _, check := range checks {
		flaws += check()
		if flaws > max(bound, 0) || flaws >= hopeless {
			break
		}
	}
	return flaws
}

// odds wants few routes at par among as many as the level calls for.
func (c *critic) odds() int {
	c.drive = c.sketch.drive(c.brief, c.drive.Elevators)
	c.chart.Plot(c.drive)
	t := c.chart.From(c.chart.Start())
	c.par = t.Rounds
	if c.par == routes.Never {
		return hopeless
	}
	all, atPar := int64(t.All), int64(t.Fastest)
	flaws := shortfall(int64(c.mostAtPar), atPar) / 2
	flaws += shortfall(all, max(int64(c.leastWins), atPar*routes.LeastOdds(int(c.level)))) / 2
	if c.level < puzzles.MaxLevel {
		flaws += shortfall(atPar*routes.LeastOdds(int(c.level)+1), all+1) / 2
	}
	return flaws
}

// shortfall is 0 if have is enough, and otherwise grows from 2 with the share that is missing.
func shortfall(have, want int64) int {
	if have >= want {
		return 0
	}
	return 2 + int(16*(want-have)/want)
}

// limits sets the rounds and clones, each a drawn distance from what par needs.
// Rounds go up to a multiple of 5, so that many pars share each limit.
func (c *critic) limits() int {
	const step = 5
	spent, _ := c.chart.Spent(c.route[len(c.route)-1])
	c.drive.Clones = spent + 1 + c.extraClones
	c.drive.Rounds = (c.par + leastSlack + c.extraRounds + step - 1) / step * step
	c.chart.Plot(c.drive)
	return 0
}

// planners wants a player who looks only a few floors ahead to win, but over par.
func (c *critic) planners() int {
	flaws := 0
	for sight := 1; sight <= c.sight; sight++ {
		flaws += min(2, span{c.par + plannerMargin, c.drive.Rounds}.miss(c.chart.Planner(sight)))
	}
	return flaws
}

// obvious wants the obvious rule well over par. At the levels without spares it must still win.
func (c *critic) obvious() int {
	run := solver.Obvious(c.drive)
	switch {
	case run.Won():
		return max(0, c.par+obviousMargin-len(run.Rounds))
	case c.spare == 0:
		return 2
	}
	return 0
}

// idle wants every elevator within a clone's reach.
func (c *critic) idle() int { return c.chart.Idle(c.drive.Rounds) }

// spread wants many ways to win within the limits.
func (c *critic) spread() int {
	var seen [engine.MaxRounds + 1]bool
	wins, scores := 0, 0
	for win := range c.chart.Wins(c.drive.Rounds) {
		wins++
		if !seen[win.Played] {
			seen[win.Played] = true
			scores++
		}
		if wins >= c.leastWins && scores >= c.leastScores {
			break
		}
	}
	return shortfall(int64(wins), int64(c.leastWins))/2 + max(0, c.leastScores-scores)
}

// confirm has the solver and the grader agree with the other checks.
func (c *critic) confirm() int {
	d := c.drive
	d.Elevators = slices.Clone(d.Elevators)
	c.puzzle = puzzles.Puzzle{Drive: d}.Solved()
	// A lower par would need the two-blocker trick. On a tie the solver's plan does without it.
	if !c.puzzle.Proven || c.puzzle.Par != c.par || c.puzzle.Level != c.level {
		return 1
	}
	return 0
}
