package generate

import (
	"slices"
	"strings"

	"clonedrive/engine"
)

// A Draft is an author's drive, which may be unfinished or impossible to win.
type Draft struct {
	Map                    []string      // Map has a row of glyphs for each floor, the top one first.
	Clones, Spares, Rounds int           // Rounds is 0 to follow from par.
	Pinned                 []engine.Cell // These cells stay as they are, even if empty.
	Pieces                 Pieces        // Pieces are the kinds to add, if the map lacks them.
}

func (d Draft) plot() (p plot, err error) {
	floors := len(d.Map)
	if floors < MinSharpFloors || floors > MaxSharpFloors || len(d.Map[0]) < MinSharpWidth || len(d.Map[0]) > MaxSharpWidth {
		return p, ErrSharpSize
	}
	for i, row := range d.Map {
		if len(row) != len(d.Map[0]) || strings.Trim(row, ".SX^#vO+KD$") != "" {
			return p, ErrSharpMap
		}
		copy(p[floors-1-i][:], strings.ReplaceAll(row, ".", "\x00"))
	}
	if 2*len(p.things()) > floors*len(d.Map[0]) {
		return p, ErrSharpSize
	}
	return p, nil
}

// kinds lists those that a drawn map has any part of, and the chosen ones.
func (d Draft) kinds(drawn *plot) []kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		return d.Pieces&k.Pieces == 0 && drawn.count(append([]byte(k.singles), byte(k.varying))...) == 0
	})
}

// theme has only what the miner's edits go by. They keep every kind of piece, and may add one of each.
func (d Draft) theme(drawn *plot) *theme {
	t := &theme{floors: len(d.Map), width: len(d.Map[0]), clones: d.Clones, spares: d.Spares, exitFloor: len(d.Map) - 1}
	for _, c := range drawn.things() {
		if *drawn.at(c) == 'X' {
			t.exitFloor = c.Floor
		}
	}
	t.counts = map[byte]span{'^': {0, max(drawn.count('^')+2, 2*t.floors)}}
	for _, k := range d.kinds(drawn) {
		if has := drawn.count(byte(k.varying)); k.varying != 0 {
			t.counts[byte(k.varying)] = span{1, max(has, min(has+1, k.most))}
		}
	}
	return t
}

// lacks lists the characters without which a drawn map is no drive, or lacks a chosen piece.
func (d Draft) lacks(drawn *plot) []byte {
	needed := []byte("SX")
	for _, k := range d.kinds(drawn) {
		needed = append(needed, k.singles...)
		if k.varying != 0 {
			needed = append(needed, byte(k.varying))
		}
	}
	return slices.DeleteFunc(needed, func(character byte) bool { return drawn.count(character) > 0 })
}

func (d Draft) keepsPins(drawn, edited *plot) bool {
	return !slices.ContainsFunc(d.Pinned, func(c engine.Cell) bool {
		return (span{0, plotFloors - 1}).miss(c.Floor)+(span{0, plotWidth - 1}).miss(c.Pos) == 0 && *drawn.at(c) != *edited.at(c)
	})
}

// twins counts the things that stand beside their like, which makes a map hard to read.
func (p *plot) twins() (n int) {
	for _, c := range p.things() {
		if c.Pos > 0 && p[c.Floor][c.Pos-1] == *p.at(c) {
			n++
		}
	}
	return n
}
