// Package engine holds the rules of Clonedrive and the notation for moves.
// It has no I/O, clock or randomness: a move on a [Game] yields a new Game.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The limits of a drive.
const (
	MaxFloors = 15
	MinWidth  = 2
	MaxWidth  = 100
	MaxRounds = 500
	MaxClones = 200
	MaxSpares = 15
)

// A Cell is one position on one floor. Both count from 0; floor 0 is the lowest.
type Cell struct{ Floor, Pos int }

// String writes the cell as players do, floor:position.
func (c Cell) String() string { return strconv.Itoa(c.Floor) + ":" + strconv.Itoa(c.Pos) }

// A Drive is a map and the budget for crossing it.
type Drive struct {
	Floors, Width   int
	Rounds          int // Rounds is the last round in which a win counts.
	Clones          int // Clones is how many the generator emits in all.
	Spares          int // Spares is how many elevators the player may build.
	Generator, Exit Cell
	Elevators       []Cell
	Pieces          []Piece
}

// Contains reports whether c lies inside the drive.
func (d Drive) Contains(c Cell) bool {
	return 0 <= c.Floor && c.Floor < d.Floors && 0 <= c.Pos && c.Pos < d.Width
}

// Validate reports every way in which d breaks the limits of the game, joined
// with [errors.Join]. Everything else that takes a Drive expects a valid one.
func (d Drive) Validate() error {
	var problems []error
	for _, l := range []struct {
		name           string
		n, least, most int
	}{
		{"floors", d.Floors, 1, MaxFloors},
		{"width", d.Width, MinWidth, MaxWidth},
		{"rounds", d.Rounds, 1, MaxRounds},
		{"clones", d.Clones, 1, MaxClones},
		{"spare elevators", d.Spares, 0, MaxSpares},
	} {
		if l.n < l.least || l.n > l.most {
			problems = append(problems, fmt.Errorf("%s must be from %d to %d, not %d", l.name, l.least, l.most, l.n))
		}
	}
	taken := map[Cell]string{}
	place := func(name string, c Cell) {
		if !d.Contains(c) {
			problems = append(problems, fmt.Errorf("%s at %v is outside the drive, which runs from 0:0 to %v", name, c, d.corner()))
		} else if other, ok := taken[c]; ok {
			problems = append(problems, fmt.Errorf("%s and %s share the cell %v; each needs its own", other, name, c))
		}
		taken[c] = name
	}
	place("the generator", d.Generator)
	place("the exit", d.Exit)
	if d.Generator.Floor != 0 {
		problems = append(problems, fmt.Errorf("the generator at %v must stand on floor 0, the lowest", d.Generator))
	}
	for _, c := range d.Elevators {
		place("an elevator", c)
		if c.Floor == d.Floors-1 {
			problems = append(problems, fmt.Errorf("the elevator at %v is on the top floor, where it leads nowhere; remove it or add a floor", c))
		}
	}
	for _, p := range d.Pieces {
		place("a "+cmp.Or(p.Glyph.String(), "piece"), p.At)
	}
	if len(d.Pieces) > 0 {
		problems = append(problems, d.pieceProblems()...)
	}
	return errors.Join(problems...)
}

func (d Drive) corner() Cell { return Cell{d.Floors - 1, d.Width - 1} }

// Rows draws the map as a set file holds it, top floor first: S the generator,
// X the exit, ^ an elevator, . an empty cell, and each piece's [Glyph].
func (d Drive) Rows() []string {
	cells := slices.Repeat([]byte{'.'}, d.Floors*d.Width)
	put := func(c Cell, glyph byte) { cells[(d.Floors-1-c.Floor)*d.Width+c.Pos] = glyph }
	for _, c := range d.Elevators {
		put(c, '^')
	}
	for _, p := range d.Pieces {
		put(p.At, byte(p.Glyph))
	}
	put(d.Generator, 'S')
	put(d.Exit, 'X')
	rows := make([]string, 0, d.Floors)
	for row := range slices.Chunk(cells, d.Width) {
		rows = append(rows, string(row))
	}
	return rows
}

// Place adds what a character of [Drive.Rows] stands for.
func (d *Drive) Place(character byte, c Cell) {
	switch character {
	case '.':
	case 'S':
		d.Generator = c
	case 'X':
		d.Exit = c
	case '^':
		d.Elevators = append(d.Elevators, c)
	default:
		d.Pieces = append(d.Pieces, Piece{Glyph(character), c})
	}
}

// MarshalText writes the drive in the classic format: what the original game
// sends a program, up to and including the line of the first round. Pieces,
// which that game lacks, follow it with a line each, such as "# 2 7".
func (d Drive) MarshalText() ([]byte, error) {
	text := fmt.Appendln(nil, d.Floors, d.Width, d.Rounds, d.Exit.Floor, d.Exit.Pos, d.Clones, d.Spares, len(d.Elevators))
	for _, c := range d.Elevators {
		text = fmt.Appendln(text, c.Floor, c.Pos)
	}
	text = fmt.Appendln(text, Clone{Cell: d.Generator, Heading: Right})
	for _, p := range d.Pieces {
		text = fmt.Appendf(text, "%c %d %d\n", p.Glyph, p.At.Floor, p.At.Pos)
	}
	return text, nil
}

// UnmarshalText reads one valid drive as [Drive.MarshalText] writes it.
// Files that people wrote are read by package puzzles, which explains mistakes.
func (d *Drive) UnmarshalText(text []byte) error {
	numbers, pieces, ok := strings.Cut(string(text), Right.String())
	var n []int
	for field := range strings.FieldsSeq(numbers) {
		v, err := strconv.Atoi(field)
		ok = ok && err == nil
		n = append(n, v)
	}
	const header = 8
	if !ok || len(n) < header+2 || len(n)%2 != 0 || n[header-1] != (len(n)-header-2)/2 {
		return errors.New("not a drive in the classic format")
	}
	read := Drive{Floors: n[0], Width: n[1], Rounds: n[2], Exit: Cell{n[3], n[4]}, Clones: n[5], Spares: n[6]}
	for n = n[header:]; len(n) > 2; n = n[2:] {
		read.Elevators = append(read.Elevators, Cell{n[0], n[1]})
	}
	read.Generator = Cell{n[0], n[1]}
	for line := range strings.Lines(strings.TrimSpace(pieces)) {
		var p Piece
		if _, err := fmt.Sscanf(line, "%c %d %d", &p.Glyph, &p.At.Floor, &p.At.Pos); err != nil {
			return errors.New("not a drive in the classic format")
		}
		read.Pieces = append(read.Pieces, p)
	}
	if err := read.Validate(); err != nil {
		return err
	}
	*d = read
	return nil
}
