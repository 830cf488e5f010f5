package engine

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// A Glyph is a kind of piece. Its value is its character on a map.
type Glyph byte

// The pieces. Chutes and portals are lifts, as elevators are.
const (
	Chute   Glyph = 'v' // A Chute leads one floor down.
	Portal  Glyph = 'O' // The Portal leads to the landing.
	Landing Glyph = '+' // The Landing is plain floor otherwise.
	Wall    Glyph = '#' // A Wall turns clones as a blocker ahead does.
	Door    Glyph = 'D' // A Door is a wall to a clone without the key.
	Key     Glyph = 'K'
	Coin    Glyph = '$'
)

// The limit on coins, and the time that each costs a winner who does not carry it.
const (
	MaxCoins  = 5
	CoinValue = 6
)

var glyphNames = map[Glyph]string{Chute: "chute", Portal: "portal", Landing: "landing", Wall: "wall", Door: "door", Key: "key", Coin: "coin"}

// String is the piece's name, or empty for a character that is none.
func (g Glyph) String() string { return glyphNames[g] }

// A Piece is something on a map other than the generator, the exit and the elevators.
type Piece struct {
	Glyph Glyph
	At    Cell
}

// Find lists the cells that hold a kind of piece.
func (d Drive) Find(g Glyph) (cells []Cell) {
	for _, p := range d.Pieces {
		if p.Glyph == g {
			cells = append(cells, p.At)
		}
	}
	return cells
}

// A Load is what a clone has picked up. Its lowest bit is the key, and the next are the coins, as the drive lists them.
type Load uint8

// HasKey reports whether doors are open to the clone.
func (l Load) HasKey() bool { return l&1 != 0 }

// Coins counts the coins.
func (l Load) Coins() int { return bits.OnesCount8(uint8(l >> 1)) }

// A CellError is a rule that the thing on one cell breaks.
type CellError struct {
	At   Cell
	text string
}

func (e *CellError) Error() string { return e.text }

func (d Drive) pieceProblems() (problems []error) {
	refuse := func(c Cell, format string, args ...any) {
		problems = append(problems, &CellError{c, fmt.Sprintf(format, args...)})
	}
	for _, r := range []struct {
		glyph, needs Glyph
		most         int
	}{{Portal, Landing, 1}, {Landing, Portal, 1}, {Key, Door, 1}, {Door, Key, len(d.Pieces)}, {Coin, Coin, MaxCoins}} {
		switch cells := d.Find(r.glyph); {
		case len(cells) > r.most:
			refuse(cells[r.most], "the %v at %v is one too many; a drive has at most %d", r.glyph, cells[r.most], r.most)
		case len(cells) > 0 && d.Find(r.needs) == nil:
			refuse(cells[0], "the %v at %v needs a %v; mark a cell with %c, or remove it", r.glyph, cells[0], r.needs, r.needs)
		}
	}
	lifts := map[Cell]Piece{} // These are keyed by where they lead; an elevator has no glyph.
	for _, c := range d.Elevators {
		lifts[Cell{c.Floor + 1, c.Pos}] = Piece{At: c}
	}
	for _, c := range d.Find(Chute) {
		lifts[Cell{c.Floor - 1, c.Pos}] = Piece{Chute, c}
		if c.Floor == 0 {
			refuse(c, "the chute at %v is on floor 0, where it leads nowhere; remove it or move it up", c)
		}
	}
	for _, p := range d.Pieces {
		if lift, ok := lifts[p.At]; ok && slices.Contains([]Glyph{Wall, Door}, p.Glyph) {
			refuse(lift.At, "the %s at %v leads into the %v at %v; move one of them", cmp.Or(lift.Glyph.String(), "elevator"), lift.At, p.Glyph, p.At)
		} else if p.Glyph.String() == "" {
			refuse(p.At, "%q at %v is no piece", rune(p.Glyph), p.At)
		}
	}
	return problems
}
