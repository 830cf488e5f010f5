package generate

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/engine/solver/walker"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

const (
	// unproved stands for the flaws that the costly checks would find.
	unproved = 8
	// closeMiss is the most time over par for the best of the other routes.
	closeMiss = 4
)

// A judge counts the flaws of plots against one theme. Bigger misses count for more, which gives
// the search a slope to follow. Each check may rely on what those before it have left in the judge.
type judge struct {
	*theme
	drafts ideas.Drafter

	plot   plot
	things []engine.Cell
	study  *ideas.Study
	par    plan
	casual walker.Route
	near   []walker.Route
	tempts []engine.Cell // tempts has the cells that the casual route or a near miss meets.
}

// A verdict is what the judge made of a plot.
type verdict struct {
	plot  plot
	flaws int
	merit int           // merit is set only if the plot has no flaw.
	route []engine.Cell // route has the cells that par or a tempting route meets.
}

// weigh counts the flaws of p in a draft, but stops once they pass bound.
func (j *judge) weigh(p plot, bound int) verdict {
	j.plot, j.things, j.par, j.tempts = p, p.things(), plan{}, nil
	v := verdict{plot: p, flaws: j.looks()}
	if v.flaws > max(bound-unproved, 0) {
		v.flaws += unproved
		return v
	}
	j.study = j.drafts.Study(j.drive(&p, j.things))
	v.flaws = j.flaws(v.flaws, bound)
	v.route = slices.Concat(j.par.cells, j.tempts)
	if v.flaws == 0 {
		v.merit = j.merit()
	}
	return v
}

// flaws adds those that take a study to those that are known.
func (j *judge) flaws(known, bound int) int {
	if flaws := known + sum(bound-unproved-known, j.parRoute, j.usesPieces, j.shows, j.needs, j.casualRoute); flaws > 0 {
		return flaws + unproved
	}
	return min(sum(bound, j.misses, j.purpose, j.plays), unproved)
}

// confirm sets the round limit, and has the solver, the grader and a full study agree with the draft.
func (j *judge) confirm(p plot) (Candidate, bool) {
	const step = 5
	j.weigh(p, 0)
	d := j.study.Drive
	d.Rounds = (max(j.study.Par.Time, j.casual.Rounds, j.study.Greedy(j.casualMiss).Rounds) + leastSlack + j.extraRounds + step - 1) / step * step
	j.study = ideas.NewStudy(d)
	if j.flaws(0, 0) > 0 || !j.study.Complete() {
		return Candidate{}, false
	}
	c := Candidate{Puzzle: puzzles.Puzzle{Drive: d}.Solved(), Ideas: j.study.Needed(), Merit: j.merit()}
	return c, c.Proven && c.Par == j.study.Par.Time && j.levels().miss(int(c.Level)) == 0 && puzzles.Tappable(c.Solution) && j.actions.miss(len(c.Solution)) == 0
}

// looks wants a map that is easy to read, fills its frame, and does not force the first move.
func (j *judge) looks() int {
	const mostOnAFloor = 4
	flaws, columns := 0, span{j.width, 0}
	var busy [plotFloors]int
	for _, c := range j.things {
		columns = span{min(columns.least, c.Pos), max(columns.most, c.Pos)}
		busy[c.Floor]++
		here := *j.plot.at(c)
		if busy[c.Floor] > mostOnAFloor || c.Pos > 0 && j.plot[c.Floor][c.Pos-1] == here || isPickup(here) && j.hemmedIn(c) {
			flaws++
		}
	}
	for _, n := range busy[:j.usedFloors] {
		flaws += max(0, 1-n)
	}
	flaws += max(0, 1-j.plot.countOn(0, '^', byte(engine.Portal)))
	return 2 * (flaws + max(0, columns.least-1) + max(0, j.width-2-columns.most))
}

func isPickup(character byte) bool {
	return character == byte(engine.Key) || character == byte(engine.Coin)
}

// hemmedIn reports whether the exit is beside a pickup, so that a player could not block beyond it, and would try to block on it.
func (j *judge) hemmedIn(c engine.Cell) bool {
	return j.plot[c.Floor][c.Pos-1] == 'X' || j.plot[c.Floor][c.Pos+1] == 'X'
}

