// Package routes counts and follows the routes that a player can tap out. On
// arriving on a floor, or at the generator, the leader goes straight on or is
// blocked so that the next clone turns round; it then walks to the first
// elevator, or builds one on the way. No route needs a house rule or the
// two-blocker trick. Round limits play no part unless one is passed in.
package routes

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/gait"
)

// Never is the rounds of a [Tally] with no route. Any route can be added to it.
const Never = 1 << 20

// A Tally sums up the routes from somewhere to the exit. Counts can pass 2^64,
// so they are floats. They are only ever added, which rounds alike everywhere.
type Tally struct {
	Rounds  int     // Rounds is what the fastest routes take, the winning round included.
	Fastest float64 // Fastest counts the routes that take Rounds.
	All     float64
}

func none() Tally { return Tally{Rounds: Never} }

func (t Tally) after(rounds int) Tally {
	t.Rounds = min(t.Rounds+rounds, Never)
	return t
}

func (t Tally) or(u Tally) Tally {
	t.All += u.All
	if u.Rounds < t.Rounds {
		t.Rounds, t.Fastest = u.Rounds, u.Fastest
	} else if u.Rounds == t.Rounds {
		t.Fastest += u.Fastest
	}
	return t
}

// A budget is what may still be spent, leaving out the clone that wins.
type budget struct{ clones, spares int }

func (b budget) turn() budget  { return budget{b.clones - 1, b.spares} }
func (b budget) build() budget { return budget{b.clones - 1, b.spares - 1} }

// A layer belongs to one floor and one budget. For each position and heading
// it tallies the routes that make no further turn on that floor.
type layer []Tally

func slot(pos int, h engine.Direction) int { return 2*pos + int(h+1)>>1 }

func (l layer) at(pos int, h engine.Direction) Tally {
	if i := slot(pos, h); uint(i) < uint(len(l)) {
		return l[i]
	}
	return none()
}

// A Chart tallies the routes of one drive, a layer at a time as they are
// needed. It is not safe for concurrent use.
type Chart struct {
	drive     engine.Drive
	elevators [engine.MaxFloors][engine.MaxWidth]bool
	most      budget  // most is the largest that any layer has.
	layers    []layer // layers is indexed by floor, spares and clones, and nil until filled.
	pool      []layer // pool has every layer allocated; the first used are in layers.
	used      int
}

// Plot points c at the valid drive d, and reuses its memory. The zero Chart is ready for it.
func (c *Chart) Plot(d engine.Drive) {
	c.drive, c.used = d, 0
	clear(c.elevators[:])
	for _, e := range d.Elevators {
		c.elevators[e.Floor][e.Pos] = true
	}
	c.most = c.useful(0, c.Start().left)
	n := (d.Exit.Floor + 1) * (c.most.spares + 1) * (c.most.clones + 1)
	c.layers = slices.Grow(c.layers[:0], n)[:n]
	clear(c.layers)
}

// From tallies the routes onwards from s. Its Rounds count from the start of the game.
func (c *Chart) From(s Stop) Tally {
	switch {
	case s.Won:
		return Tally{s.Played, 1, 1}
	case s.Floor > c.drive.Exit.Floor:
		return none()
	}
	l := c.landing(s.Floor, s.left)
	return l.at(s.Pos, s.Heading).after(s.Played)
}

// useful cuts b to the most that a route can spend from the elevators of floor
// upwards, a build and a turn for each ride, so that ample budgets share a layer.
func (c *Chart) useful(floor int, b budget) budget {
	rides := c.drive.Exit.Floor - floor
	spares := min(b.spares, rides, b.clones)
	return budget{min(b.clones, rides+spares), spares}
}

// layer returns nil, which has no route anywhere, for an overspent budget.
func (c *Chart) layer(floor int, b budget) layer {
	if b.clones < 0 || b.spares < 0 {
		return nil
	}
	b = c.useful(floor, b)
	key := (floor*(c.most.spares+1)+b.spares)*(c.most.clones+1) + b.clones
	if c.layers[key] == nil {
		c.layers[key] = c.sweep(floor, b)
	}
	return c.layers[key]
}

func (c *Chart) blankLayer() layer {
	if c.used == len(c.pool) {
		c.pool = append(c.pool, nil)
	}
	l, size := &c.pool[c.used], 2*c.drive.Width
	c.used++
	*l = slices.Grow((*l)[:0], size)[:size]
	return *l
}

// sweep fills a layer, working back from the far end of each heading's walk.
func (c *Chart) sweep(floor int, b budget) layer {
	var ridden, built landing
	exit := -1
	if floor == c.drive.Exit.Floor {
		exit = c.drive.Exit.Pos
	} else {
		ridden, built = c.landing(floor+1, b), c.landing(floor+1, b.build())
	}
	l, width := c.blankLayer(), c.drive.Width
	for i, h := range [...]engine.Direction{engine.Left, engine.Right} {
		t := none()
		for pos := i * (width - 1); 0 <= pos && pos < width; pos, _ = gait.Walk.From(pos, -h) {
			switch {
			case pos == exit:
				t = Tally{0, 1, 1}
			case c.elevators[floor][pos]:
				t = ridden.at(gait.Ride.From(pos, h))
			case built.straight != nil:
				t = t.or(built.at(gait.Ride.From(pos, h)).after(engine.CloneInterval))
			}
			t = t.after(1)
			l[slot(pos, h)] = t
		}
	}
	return l
}

// A landing holds the two ways to begin a floor with one budget.
type landing struct {
	straight, turned layer
	exit             int // exit is the exit's position on this floor, or -1.
}

func (c *Chart) landing(floor int, b budget) landing {
	l := landing{c.layer(floor, b), c.layer(floor, b.turn()), -1}
	if floor == c.drive.Exit.Floor {
		l.exit = c.drive.Exit.Pos
	}
	return l
}

func (l *landing) at(pos int, h engine.Direction) Tally {
	if pos == l.exit {
		return l.straight.at(pos, h)
	}
	return l.straight.at(pos, h).or(l.turned.at(gait.Turn.From(pos, h)).after(engine.CloneInterval + 1))
}
