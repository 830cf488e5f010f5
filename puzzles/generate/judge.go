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
	// plainMiss is the most time over par that a casual player's win may take.
	plainMiss = 24
	// temptingMiss is the most for a route with the key.
	temptingMiss = 12
)

// A judge counts the flaws of plots against one theme, as a critic does for sketches.
type judge struct {
	*theme
	plot   plot
	drafts ideas.Drafter
	study  *ideas.Study
	plain  walker.Route
	near   []walker.Route
	doubts int // flawless plots that were not confirmed
	puzzle puzzles.Puzzle
}

// weigh counts the flaws of p, but stops once they pass bound. If there are none, j.puzzle is the finished puzzle.
func (j *judge) weigh(p plot, bound int) int {
	j.plot, j.study, j.near = p, nil, nil
	if flaws := sum(bound-unproved, j.looks, j.parRoute, j.needs, j.door, j.casual); flaws > 0 {
		return flaws + unproved
	}
	if flaws := sum(bound, j.misses, j.matters); flaws > 0 {
		return min(flaws, unproved)
	}
	return j.confirm()
}

// route returns the cells of the best route on the last plot weighed.
func (j *judge) route() (cells []engine.Cell) {
	if j.study != nil {
		for _, step := range j.study.Par.Steps {
			cells = append(cells, step.To.Cell)
		}
	}
	return cells
}

// looks wants a map that is easy to read and fills its frame, with no floor that is there for nothing.
func (j *judge) looks() int {
	flaws, columns := 0, span{j.width, 0}
	var busy [plotFloors]int
	for _, c := range j.plot.find(0) {
		columns = span{min(columns.least, c.Pos), max(columns.most, c.Pos)}
		if busy[c.Floor]++; busy[c.Floor] > 4 || c.Pos > 0 && j.plot[c.Floor][c.Pos-1] == j.plot[c.Floor][c.Pos] {
			flaws++
		}
	}
	for _, n := range busy[:j.usedFloors()] {
		flaws += max(0, 1-n)
	}
	return 2 * (flaws + max(0, columns.least-1) + max(0, j.width-2-columns.most))
}

// parRoute wants a best route that travels, has work to do, shows the theme's ideas, and begins and ends as drawn.
func (j *judge) parRoute() int {
	d := j.drive(&j.plot)
	if d.Validate() != nil {
		return 2 * hopeless
	}
	j.study = j.drafts.Study(d)
	par := j.study.Par
	if par.Time == 0 {
		return hopeless
	}
	var bought []walker.Purchase
	reach, top := span{j.width, 0}, 0
	if first := par.Steps[0].From; first.Heading == engine.Left {
		bought = append(bought, walker.Purchase{Action: engine.Block, At: first.Cell})
	}
	for _, step := range par.Steps {
		bought = append(bought, step.Bought()...)
		reach, top = span{min(reach.least, step.To.Pos), max(reach.most, step.To.Pos)}, max(top, step.To.Floor)
	}
	flaws := 2*span{2 + int(j.level)/4, 6}.miss(len(bought)) + (span{j.leastPar, j.leastPar + 20}.miss(par.Rounds)+1)/2 +
		max(0, j.width/2-(reach.most-reach.least))
	flaws += 2 * max(0, j.usedFloors()-1-top)
	if len(bought) == 0 || gambitOf(bought[0], 0) == j.opening {
		flaws += 2
	}
	if len(bought) == 0 || gambitOf(bought[len(bought)-1], d.Exit.Floor) == j.ending {
		flaws += 2
	}
	if portal := d.Find(engine.Portal); portal != nil && !slices.Contains(j.route(), portal[0]) {
		flaws += 4
	}
	flaws += j.coins() + max(0, j.corridors()-1)
	for _, idea := range j.ideas {
		if !j.study.Shows(idea) {
			flaws += 8
		}
	}
	return flaws
}