// parRoute wants a best route that is short, travels, keeps the player busy, and begins and ends as drawn.
func (j *judge) parRoute() int {
	if j.study.Par.Time == 0 {
		return hopeless
	}
	j.par = planOf(j.study)
	bought := j.par.bought
	flaws := 2*j.actions.miss(len(bought)) + (j.rounds.miss(j.study.Par.Rounds)+1)/2 +
		max(0, j.width/2-(j.par.reach.most-j.par.reach.least)) + max(0, j.par.longestWalk-j.longestWalk) + max(0, j.corridors()-1)
	flaws += 2*max(0, j.leastSurprises-j.par.surprises) + 2*max(0, j.par.stockBuilds-j.mostStockBuilds)
	flaws += 2 * max(0, j.leastForks-len(j.par.lures))
	if len(bought) == 0 || gambitOf(bought[0], 0) == j.opening || j.par.stockOpening && !j.stockOpening {
		flaws += 2
	}
	if len(bought) == 0 || gambitOf(bought[len(bought)-1], j.exitFloor) == j.ending {
		flaws += 2
	}
	for _, p := range bought {
		if isPickup(*j.plot.at(p.At)) {
			flaws++
		}
	}
	return flaws
}

// usesPieces wants par to ignore the decoy, to meet every other portal or pickup, and to take a key through a door.
func (j *judge) usesPieces() (flaws int) {
	for _, k := range j.kinds {
		met := j.meets(j.par.cells, k.glyph)
		if k.Pieces == j.decoy && met || k.Pieces != j.decoy && k.Pieces >= Portal && !met && !j.lenient {
			flaws += 3
		}
	}
	if j.decoy != Coins && !j.lenient && j.study.Carried() != 0 && j.study.Shows(ideas.LettingGo) {
		flaws++
	}
	if j.study.Carried().HasKey() && !j.opensDoor(j.study.Par) {
		flaws += 2
	}
	return flaws
}

func (j *judge) opensDoor(r walker.Route) bool {
	return slices.ContainsFunc(r.Steps, func(s walker.Step) bool { return *j.plot.at(s.To.Cell) == byte(engine.Door) })
}

// corridors counts the floors that par leaves by their only lift.
func (j *judge) corridors() (n int) {
	for i := range j.study.Par.Steps {
		step := &j.study.Par.Steps[i]
		if step.Rode && !step.Builds() && j.plot.countOn(step.From.Floor, '^', byte(engine.Chute), byte(engine.Portal)) == 1 {
			n++
		}
	}
	return n
}

func gambitOf(p walker.Purchase, floor int) gambit {
	switch {
	case p.Action == engine.Elevator:
		return buildsOne
	case p.At.Floor == floor:
		return blocksThere
	}
	return blocksElsewhere
}

func (j *judge) meets(cells []engine.Cell, glyph engine.Glyph) bool {
	return slices.ContainsFunc(cells, func(c engine.Cell) bool { return *j.plot.at(c) == byte(glyph) })
}

// shows wants par's route to have the theme's ideas, which is quick to see.
func (j *judge) shows() int {
	return j.lacks(func(idea ideas.Idea) int {
		if j.study.Shows(idea) {
			return 0
		}
		return 4
	})
}

// needs wants those ideas to save enough, and to be ones that the spec allows.
func (j *judge) needs() int {
	flaws := j.lacks(func(idea ideas.Idea) int { return ideas.Margin - j.study.Gain(idea) })
	if flaws > 0 {
		return flaws + 1
	}
	needed := j.study.Needed()
	if !j.detours(needed) || j.shaves(ideas.SteppingOff) || j.shaves(ideas.Crossing) {
		return 1
	}
	if j.Level < crossingLevel && (slices.Contains(needed, ideas.Crossing) || slices.Contains(needed, ideas.TwiceOver)) {
		return 1
	}
	if len(needed) < j.leastIdeas || j.Allows != nil && !j.Allows(needed) {
		return 1
	}
	return 0
}

// shaves reports whether par uses an idea to save just a round or two.
func (j *judge) shaves(idea ideas.Idea) bool {
	return j.study.Shows(idea) && j.study.Gain(idea) < ideas.Margin
}

