package generate

import "clonedrive/puzzles/internal/routes"

// narrowMiss is the most rounds over par at which a wrong turning still tempts.
const narrowMiss = 8

// looks wants a map that is easy to read and fills its frame. Its flaws weigh
// so much that the search never trades one for a better route.
func (c *critic) looks() int {
	const weight = 8
	s := &c.sketch
	flaws, total, columns := c.stacks(), 0, row(1)<<s.exit.Pos
	for _, r := range s.rows {
		columns |= r
		total += r.count()
		flaws += (r & (r >> 1)).count() // Two elevators side by side are a flaw.
	}
	flaws += max(0, total-c.mostElevators())
	flaws += max(0, columns.nth(0)-1) + max(0, c.width-2-columns.nth(columns.count()-1))
	flaws += span{s.rows[0].nth(0), s.rows[0].nth(1)}.miss(s.generator.Pos)
	if guards := s.rows[c.exitFloor]; guards != 0 {
		flaws += span{2, 4}.miss(guards.distance(s.exit.Pos))
	}
	return weight * flaws
}

// stacks wants the brief's shaft, and little else that stands on another elevator.
func (c *critic) stacks() int {
	rows := c.sketch.rows[:c.floors]
	stacked, tallest := 0, 1
	for floor, r := range rows[:len(rows)-1] {
		stacked += (r & rows[floor+1]).count()
		for height := 1; r != 0; height++ {
			tallest = max(tallest, height)
			r &= rows[floor+height] // This ends on the top floor, which is empty.
		}
	}
	return span{c.shaft, c.shaft}.miss(tallest) + max(0, stacked-c.shaft-c.floors/8)
}

// An opening is how a route crosses floor 0.
type opening struct{ turn, surprise bool }

// A story is what happens along a route.
type story struct {
	opening       opening
	turns, builds int
	surprises     int  // surprises counts the floors crossed with a nearer elevator left behind.
	forks         int  // forks counts the floors on which the other direction misses par narrowly.
	towers        int  // towers counts the builds straight above another build, or straight below the exit.
	reach         span // reach spans the positions visited.
}

// parRoute wants a fastest route that travels, has work to do, and passes tempting turnings.
func (c *critic) parRoute() int {
	c.route = c.chart.Fastest(c.route[:0])
	s := c.story()
	flaws := max(0, c.leastSurprises-s.surprises) + max(0, c.leastForks-s.forks) +
		max(0, c.leastTurns-s.turns) + max(0, min(c.spare, 2)-s.builds) + max(0, s.towers-c.mostTowers)
	if s.opening != c.opening {
		flaws += 2
	}
	return 3*flaws + max(0, c.width/2-(s.reach.most-s.reach.least)) + max(0, c.leastPar-c.par+1)/2
}

func (c *critic) story() story {
	s := story{reach: span{c.width, 0}}
	onBuilt := false
	for i, to := range c.route[1:] {
		from := c.route[i]
		s.reach = span{min(s.reach.least, from.Pos, to.Pos), max(s.reach.most, from.Pos, to.Pos)}
		if to.Heading != from.Heading {
			s.turns++
		}
		if to.Won {
			break
		}
		elevators := c.sketch.rows[from.Floor]
		if elevators.distance(from.Pos) < (to.Pos-from.Pos)*int(to.Heading) {
			s.surprises++
		}
		if i == 0 {
			s.opening = opening{turn: s.turns > 0, surprise: s.surprises > 0}
		}
		if c.tempts(from, to) {
			s.forks++
		}
		built := !elevators.has(to.Pos)
		if built {
			s.builds++
		}
		if built && (onBuilt && to.Pos == from.Pos || to.Cell == c.sketch.exit) {
			s.towers++
		}
		onBuilt = built
	}
	return s
}

// tempts reports whether going the other way, in place of the step from one Stop to the next, misses par narrowly.
func (c *critic) tempts(from, to routes.Stop) bool {
	for other := range c.chart.Next(from) {
		if other.Heading != to.Heading && (span{1, narrowMiss}).miss(c.chart.From(other).Rounds-c.par) == 0 {
			return true
		}
	}
	return false
}
