// Package enginetest makes drives for tests, and lets a fuzz target fail on work that grows faster than its input.
package enginetest

import (
	"strings"

	"clonedrive/engine"
)

// Drawn reads the rows of a map, top first and parted by spaces. The drive has 60 rounds, and may be invalid.
func Drawn(rows string, clones, spares int) engine.Drive {
	floors := strings.Fields(rows)
	d := engine.Drive{Floors: len(floors), Width: len(floors[0]), Rounds: 60, Clones: clones, Spares: spares}
	for floor := range floors {
		for pos, character := range []byte(floors[d.Floors-1-floor]) {
			d.Place(character, engine.Cell{Floor: floor, Pos: pos})
		}
	}
	return d
}

// A Case is a drive in a file of expected results.
type Case struct {
	Map            []string
	Clones, Rounds int
	Spares         int `json:"spare_elevators"`
}

// Drive returns the case's drive.
func (c Case) Drive() engine.Drive {
	d := Drawn(strings.Join(c.Map, " "), c.Clones, c.Spares)
	d.Rounds = c.Rounds
	return d
}

// Scatter tries to put each group of glyphs, such as "O+", on cells that pick(n) chooses from 0 to n-1.
// It leaves out a group that would make the drive invalid.
func Scatter(d engine.Drive, pick func(n int) int, groups ...string) engine.Drive {
	for _, group := range groups {
		with := d
		for _, glyph := range group {
			with.Pieces = append(with.Pieces, engine.Piece{Glyph: engine.Glyph(glyph), At: engine.Cell{Floor: pick(d.Floors), Pos: pick(d.Width)}})
		}
		if with.Validate() == nil {
			d = with
		}
	}
	return d
}
