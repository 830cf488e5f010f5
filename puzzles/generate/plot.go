package generate

import (
	"math/rand/v2"
	"slices"

	"clonedrive/engine"
)

// The largest plot.
const plotFloors, plotWidth = 9, 22

// A plot is a map in the making, a character a cell and 0 for plain floor. It is a value, so an edit can be thrown away.
type plot [plotFloors][plotWidth]byte

func (p *plot) at(c engine.Cell) *byte { return &p[c.Floor][c.Pos] }

// things lists the cells that hold anything, from floor 0 up.
func (p *plot) things() []engine.Cell {
	cells := make([]engine.Cell, 0, 24)
	for floor := range p {
		for pos, character := range &p[floor] {
			if character != 0 {
				cells = append(cells, engine.Cell{Floor: floor, Pos: pos})
			}
		}
	}
	return cells
}

func (p *plot) count(characters ...byte) (n int) {
	for floor := range p {
		n += p.countOn(floor, characters...)
	}
	return n
}

func (p *plot) countOn(floor int, characters ...byte) (n int) {
	for _, character := range &p[floor] {
		if character != 0 && slices.Contains(characters, character) {
			n++
		}
	}
	return n
}

// varying are the characters whose number an edit may change, each as often as it should.
const varying = "^^^#vD$"

// newPlot scatters the theme's things, with the elevators spread over the floors.
func (t *theme) newPlot(random *rand.Rand) (p plot) {
	characters := []byte("SX")
	for _, k := range t.kinds {
		characters = append(characters, k.singles...)
	}
	for _, character := range []byte(varying[2:]) {
		characters = append(characters, slices.Repeat([]byte{character}, t.counts[character].draw(random))...)
	}
	for i, character := range characters {
		c := t.anywhere(random)
		if character == '^' {
			c.Floor = i % (t.floors - 1)
		}
		for !t.put(&p, character, c) {
			c = t.anywhere(random)
		}
	}
	return p
}

func (t *theme) anywhere(random *rand.Rand) engine.Cell {
	return engine.Cell{Floor: random.IntN(t.floors), Pos: random.IntN(t.width)}
}

// put reports false if the cell is taken, or no place for the character. It keeps the map a valid one.
func (t *theme) put(p *plot, character byte, c engine.Cell) bool {
	floors, positions := span{0, t.floors - 1}, span{0, t.width - 1}
	switch character {
	case 'S':
		floors, positions = span{0, 0}, span{1, t.width - 3}
	case 'X':
		floors = span{t.exitFloor, t.exitFloor}
	case '^':
		floors.most--
	case byte(engine.Chute):
		floors.least++
	case byte(engine.Key), byte(engine.Coin), byte(engine.Door):
		positions = span{1, t.width - 2}
	}
	if floors.miss(c.Floor)+positions.miss(c.Pos) > 0 || *p.at(c) != 0 ||
		c.Floor > 0 && clash(p[c.Floor-1][c.Pos], character) || c.Floor+1 < t.floors && clash(character, p[c.Floor+1][c.Pos]) {
		return false
	}
	*p.at(c) = character
	return true
}

// clash reports whether, of two things above each other, a lift leads into an obstacle.
func clash(lower, upper byte) bool {
	bars := func(character byte) bool { return character == byte(engine.Wall) || character == byte(engine.Door) }
	return lower == '^' && bars(upper) || upper == byte(engine.Chute) && bars(lower)
}

// edit returns p with one thing moved, added or taken away. Things often go where they change the given route.
func (t *theme) edit(p plot, route []engine.Cell, random *rand.Rand) plot {
	things := p.things()
	for {
		edited, from := p, things[random.IntN(len(things))]
		character, to := *p.at(from), t.anywhere(random)
		switch lot := random.IntN(10); {
		case lot < 4:
			to = engine.Cell{Floor: from.Floor, Pos: from.Pos + span{-3, 3}.draw(random)}
		case lot < 7 && len(route) > 0:
			to = route[random.IntN(len(route))]
			to.Pos += span{-2, 2}.draw(random) / 2
		}
		switch lot := random.IntN(10); {
		case lot == 0 && t.canSpare(&p, character):
			*edited.at(from) = 0
			return edited
		case lot == 1:
			character = varying[random.IntN(len(varying))]
			if p.count(character) >= t.counts[character].most {
				continue
			}
		default:
			*edited.at(from) = 0
		}
		if to == from {
			continue
		}
		if t.put(&edited, character, to) {
			return edited
		}
	}
}

// canSpare reports whether a plot has more of a character than the theme asks for.
func (t *theme) canSpare(p *plot, character byte) bool {
	allowed, varies := t.counts[character]
	return varies && p.count(character) > allowed.least
}

// drive returns the map with a round limit that no route of interest runs into.
func (t *theme) drive(p *plot, things []engine.Cell) engine.Drive {
	d := engine.Drive{Floors: t.floors, Width: t.width, Rounds: 80, Clones: t.clones, Spares: t.spares, Elevators: make([]engine.Cell, 0, len(things))}
	for _, c := range things {
		d.Place(*p.at(c), c)
	}
	return d
}
