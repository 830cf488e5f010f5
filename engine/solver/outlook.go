package solver

import (
	"slices"

	"clonedrive/engine"
)

// A storey is one floor of a game in progress, with its blockers and built
// elevators. It prices the way from each of its cells to the exit for a walker
// who may buy more of both anywhere. What lies below does not matter to that,
// so games share the storeys above the floor where they differ.
type storey struct {
	*fixtures
	above  *storey // above is nil on the exit's floor.
	floor  int
	layers map[purse]layer
}

type fixtures struct{ elevators, blockers [engine.MaxWidth]bool }

// A purse is a budget, and what it costs to spend a clone of it.
type purse struct {
	budget
	price cost
}

// ample is a number of clones that spending does not lessen.
const ample = engine.MaxClones

func (p purse) block() purse {
	if p.clones != ample {
		p.clones--
	}
	return p
}

func (p purse) build() purse {
	p.spares--
	return p.block()
}

// A tower is the storeys of a game, from floor 0 to the exit's.
type tower []*storey

func newTower(d engine.Drive) tower {
	t := make(tower, d.Exit.Floor+1)
	var above *storey
	for floor := range slices.Backward(t) {
		t[floor] = &storey{fixtures: new(fixtures), above: above, floor: floor}
		above = t[floor]
	}
	for _, c := range d.Elevators {
		if c.Floor < len(t) {
			t[c.Floor].elevators[c.Pos] = true
		}
	}
	return t
}

// after returns the tower as a round leaves it.
func (t tower) after(r engine.Round) tower {
	leader, _ := r.Game.Leader()
	if !r.Acted() || leader.Floor >= len(t) {
		return t
	}
	changed := *t[leader.Floor].fixtures
	if r.Action == engine.Block {
		changed.blockers[leader.Pos] = true
	} else {
		changed.elevators[leader.Pos] = true
	}
	next := slices.Clone(t)
	next[leader.Floor] = &storey{fixtures: &changed, above: t[leader.Floor].above, floor: leader.Floor}
	for floor := leader.Floor - 1; floor >= 0; floor-- {
		next[floor] = &storey{fixtures: t[floor].fixtures, above: next[floor+1], floor: floor}
	}
	return next
}

// An outlook fills the layers of storeys on demand.
type outlook struct {
	drive engine.Drive
	work  int // work roughly counts the cells and clones visited.
}

// from is the walker's cost from where the nth clone in line is, or will appear.
func (o *outlook) from(g engine.Game, t tower, walking []engine.Clone, n int, p purse) cost {
	if n < len(walking) {
		c := walking[n]
		if c.Floor >= len(t) {
			return never
		}
		return o.layer(t[c.Floor], p).at(c.Pos, c.Heading)
	}
	wait := (n-len(walking)+1)*engine.CloneInterval - g.Played()%engine.CloneInterval
	return cost(wait)*round + o.arrival(t[0], p).cost(o.drive.Generator.Pos, engine.Right)
}

// layer returns nil, which is never everywhere, for an overspent purse or no storey.
func (o *outlook) layer(s *storey, p purse) layer {
	if s == nil || p.clones < 0 || p.spares < 0 {
		return nil
	}
	rides := o.drive.Exit.Floor - s.floor
	p.spares = min(p.spares, rides, p.clones)
	if p.clones > rides+p.spares+2 { // So many are seldom all spent; counting them as endless only lowers costs.
		p.clones = ample
	}
	o.work += 8
	l, ok := s.layers[p]
	if !ok {
		if s.layers == nil {
			s.layers = map[purse]layer{}
		}
		l = slices.Repeat(layer{never}, 2*o.drive.Width)
		s.layers[p] = l // This comes before it is filled: with ample clones it is its own next layer.
		o.fill(s, p, l)
	}
	return l
}

func (o *outlook) fill(s *storey, p purse, l layer) {
	here := stride{s.fixtures, p.price, l, o.layer(s, p.block())}
	ridden, built := o.arrival(s.above, p), o.arrival(s.above, p.build())
	ownTurns := p.clones == ample || slices.Contains(s.blockers[:], true)
	// A turn leads into the other heading's costs, so sweep until they settle.
	for sweep, h := 0, engine.Left; ; sweep, h = sweep+1, -h {
		o.work += o.drive.Width
		changed := false
		for pos := farEnd(o.drive, h); 0 <= pos && pos < o.drive.Width; pos -= int(h) {
			var c cost
			switch {
			case s.above == nil && pos == o.drive.Exit.Pos:
				c = round
			case s.blockers[pos]:
				c = here.cost(pos, h)
			case s.elevators[pos]:
				c = round + ridden.cost(pos, h)
			default:
				c = min(here.cost(pos, h), round+p.price+built.cost(pos, h))
			}
			if i := slot(pos, h); c < l[i] {
				l[i], changed = c, true
			}
		}
		if sweep > 0 && (!changed || !ownTurns) {
			return
		}
	}
}

// A stride prices a round spent walking.
type stride struct {
	*fixtures
	price        cost
	same, bought layer // These are the layers after no new blocker, and after one.
}

func (s *stride) cost(pos int, h engine.Direction) cost {
	ahead := pos + int(h)
	switch {
	case uint(ahead) >= uint(len(s.same)/2):
		return never
	case s.blockers[ahead]:
		return round + s.turn(s.same, pos, h)
	}
	return round + min(s.same.at(ahead, h), s.price+s.turn(s.bought, pos, h))
}

// turn lets the walker stay on its cell as if a blocker stood behind it. That
// is free, as it may be one that it has paid for already.
func (s *stride) turn(l layer, pos int, h engine.Direction) cost {
	behind := pos - int(h)
	switch {
	case uint(behind) >= uint(len(l)/2):
		return never
	case s.blockers[behind]:
		return l.at(pos, -h)
	}
	return min(l.at(behind, -h), l.at(pos, -h))
}

// An arrival prices coming onto a storey, from an elevator or the generator.
type arrival struct {
	straight layer
	turned   stride // turned applies after a new blocker on the cell of arrival.
}

func (o *outlook) arrival(s *storey, p purse) *arrival {
	if s == nil {
		return &arrival{}
	}
	return &arrival{o.layer(s, p), stride{s.fixtures, p.price, o.layer(s, p.block()), o.layer(s, p.block().block())}}
}

func (a *arrival) cost(pos int, h engine.Direction) cost {
	switch {
	case a.straight == nil:
		return never
	case a.turned.blockers[pos]:
		return a.straight.at(pos, -h)
	}
	return min(a.straight.at(pos, h), a.turned.price+a.turned.cost(pos, -h))
}
