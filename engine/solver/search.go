package solver

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/gait"
)

// A cost packs what a route is judged by, weightiest first, so that costs add
// and compare as numbers.
//
//	rounds(16) | two-blocker tricks(8) | actions(8)
type cost uint32

const (
	round cost = 1 << 16
	// action is the price of a blocker or a built elevator.
	action = engine.CloneInterval*round + 1
	trick  = 2*action + 1<<8
	// never exceeds every round limit, and leaves room to add any route to it.
	never cost = 1 << 30
)

func (c cost) rounds() int  { return int(c / round) }
func (c cost) actions() int { return int(uint8(c)) }

// A budget is what the walker may still spend. It needs no clone for itself.
type budget struct{ clones, spares int }

func (b budget) block() budget { return budget{b.clones - 1, b.spares} }
func (b budget) build() budget { return budget{b.clones - 1, b.spares - 1} }

// A layer belongs to one floor and one budget. For a walker on each position,
// with each heading, it holds the least cost of winning with no further turn
// on that floor.
type layer []cost

func slot(pos int, h engine.Direction) int { return 2*pos + int(h+1)>>1 }

// at is never for a position in a laser.
func (l layer) at(pos int, h engine.Direction) cost {
	if i := slot(pos, h); uint(i) < uint(len(l)) {
		return l[i]
	}
	return never
}

// A search finds the cheapest route of one walker who buys blockers and
// elevators as it goes. It fills each layer once, when it is first needed.
type search struct {
	drive     engine.Drive
	elevators [engine.MaxFloors][engine.MaxWidth]bool
	most      budget  // most is the largest that any layer has.
	costs     []cost  // costs holds the filled layers, end to end.
	ends      []int32 // ends has where each layer ends in costs, or 0 until it is filled.
}

func newSearch(d engine.Drive) *search {
	s := &search{drive: d}
	for _, c := range d.Elevators {
		s.elevators[c.Floor][c.Pos] = true
	}
	s.most = s.useful(0, budget{d.Clones - 1, d.Spares})
	s.ends = make([]int32, (d.Exit.Floor+1)*(s.most.spares+1)*(s.most.clones+1))
	return s
}

// useful cuts b to the most that a route can spend from the elevators of floor
// upwards, so that all ample budgets share one layer. Each ride takes at most
// a build below and two blockers above.
func (s *search) useful(floor int, b budget) budget {
	rides := s.drive.Exit.Floor - floor
	spares := min(b.spares, rides, b.clones)
	return budget{min(b.clones, 2*rides+spares), spares}
}

// layer returns nil, which is never everywhere, for an overspent budget.
func (s *search) layer(floor int, b budget) layer {
	if b.clones < 0 || b.spares < 0 {
		return nil
	}
	b = s.useful(floor, b)
	key := (floor*(s.most.spares+1)+b.spares)*(s.most.clones+1) + b.clones
	if s.ends[key] == 0 {
		if floor == s.drive.Exit.Floor {
			s.fillExitFloor()
		} else {
			s.fill(floor, b)
		}
		s.ends[key] = int32(len(s.costs))
	}
	end := int(s.ends[key])
	return s.costs[end-2*s.drive.Width : end]
}

// grow adds a layer to the end of s.costs. Earlier layers stay readable.
func (s *search) grow() layer {
	used, size := len(s.costs), 2*s.drive.Width
	if used+size > cap(s.costs) {
		s.costs = slices.Grow(s.costs, max(used, 8*size))
	}
	s.costs = s.costs[:used+size]
	return s.costs[used:]
}

// farEnd returns the last position of a walk that heads h.
func farEnd(d engine.Drive, h engine.Direction) int {
	if h == engine.Left {
		return 0
	}
	return d.Width - 1
}

func (s *search) fillExitFloor() {
	exit, l := s.drive.Exit, s.grow()
	for _, h := range [...]engine.Direction{engine.Left, engine.Right} {
		for pos := farEnd(s.drive, h); 0 <= pos && pos < s.drive.Width; pos -= int(h) {
			c := round + l.at(gait.Walk.From(pos, h))
			switch {
			case pos == exit.Pos:
				c = round // The win comes a round after the step onto the exit.
			case s.elevators[exit.Floor][pos]:
				c = never
			}
			l[slot(pos, h)] = c
		}
	}
}

func (s *search) fill(floor int, b budget) {
	ridden, built := s.landing(floor+1, b), s.landing(floor+1, b.build())
	l := s.grow()
	for _, h := range [...]engine.Direction{engine.Left, engine.Right} {
		for pos := farEnd(s.drive, h); 0 <= pos && pos < s.drive.Width; pos -= int(h) {
			var c cost
			if s.elevators[floor][pos] {
				c = round + ridden.cost(gait.Ride.From(pos, h))
			} else {
				c = round + min(l.at(gait.Walk.From(pos, h)), action+built.cost(gait.Ride.From(pos, h)))
			}
			l[slot(pos, h)] = c
		}
	}
}

// A landing prices the ways to begin a floor with one budget.
type landing struct {
	elevators *[engine.MaxWidth]bool
	// The floor's layers after no blocker, one and two.
	straight, turned, tricked layer
}

func (s *search) landing(floor int, b budget) landing {
	return landing{&s.elevators[floor], s.layer(floor, b), s.layer(floor, b.block()), s.layer(floor, b.block().block())}
}

// cost is the least cost of winning for a walker that arrives on pos heading h.
func (l *landing) cost(pos int, h engine.Direction) cost {
	c := min(l.straight.at(pos, h), l.turnCost(pos, h))
	if l.elevators[pos] {
		c = min(c, l.trickCost(pos, h))
	}
	return c
}

// turnCost is for a blocker on the cell of arrival.
func (l *landing) turnCost(pos int, h engine.Direction) cost {
	return action + round + l.turned.at(gait.Turn.From(pos, h))
}

// trickCost is for one more on the cell behind it, which must lie inside the drive.
func (l *landing) trickCost(pos int, h engine.Direction) cost {
	if uint(slot(gait.Turn.From(pos, h))) >= uint(len(l.tricked)) {
		return never
	}
	return trick + round + l.tricked.at(gait.Cross.From(pos, h))
}