// detours reports whether par goes out of its way for what it picks up.
func (j *judge) detours(needed []ideas.Idea) bool {
	carried := j.study.Carried()
	if carried == 0 || j.lenient {
		return true
	}
	if carried.HasKey() && carried.Coins() > 0 && j.study.Without(engine.Key, engine.Door).Time > j.study.Par.Time-2 {
		return false
	}
	return j.leastIdeas == 1 && j.Pieces.Count() > 1 || slices.Contains(needed, ideas.WrongWay)
}

// mild reports whether an idea comes of itself or by a sum. Two of those feel like none.
func mild(idea ideas.Idea) bool {
	return idea == ideas.FreeTurn || idea == ideas.WrongWay || idea == ideas.LettingGo
}

// lacks adds up a shortfall for the lead, and for the most promising second idea if the theme wants one.
func (j *judge) lacks(shortfall func(ideas.Idea) int) int {
	if j.leastIdeas == 0 {
		return 0
	}
	second := 0
	if j.leastIdeas > 1 {
		second = hopeless
		for _, idea := range ideas.All() {
			if idea != j.lead && (!mild(idea) || !mild(j.lead)) && second > 0 {
				second = min(second, shortfall(idea))
			}
		}
	}
	return shortfall(j.lead) + second
}

// casualRoute wants a win for a player with no idea, not far over par. Where par needs no idea either, see [judge.plays].
func (j *judge) casualRoute() int {
	j.casual = j.study.Casual(j.casualMiss + 4)
	over := j.casual.Time - j.study.Par.Time
	switch {
	case j.casual.Time == 0:
		return 3
	case over > j.casualMiss, over < ideas.Margin && j.leastIdeas > 0:
		return 1
	}
	return 0
}

// misses wants the ideas and the near misses that make the level, one of them close, and no other way to par.
func (j *judge) misses() int {
	near, ties := j.study.Others()
	j.near, j.tempts = near, j.study.Met(j.casual)
	for _, r := range near {
		j.tempts = append(j.tempts, j.study.Met(r)...)
	}
	level := ideas.Level(len(j.study.Needed()), len(near))
	if j.Pieces == 0 {
		level = int(puzzles.Puzzle{Drive: j.study.Drive}.Solved().Level)
	}
	return len(ties) + max(0, j.leastForks-j.forks()) + max(0, j.NearMisses-len(near), min(j.closestMiss()-closeMiss, 1)) + j.levels().miss(level)
}

// purpose wants each floor and each kind of piece to serve par or a tempting route, and a decoy just if one was ordered.
func (j *judge) purpose() (flaws int) {
	top := func(c engine.Cell) bool { return c.Floor >= j.usedFloors-1 }
	if !slices.ContainsFunc(j.par.cells, top) && !slices.ContainsFunc(j.tempts, top) {
		flaws++
	}
	if j.Pieces&Coins != 0 && j.study.Greedy(j.casualMiss).Time == 0 {
		flaws++
	}
	if j.lenient {
		return flaws
	}
	for _, k := range j.kinds {
		// Walls and chutes also matter to par by being in its way.
		matters := j.meets(j.par.cells, k.glyph) || k.Pieces < Portal && j.study.Without(k.glyph).Time != j.study.Par.Time
		isDecoy := k.Pieces == j.decoy
		if matters == isDecoy || isDecoy && !j.meets(j.tempts, k.glyph) {
			flaws++
		}
	}
	if j.decoy == Key && !slices.ContainsFunc(j.near, j.opensDoor) {
		flaws++
	}
	return flaws
}

// plays has real clones follow par and the casual route, and wants the obvious rule well over par.
func (j *judge) plays() (flaws int) {
	d, par := j.study.Drive, j.study.Par
	if run := par.Run(d); run.Time() != par.Time || !puzzles.Tappable(run.Moves()) {
		flaws++
	}
	obvious := solver.Obvious(d)
	if obvious.Won() && obvious.Time() < par.Time+ideas.Margin {
		flaws += 2
	}
	casual := obvious
	if j.leastIdeas > 0 {
		casual = j.casual.Run(d)
	}
	if (span{ideas.Margin, j.casualMiss}).miss(casual.Time()-par.Time) > 0 || len(casual.Moves()) > j.clones-2 {
		flaws++
	}
	return flaws
}
