package generate

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// A plan is what happens along par's route.
type plan struct {
	cells        []engine.Cell // cells are those that the plan meets.
	bought       []walker.Purchase
	reach        span // reach spans the positions visited.
	rides        int
	longestWalk  int           // longestWalk is the most cells in a row with no ride, action or pickup.
	chain        int           // chain is the most rides that one action sets off.
	surprises    int           // surprises counts the actions that are no reflex.
	stockBuilds  int           // stockBuilds counts those beside the generator or under the exit, where players try a spare first.
	stockOpening bool          // An action is on the generator or beside it.
	lures        []engine.Cell // lures has the wrong branch of each fork.
}

func planOf(s *ideas.Study) plan {
	p, terrain := plan{cells: s.Met(s.Par), reach: span{s.Drive.Width, 0}}, engine.NewTerrain(s.Drive)
	if first := s.Par.Steps[0].From; first.Heading == engine.Left {
		p.buy(s.Drive, &terrain, walker.Purchase{Action: engine.Block, At: first.Cell}, terrain.Emit())
	}
	walk, chain := 0, 0
	entry, entered := terrain.Emit(), 0
	for i := range s.Par.Steps {
		step := &s.Par.Steps[i]
		p.reach = span{min(p.reach.least, step.To.Pos), max(p.reach.most, step.To.Pos)}
		if step.Rode || step.Blocks() || step.To.Load != step.From.Load {
			walk = 0
		}
		if step.Rode {
			p.fork(s.Drive, &terrain, entry, step.From.Cell, i-entered)
			entry, entered = engine.Clone{Cell: step.To.Cell, Heading: step.From.Heading, Load: step.To.Load}, i+1
		}
		switch {
		case !step.Rode:
			walk++
		case !step.Builds():
			p.rides++
			chain += min(len(p.bought), 1)
		}
		p.longestWalk, p.chain = max(p.longestWalk, walk), max(p.chain, chain)
		for _, purchase := range step.Bought() {
			p.buy(s.Drive, &terrain, purchase, step.From)
			chain = 0
		}
	}
	return p
}

// fork notes a lure on a floor that par leaves from a cell after a walk. That is another
// lift up, which takes no longer to reach, and lies straight ahead or nearer to the exit.
func (p *plan) fork(d engine.Drive, terrain *engine.Terrain, entry engine.Clone, leaves engine.Cell, walk int) {
	if _, lifts := terrain.Lift(entry.Cell); lifts || entry.Floor >= d.Exit.Floor {
		return
	}
	fromExit := func(c engine.Cell) int { return span{d.Exit.Pos, d.Exit.Pos}.miss(c.Pos) }
	for _, heading := range [...]engine.Direction{entry.Heading, -entry.Heading} {
		c := entry
		c.Heading = heading
		for steps := 0; steps <= walk && d.Contains(c.Cell) && c.Cell != leaves; steps++ {
			next := terrain.Move(c)
			if _, lifts := terrain.Lift(c.Cell); lifts {
				if next.Floor > c.Floor && (heading == entry.Heading || fromExit(c.Cell) < fromExit(leaves)) {
					p.lures = append(p.lures, c.Cell)
				}
				break
			}
			c = next
		}
	}
}

// buy notes a purchase for a clone. It is a reflex to turn from a laser, or towards the exit on its floor.
func (p *plan) buy(d engine.Drive, terrain *engine.Terrain, purchase walker.Purchase, c engine.Clone) {
	p.bought, c.Cell = append(p.bought, purchase), purchase.At
	_, stopsLift := terrain.Lift(c.Cell)
	besideGenerator := c.Floor == 0 && span{-1, 1}.miss(c.Pos-d.Generator.Pos) == 0
	p.stockOpening = p.stockOpening || besideGenerator
	switch builds := purchase.Action == engine.Elevator; {
	case builds && (besideGenerator || c.Cell == engine.Cell{Floor: d.Exit.Floor - 1, Pos: d.Exit.Pos}):
		p.stockBuilds++
	case builds, stopsLift, c.Floor != d.Exit.Floor && reachesLift(d, terrain, c):
		p.surprises++
	}
}

// reachesLift reports whether a clone that is left alone comes to a lift.
func reachesLift(d engine.Drive, terrain *engine.Terrain, c engine.Clone) bool {
	for i := 0; i < 2*d.Width && d.Contains(c.Cell); i++ {
		if _, lifts := terrain.Lift(c.Cell); lifts {
			return true
		}
		c = terrain.Move(c)
	}
	return false
}

// merit says how much players would like a flawless plot: few actions with large consequences that are
// no reflex, a hazard that turns out to be the road, forks, a tempting route that is nearly as good, and no clutter.
func (j *judge) merit() int {
	par := j.par
	merit := 4*min(par.chain, 4) + 4*min(par.surprises, 3) - 3*max(len(par.bought), 3) - 3*par.stockBuilds
	merit += par.rides - len(j.study.Par.Steps)/2 - max(j.closestMiss(), 2) - j.clutter()
	if j.meets(par.cells, engine.Chute) || slices.Contains(j.study.Needed(), ideas.GoingDown) {
		merit += 4
	}
	if par.stockOpening {
		merit -= 2
	}
	// Stopping a lift wears thin, so it is kept for the hardest drives.
	if j.study.Shows(ideas.SteppingOff) && j.Level < puzzles.MaxLevel {
		merit -= 4
	}
	return merit + 3*min(j.forks(), 2)
}

// forks counts the lures that a tempting route falls for.
func (j *judge) forks() (n int) {
	for _, c := range j.par.lures {
		if slices.Contains(j.tempts, c) {
			n++
		}
	}
	return n
}

// closestMiss is how much slower than par the best near miss is.
func (j *judge) closestMiss() int {
	closest := j.casualMiss
	for _, r := range j.near {
		closest = min(closest, r.Time-j.study.Par.Time)
	}
	return closest
}

// clutter weighs the things that neither par nor a tempting route meets. A piece draws the eye more than an elevator.
func (j *judge) clutter() (weight int) {
	for _, c := range j.things {
		switch character := *j.plot.at(c); {
		case character == 'S' || slices.Contains(j.par.cells, c) || slices.Contains(j.tempts, c):
		case character == '^':
			weight += 2
		default:
			weight += 4
		}
	}
	return weight
}
