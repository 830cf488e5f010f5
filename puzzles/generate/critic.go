package generate

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/internal/routes"
)

const (
	obviousMargin = 4 // rounds over par, at least, for the obvious rule
	plannerMargin = 2 // and for a planner
	narrowMiss    = 8 // rounds over par, at most, for a route to tempt
	leastSlack    = 8 // rounds from par to the limit
	// hopeless exceeds the flaws of any sketch that has a route.
	hopeless = 10_000
	// unchecked stands for the flaws that the last checks would find.
	unchecked = 6
)

// A critic counts the flaws of sketches against one brief. Bigger misses count
// for more, which gives the search a slope to follow.
type critic struct {
	brief
	sketch sketch
	drive  engine.Drive
	chart  routes.Chart
	tally  routes.Tally  // of the whole drive; its Rounds are par
	route  []routes.Stop // reaches par
	puzzle puzzles.Puzzle
}

// judge counts the flaws of s, but stops once they pass bound. If there are
// none, c.puzzle is the finished puzzle. Cheap checks come first, and each may
// rely on what those before it left in c.
func (c *critic) judge(s sketch, bound int) int {
	c.sketch = s
	flaws := 0
	for _, check := range [...]func() int{c.looks, c.odds, c.parRoute, c.planners, c.limits, c.obvious} {
		if flaws += check(); flaws > bound || flaws >= hopeless {
			return min(flaws, hopeless)
		}
	}
	if flaws > 0 {
		return flaws + unchecked
	}
	return min(c.finish(), unchecked/2)
}

// looks wants a map that is easy to read and fills its frame.
func (c *critic) looks() int {
	flaws, stacked, tallest, total := 0, 0, 1, 0
	var columns row
	rows := c.sketch.rows[:c.floors]
	for floor, r := range rows {
		columns |= r
		total += r.count()
		flaws += (r & (r >> 1)).count()
		for height := 1; floor+height < len(rows) && r&rows[floor+height] != 0; height++ {
			if r &= rows[floor+height]; height == 1 {
				stacked += r.count()
			}
			tallest = max(tallest, height+1)
		}
	}
	flaws += span{c.shaft, c.shaft}.miss(tallest) + max(0, stacked-c.shaft-c.floors/8)
	flaws += max(0, total-c.exitFloor*(c.width+30)/18)
	if first := rows[0]; first.nth(0) > c.sketch.generator.Pos || first.nth(1) < c.sketch.generator.Pos {
		flaws++
	}
	columns |= 1 << c.sketch.exit.Pos
	flaws += max(0, columns.nth(0)-1) + max(0, c.width-2-columns.nth(columns.count()-1))
	return 2 * flaws
}

// odds wants few routes at par among as many as the level calls for.
func (c *critic) odds() int {
	c.drive = c.sketch.drive(c.brief, c.drive.Elevators)
	c.chart.Plot(c.drive)
	if c.tally = c.chart.From(c.chart.Start()); c.tally.All == 0 {
		return hopeless
	}
	all, atPar := int64(c.tally.All), int64(c.tally.Fastest)
	flaws := int(min(max(0, atPar-int64(c.mostAtPar)), 8))
	flaws += shortfall(all, max(int64(c.leastWins), atPar*int64(routes.LeastOdds(int(c.level)))))
	if c.level < puzzles.MaxLevel {
		flaws += shortfall(atPar*int64(routes.LeastOdds(int(c.level)+1)), all+1)
	}
	return flaws
}

// shortfall is 0 if have is enough, and otherwise grows with the share that is missing.
func shortfall(have, want int64) int {
	if have >= want {
		return 0
	}
	return 1 + int(16*(want-have)/want)
}

// parRoute wants a fastest route that travels, has work to do, and passes tempting turnings.
func (c *critic) parRoute() int {
	c.route = c.chart.Fastest(c.route[:0])
	surprises, forks := 0, 0
	reach := span{c.width, 0}
	for i, to := range c.route[1:] {
		from := c.route[i]
		reach = span{min(reach.least, from.Pos, to.Pos), max(reach.most, from.Pos, to.Pos)}
		if !to.Won && c.shunsNearest(from, to) {
			surprises++
		}
		for other := range c.chart.Next(from) {
			if over := c.chart.From(other).Rounds - c.tally.Rounds; other.Heading != to.Heading && over > 0 && over <= narrowMiss {
				forks++
				break
			}
		}
	}
	spent, built := c.chart.Spent(c.route[len(c.route)-1])
	return 2*max(0, c.leastSurprises-surprises) + 2*max(0, c.leastForks-forks) +
		2*max(0, min(c.spare, 2)-built) + 2*max(0, min(3, (c.floors+1)/3)-(spent-built)) +
		max(0, c.width/2-(reach.most-reach.least)) + max(0, c.leastPar-c.tally.Rounds+1)/2
}

// shunsNearest reports whether a floor is crossed with a nearer elevator left behind.
func (c *critic) shunsNearest(from, to routes.Stop) bool {
	for distance := range (to.Pos - from.Pos) * int(to.Heading) {
		if pos := from.Pos - distance*int(to.Heading); pos >= 0 && c.sketch.rows[from.Floor].has(pos) {
			return true
		}
	}
	return false
}

// planners wants looking a few floors ahead to mislead.
func (c *critic) planners() int {
	flaws := 0
	for sight := 1; sight <= c.sight; sight++ {
		flaws += max(0, c.tally.Rounds+plannerMargin-c.chart.Planner(sight))
	}
	return flaws
}

// limits sets the rounds and clones, each a drawn distance from what par needs.
func (c *critic) limits() int {
	const step = 5
	spent, _ := c.chart.Spent(c.route[len(c.route)-1])
	c.drive.Clones = spent + 1 + c.extraClones
	c.drive.Rounds = (c.tally.Rounds + leastSlack + c.extraRounds + step - 1) / step * step
	if c.spare > 0 {
		return 0
	}
	// Without spares routes are few, so each one that the limits cut off matters.
	return c.spread()
}

// spread wants many ways to win within the limits, and a use for every elevator.
func (c *critic) spread() int {
	c.chart.Plot(c.drive)
	var seen [engine.MaxRounds + 1]bool
	wins, scores := 0, 0
	for win := range c.chart.Wins(c.drive.Rounds) {
		if wins++; !seen[win.Played] {
			seen[win.Played] = true
			scores++
		}
		if wins >= c.leastWins && scores >= c.leastScores {
			break
		}
	}
	return shortfall(int64(wins), int64(c.leastWins)) + max(0, c.leastScores-scores) + c.chart.Idle(c.drive.Rounds)
}

// obvious wants the obvious rule well over par. At the levels without spares it must still win.
func (c *critic) obvious() int {
	run := solver.Obvious(c.drive)
	switch {
	case run.Won():
		return max(0, c.tally.Rounds+obviousMargin-len(run.Rounds))
	case c.spare == 0:
		return 2
	}
	return 0
}

// finish has the solver and the grader confirm a sketch that passed the other checks.
func (c *critic) finish() int {
	if flaws := c.spread(); flaws > 0 {
		return flaws
	}
	d := c.drive
	d.Elevators = slices.Clone(d.Elevators)
	c.puzzle = puzzles.Puzzle{Drive: d}.Solved()
	// A lower par would need the two-blocker trick. On a tie the solver's plan does without it.
	if !c.puzzle.Proven || c.puzzle.Par != c.tally.Rounds || c.puzzle.Level != c.level {
		return unchecked
	}
	return 0
}
