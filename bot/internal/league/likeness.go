package league

import (
	"clonedrive/engine"
)

// An overlay lays one drive on another: shifted, or mirrored and shifted.
type overlay struct{ floor, pos, sign int }

// under returns the cell of the original that lies under c.
func (o overlay) under(c engine.Cell) engine.Cell {
	return engine.Cell{Floor: c.Floor - o.floor, Pos: o.sign * (c.Pos - o.pos)}
}

// NearCopy reports whether some part of d, shifted or mirrored, has at least
// three quarters of the original's marks (generator, exit, elevators, pieces), and those
// make up at least half of that part's. Playing such a drive says too much about the original.
func NearCopy(d, original engine.Drive) bool {
	ours, theirs := marks(d), marks(original)
	needed := (3*(len(original.Elevators)+len(original.Pieces)+2) + 3) / 4
	for _, sign := range []int{+1, -1} {
		// Every pair of like marks votes for the overlay that would lay one on the other.
		var votes [2 * engine.MaxFloors][3 * engine.MaxWidth]uint16
		for kind := range ours {
			for _, a := range ours[kind] {
				for _, b := range theirs[kind] {
					o := overlay{a.Floor - b.Floor, a.Pos - sign*b.Pos, sign}
					shared := &votes[o.floor+engine.MaxFloors][o.pos+engine.MaxWidth]
					*shared++
					if int(*shared) >= needed && 2*int(*shared) >= o.covered(ours, original) {
						return true
					}
				}
			}
		}
	}
	return false
}

// covered counts the marks that lie over the original.
func (o overlay) covered(marks [][]engine.Cell, original engine.Drive) int {
	n := 0
	for _, cells := range marks {
		for _, c := range cells {
			if original.Contains(o.under(c)) {
				n++
			}
		}
	}
	return n
}

// marks lists a drive's cells by what they hold.
func marks(d engine.Drive) [][]engine.Cell {
	marks := [][]engine.Cell{{d.Generator}, {d.Exit}, d.Elevators}
	for _, glyph := range []engine.Glyph{engine.Wall, engine.Chute, engine.Portal, engine.Landing, engine.Key, engine.Door, engine.Coin} {
		marks = append(marks, d.Find(glyph))
	}
	return marks
}

// IsLikeToday reports whether a drive is a near copy of the open day's.
func (g *Game) IsLikeToday(d engine.Drive) bool {
	return g.IsOpen() && NearCopy(d, g.today.Puzzle.Drive)
}
