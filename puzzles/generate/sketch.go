package generate

import (
	"math/bits"
	"math/rand/v2"

	"clonedrive/engine"
)

// A row holds one floor's elevators, a bit a position.
type row uint32

func (r row) has(pos int) bool { return r>>pos&1 != 0 }
func (r row) count() int       { return bits.OnesCount32(uint32(r)) }

// nth returns the position of the nth elevator from the left, counting from 0.
func (r row) nth(n int) int {
	for range n {
		r &= r - 1
	}
	return bits.TrailingZeros32(uint32(r))
}

// distance is how far pos lies from the nearest elevator; on a bare floor, further than any drive is wide.
func (r row) distance(pos int) int {
	return min(bits.TrailingZeros32(uint32(r>>pos)), bits.LeadingZeros32(uint32(r<<(31-pos))))
}

// A sketch is a map in the making. It is a value, so an edit can be thrown away.
type sketch struct {
	rows            [engine.MaxFloors]row
	generator, exit engine.Cell
}

func newSketch(b brief, random *rand.Rand) sketch {
	s := sketch{
		generator: engine.Cell{Pos: span{2, b.width - 3}.draw(random)},
		exit:      engine.Cell{Floor: b.exitFloor, Pos: random.IntN(b.width)},
	}
	foot, pos := span{1, b.exitFloor - b.shaft}.draw(random), random.IntN(b.width)
	for floor := range b.floors {
		if foot <= floor && floor < foot+b.shaft && floor != b.bareFloor {
			s.rows[floor] = 1 << pos
		}
		allowed := b.elevatorsOn(floor)
		for want := min(span{2, 3}.draw(random), allowed.most); s.rows[floor].count() < want; {
			if c := (engine.Cell{Floor: floor, Pos: random.IntN(b.width)}); s.empty(c) {
				s.rows[floor] |= 1 << c.Pos
			}
		}
	}
	return s
}

func (s *sketch) empty(c engine.Cell) bool {
	return c != s.generator && c != s.exit && !s.rows[c.Floor].has(c.Pos)
}

// edit returns s with one thing moved, added or taken away.
func (s sketch) edit(b brief, random *rand.Rand) sketch {
	edited := s
	for edited == s {
		floor := random.IntN(b.exitFloor + 1)
		r, allowed := &edited.rows[floor], b.elevatorsOn(floor)
		switch lot := random.IntN(16); {
		case lot == 0:
			edited.generator = s.shift(s.generator, b.width, random)
		case lot == 1:
			edited.exit = s.shift(s.exit, b.width, random)
		case lot < 4 && r.count() > allowed.least:
			*r &^= 1 << r.nth(random.IntN(r.count()))
		case lot < 6 && r.count() < allowed.most:
			if c := (engine.Cell{Floor: floor, Pos: random.IntN(b.width)}); s.empty(c) {
				*r |= 1 << c.Pos
			}
		case *r != 0:
			from := engine.Cell{Floor: floor, Pos: r.nth(random.IntN(r.count()))}
			*r = *r&^(1<<from.Pos) | 1<<s.shift(from, b.width, random).Pos
		}
	}
	return edited
}

// shift returns an empty cell on the floor of c, as a rule a near one, or else c.
func (s *sketch) shift(c engine.Cell, width int, random *rand.Rand) engine.Cell {
	to := engine.Cell{Floor: c.Floor, Pos: c.Pos + span{-3, 3}.draw(random)}
	if random.IntN(3) == 0 {
		to.Pos = random.IntN(width)
	}
	if to.Pos < 0 || to.Pos >= width || !s.empty(to) {
		return c
	}
	return to
}

// drive returns the map with limits that nothing runs into. It reuses the memory of elevators.
func (s *sketch) drive(b brief, elevators []engine.Cell) engine.Drive {
	elevators = elevators[:0]
	for floor, r := range s.rows {
		for ; r != 0; r &= r - 1 {
			elevators = append(elevators, engine.Cell{Floor: floor, Pos: r.nth(0)})
		}
	}
	return engine.Drive{
		Floors: b.floors, Width: b.width, Rounds: engine.MaxRounds, Clones: engine.MaxClones, Spares: b.spare,
		Generator: s.generator, Exit: s.exit, Elevators: elevators,
	}
}