// corridors counts the floors that par leaves by their only lift.
func (j *judge) corridors() (n int) {
	for _, step := range j.study.Par.Steps {
		lifts := 0
		for _, glyph := range j.plot[step.From.Floor] {
			if glyph == '^' || glyph == byte(engine.Chute) || glyph == byte(engine.Portal) {
				lifts++
			}
		}
		if step.Rode && !step.Builds() && lifts == 1 {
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

// needs wants each of the theme's ideas to save enough.
func (j *judge) needs() (flaws int) {
	for _, idea := range j.ideas {
		flaws += ideas.Margin - j.study.Gain(idea)
	}
	return flaws
}

// door wants par, or else a tempting route, to take the key through a door.
func (j *judge) door() int {
	opens := func(r walker.Route) bool {
		return slices.ContainsFunc(r.Steps, func(s walker.Step) bool { return *j.plot.at(s.To.Cell) == byte(engine.Door) })
	}
	if j.pieces&Key == 0 || opens(j.study.Par) {
		return 0
	}
	switch keyed := j.study.Carrying(engine.Key, temptingMiss); {
	case keyed.Time == 0:
		return 3
	case !opens(keyed):
		return 2
	}
	return 0
}

// casual wants a win with no trick and a clone to spare, and the obvious rule well over par.
func (j *judge) casual() (flaws int) {
	if j.plain = j.study.Plain(plainMiss); j.plain.Time == 0 {
		return 3
	}
	if run := j.plain.Run(j.study.Drive); !run.Won() || len(run.Moves()) > j.clones-2 {
		flaws++
	}
	if run := solver.Obvious(j.study.Drive); run.Won() && run.Time() < j.study.Par.Time+obviousMargin {
		flaws += 2
	}
	return flaws
}

// misses wants the ideas and the near misses that make the level, and few other ways to par.
func (j *judge) misses() int {
	if j.pieces == 0 {
		return span{int(j.level), int(j.level)}.miss(int(puzzles.Puzzle{Drive: j.study.Drive}.Solved().Level))
	}
	needed := j.study.Needed()
	near, ties := j.study.Others()
	j.near = near
	flaws := max(0, len(ties)-1) + max(0, j.leastMisses-len(near)) + span{int(j.level), int(j.level)}.miss(ideas.Level(len(needed), len(near)))
	for _, idea := range j.shuns {
		if slices.Contains(needed, idea) {
			flaws++
		}
	}
	return flaws
}

// matters wants par to change when any kind of piece is taken off; in a mix, walls and chutes
// may serve a near miss instead. Coins always change it, but must all be there for the taking.
func (j *judge) matters() (flaws int) {
	if j.pieces&Coins != 0 && j.study.Carrying(engine.Coin, plainMiss).Time == 0 {
		flaws++
	}
	for kind, glyphs := range map[Pieces][]engine.Glyph{
		Walls: {engine.Wall}, Chutes: {engine.Chute}, Portal: {engine.Portal, engine.Landing}, Key: {engine.Key, engine.Door},
	} {
		if j.pieces&kind == 0 {
			continue
		}
		decoy := j.pieces != kind && kind <= Chutes && j.study.Meets(glyphs[0], j.near)
		if !decoy && j.study.Without(glyphs...).Time == j.study.Par.Time {
			flaws++
		}
	}
	return flaws
}

// confirm sets the round limit, and has the solver, the grader and a full study agree with the draft.
func (j *judge) confirm() int {
	const step = 5
	d, par := j.study.Drive, j.study.Par.Time
	d.Rounds = (max(par, j.plain.Rounds, j.study.Carrying(engine.Coin, plainMiss).Rounds) + leastSlack + j.extraRounds + step - 1) / step * step
	if s := solver.Solve(d); s.Proven && s.Par == par {
		j.study = ideas.NewStudy(d)
		if j.puzzle = (puzzles.Puzzle{Drive: d}).Solved(); j.puzzle.Level == j.level && j.study.Par.Run(d).Time() == par &&
			sum(0, j.needs, j.misses, j.matters, j.coins, j.door, j.casual) == 0 {
			return 0
		}
	}
	j.doubts++
	return unproved
}

// coins wants par to take some, but not all.
func (j *judge) coins() int {
	if coins := len(j.study.Drive.Find(engine.Coin)); coins > 0 {
		return 2 * span{1, coins - 1}.miss(j.study.Carried().Coins())
	}
	return 0
}

// tidy takes off every wall, door and chute that a flawless plot can do without, down to the theme's least.
func (j *judge) tidy(p plot) puzzles.Puzzle {
	best := j.puzzle
	for _, glyph := range []engine.Glyph{engine.Wall, engine.Door, engine.Chute} {
		for _, c := range p.find(byte(glyph)) {
			bare := p
			if *bare.at(c) = 0; len(bare.find(byte(glyph))) >= j.counts[byte(glyph)].least && j.weigh(bare, 0) == 0 {
				p, best = bare, j.puzzle
			}
		}
	}
	return best
}
