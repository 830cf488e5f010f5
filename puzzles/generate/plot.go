package generate

import (
	"math/rand/v2"
	"slices"

	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
)

// The largest drive with pieces.
const plotFloors, plotWidth = 9, 22

// A plot is a map with pieces in the making, a glyph a cell and 0 for plain floor. It is a value, as a sketch is.
type plot [plotFloors][plotWidth]byte

func (p *plot) at(c engine.Cell) *byte { return &p[c.Floor][c.Pos] }

// find lists the cells that hold a glyph or, for 0, anything.
func (p *plot) find(glyph byte) (cells []engine.Cell) {
	for floor := range p {
		for pos, g := range p[floor] {
			if g != 0 && (g == glyph || glyph == 0) {
				cells = append(cells, engine.Cell{Floor: floor, Pos: pos})
			}
		}
	}
	return cells
}

// varying are the glyphs whose number an edit may change, each as often as it should.
const varying = "^^^#vD$"

func (t *theme) newPlot(random *rand.Rand) (p plot) {
	glyphs := []byte("SX")
	if t.pieces&Portal != 0 {
		glyphs = append(glyphs, byte(engine.Portal), byte(engine.Landing))
	}
	if t.pieces&Key != 0 {
		glyphs = append(glyphs, byte(engine.Key))
	}
	for _, glyph := range []byte(varying[2:]) {
		for range t.counts[glyph].draw(random) {
			glyphs = append(glyphs, glyph)
		}
	}
	if t.wants(ideas.Crossing) || t.wants(ideas.SteppingOff) {
		foot := engine.Cell{Floor: random.IntN(t.floors - 2), Pos: span{2, t.width - 3}.draw(random)}
		if t.pieces == 0 {
			foot.Floor = t.floors - 3
		}
		p[foot.Floor][foot.Pos], p[foot.Floor+1][foot.Pos] = '^', '^'
		glyphs = slices.Delete(glyphs, slices.Index(glyphs, '^'), slices.Index(glyphs, '^')+2)
	}
	for i, glyph := range glyphs {
		c := t.anywhere(random)
		if glyph == '^' {
			c.Floor = i % (t.floors - 1)
		}
		for !t.put(&p, glyph, c) {
			c = t.anywhere(random)
		}
	}
	return p
}

func (t *theme) anywhere(random *rand.Rand) engine.Cell {
	return engine.Cell{Floor: random.IntN(t.floors), Pos: random.IntN(t.width)}
}

// put reports false if the cell is taken, or no place for the glyph.
func (t *theme) put(p *plot, glyph byte, c engine.Cell) bool {
	floors, positions := span{0, t.floors - 1}, span{0, t.width - 1}
	switch glyph {
	case 'S':
		floors, positions = span{0, 0}, span{2, t.width - 3}
	case 'X':
		floors = span{t.floors - 1 - t.above, t.floors - 1 - t.above}
	case '^':
		floors.most--
	case byte(engine.Chute):
		floors.least++
	}
	if floors.miss(c.Floor)+positions.miss(c.Pos) > 0 || *p.at(c) != 0 {
		return false
	}
	*p.at(c) = glyph
	return true
}

// edit returns p with one thing moved, added or taken away. Things often go where they change the best route.
func (t *theme) edit(p plot, route []engine.Cell, random *rand.Rand) plot {
	things := p.find(0)
	for {
		edited, from := p, things[random.IntN(len(things))]
		glyph, to := *p.at(from), t.anywhere(random)
		switch lot := random.IntN(10); {
		case lot < 4:
			to = engine.Cell{Floor: from.Floor, Pos: from.Pos + span{-3, 3}.draw(random)}
		case lot < 7 && len(route) > 0:
			to = route[random.IntN(len(route))]
			to.Pos += span{-2, 2}.draw(random) / 2
		}
		allowed, varies := t.counts[glyph]
		switch lot := random.IntN(10); {
		case lot == 0 && varies && len(p.find(glyph)) > allowed.least:
			*edited.at(from) = 0
			return edited
		case lot == 1:
			if glyph = varying[random.IntN(len(varying))]; len(p.find(glyph)) >= t.counts[glyph].most {
				continue
			}
		default:
			*edited.at(from) = 0
		}
		if to != from && t.put(&edited, glyph, to) {
			return edited
		}
	}
}

// drive returns the map with a round limit that nothing runs into. It may be invalid.
func (t *theme) drive(p *plot) engine.Drive {
	d := engine.Drive{Floors: t.floors, Width: t.width, Rounds: 120, Clones: t.clones, Spares: t.spares}
	for _, c := range p.find(0) {
		switch glyph := *p.at(c); glyph {
		case 'S':
			d.Generator = c
		case 'X':
			d.Exit = c
		case '^':
			d.Elevators = append(d.Elevators, c)
		default:
			d.Pieces = append(d.Pieces, engine.Piece{Glyph: engine.Glyph(glyph), At: c})
		}
	}
	return d
}
