// Package render shows a drive or a run to a person.
package render

import (
	"strconv"
	"strings"

	"clonedrive/engine"
)

// Map draws d with the glyphs of a set file, one column a cell, between its
// lasers. The ruler is read downwards, so the exit here is at 1:11:
//
//	1|...........X|
//	0|..S....^....|
//	  000000000011
//	  012345678901
//
// It is at most 4 columns wider than the drive, and has no final line end.
func Map(d engine.Drive) string { return newSheet(d).String() }

// Route draws a run on the map: < and > where its clone walked, B a blocker,
// E a built elevator, and * in place of the laser that ended it.
func Route(run engine.Run) string {
	s := newSheet(run.End.Drive())
	s.walk(run.Route())
	s.build(run.End)
	if lost := run.Loss.Clone; run.Loss.Cause == engine.Laser {
		*s.at(engine.Cell{Floor: lost.Floor, Pos: lost.Pos + int(lost.Heading)}) = '*'
	}
	return s.String()
}

// A sheet is a map being drawn on. Rows are top first and include both lasers.
type sheet struct {
	drive engine.Drive
	rows  [][]byte
}

func newSheet(d engine.Drive) sheet {
	s := sheet{d, make([][]byte, d.Floors)}
	for i, row := range d.Rows() {
		s.rows[i] = []byte("|" + row + "|")
	}
	return s
}

func (s sheet) at(c engine.Cell) *byte { return &s.rows[s.drive.Floors-1-c.Floor][c.Pos+1] }

// walk marks the empty cells of a route. The last pass over a cell shows.
func (s sheet) walk(route []engine.Clone) {
	for _, c := range route {
		if glyph := s.at(c.Cell); strings.IndexByte(".<>", *glyph) >= 0 {
			*glyph = '>'
			if c.Heading == engine.Left {
				*glyph = '<'
			}
		}
	}
}

// build marks what the player has made in g.
func (s sheet) build(g engine.Game) {
	for floor := range s.drive.Floors {
		for pos := range s.drive.Width {
			c := engine.Cell{Floor: floor, Pos: pos}
			if glyph := s.at(c); g.HasBlocker(c) {
				*glyph = 'B'
			} else if g.HasElevator(c) && *glyph != '^' {
				*glyph = 'E'
			}
		}
	}
}

func (s sheet) String() string {
	margin := len(strconv.Itoa(s.drive.Floors - 1))
	var text strings.Builder
	text.Grow((len(s.rows) + 2) * (margin + len(s.rows[0]) + 1))
	for i, row := range s.rows {
		floor := strconv.Itoa(s.drive.Floors - 1 - i)
		text.WriteString(strings.Repeat(" ", margin-len(floor)) + floor)
		text.Write(row)
		text.WriteByte('\n')
	}
	indent := strings.Repeat(" ", margin+1)
	if s.drive.Width > 10 {
		text.WriteString(indent + s.ruler(10) + "\n")
	}
	text.WriteString(indent + s.ruler(1))
	return text.String()
}

// ruler gives one decimal place of every position.
func (s sheet) ruler(place int) string {
	digits := make([]byte, s.drive.Width)
	for pos := range digits {
		digits[pos] = '0' + byte(pos/place%10)
	}
	return string(digits)
}
