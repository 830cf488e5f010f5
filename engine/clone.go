package engine

import "fmt"

// A Direction is the way that a clone heads; its value is one step's change of position.
type Direction int

// The two directions.
const (
	Left  Direction = -1
	Right Direction = 1
)

// String is LEFT or RIGHT, or NONE for the zero Direction.
func (d Direction) String() string {
	switch d {
	case Left:
		return "LEFT"
	case Right:
		return "RIGHT"
	}
	return "NONE"
}

// A Clone is a walking clone. The zero Clone stands for none.
type Clone struct {
	Cell
	Heading Direction
	Number  int // Number is 1 for the first out of the generator.
	Load    Load
}

// String is the line that the original game sends about a leader:
// "0 4 RIGHT", or "-1 -1 NONE" for the zero Clone.
func (c Clone) String() string {
	if c.Heading == 0 {
		return fmt.Sprint(-1, -1, c.Heading)
	}
	return fmt.Sprint(c.Floor, c.Pos, c.Heading)
}

func (c *Clone) ahead() Cell { return Cell{c.Floor, c.Pos + int(c.Heading)} }

// cellSet is a set of cells inside the largest drive.
type cellSet [MaxFloors][(MaxWidth + 63) / 64]uint64

func (s *cellSet) add(c Cell) { s[c.Floor][c.Pos/64] |= 1 << (c.Pos % 64) }

func (s *cellSet) remove(c Cell) { s[c.Floor][c.Pos/64] &^= 1 << (c.Pos % 64) }

func (s *cellSet) has(c Cell) bool {
	return uint(c.Floor) < MaxFloors && uint(c.Pos) < MaxWidth && s[c.Floor][uint(c.Pos)/64]&(1<<(uint(c.Pos)%64)) != 0
}
