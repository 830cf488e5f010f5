package engine

// A Terrain is a drive's map, with the blockers and elevators that have been made
// on it. It is the one copy of how a clone moves: games and searches all ask it.
// A copy of a Terrain can be changed on its own.
type Terrain struct {
	drive               *Drive
	pieces              *pieceGrid // pieces is nil if there are none.
	elevators, blockers cellSet
}

type pieceGrid struct {
	glyphs  [MaxFloors][MaxWidth]Glyph
	pickups [MaxFloors][MaxWidth]Load
	landing Cell
	coins   int
}

// NewTerrain returns the map of a valid drive, before any action.
func NewTerrain(d Drive) Terrain {
	t := Terrain{drive: &d}
	for _, c := range d.Elevators {
		t.elevators.add(c)
	}
	if len(d.Pieces) > 0 {
		t.pieces = new(pieceGrid)
	}
	for _, p := range d.Pieces {
		t.pieces.glyphs[p.At.Floor][p.At.Pos] = p.Glyph
		switch pickup := &t.pieces.pickups[p.At.Floor][p.At.Pos]; p.Glyph {
		case Landing:
			t.pieces.landing = p.At
		case Key:
			*pickup = 1
		case Coin:
			t.pieces.coins++
			*pickup = 1 << t.pieces.coins
		}
	}
	return t
}

// PieceOn returns the piece on any cell, or 0.
func (t *Terrain) PieceOn(c Cell) Glyph {
	if t.pieces == nil || uint(c.Floor) >= MaxFloors || uint(c.Pos) >= MaxWidth {
		return 0
	}
	return t.pieces.glyphs[c.Floor][c.Pos]
}

// Check says why no leader on a cell could block or build there, whatever the budget.
func (t *Terrain) Check(a Action, c Cell) Reason {
	switch {
	case c == t.drive.Exit:
		return AlreadyWon
	case t.blockers.has(c):
		return OnBlocker
	case a != Elevator:
		return ""
	case t.elevators.has(c):
		return OnElevator
	case c.Floor == t.drive.Floors-1:
		return OnTopFloor
	case t.pieces == nil:
		return ""
	}
	if here := t.PieceOn(c); here != 0 && here != Landing {
		return OnPiece
	}
	if above := t.PieceOn(Cell{c.Floor + 1, c.Pos}); above == Wall || above == Door {
		return BelowObstacle
	}
	return ""
}

// Set makes a blocker or an elevator on a cell or, if made is false, takes it away.
func (t *Terrain) Set(a Action, c Cell, made bool) {
	set := &t.blockers
	if a == Elevator {
		set = &t.elevators
	}
	set.add(c)
	if !made {
		set.remove(c)
	}
}

// Emit returns a clone as it leaves the generator, without its number.
func (t *Terrain) Emit() Clone {
	if t.blockers.has(t.drive.Generator) {
		return Clone{Cell: t.drive.Generator, Heading: Left}
	}
	return Clone{Cell: t.drive.Generator, Heading: Right}
}

// Lift returns where the lift on a cell leads, if there is one. A blocker on it switches it off.
func (t *Terrain) Lift(c Cell) (to Cell, ok bool) {
	if t.elevators.has(c) {
		return Cell{c.Floor + 1, c.Pos}, true
	}
	switch t.PieceOn(c) {
	case Chute:
		return Cell{c.Floor - 1, c.Pos}, true
	case Portal:
		return t.pieces.landing, true
	}
	return c, false
}

// Move returns c one round later, which may be past either end of its floor.
func (t *Terrain) Move(c Clone) Clone {
	t.move(&c, t.blockers.has(c.Cell))
	return c
}

func (t *Terrain) move(c *Clone, liftIsOff bool) {
	if to, lifts := t.Lift(c.Cell); lifts && !liftIsOff {
		c.Cell = to
		if t.blockers.has(to) {
			c.Heading = -c.Heading
		}
	} else if !t.bars(c.ahead(), c.Load) {
		c.Cell = c.ahead()
	} else {
		c.Heading = -c.Heading
		if !t.bars(c.ahead(), c.Load) {
			c.Cell = c.ahead()
		}
	}
	if t.pieces != nil && uint(c.Pos) < MaxWidth {
		c.Load |= t.pieces.pickups[c.Floor][c.Pos]
	}
}

// Bars reports whether a blocker or an obstacle is ahead of c.
func (t *Terrain) Bars(c Clone) bool { return t.bars(c.ahead(), c.Load) }

func (t *Terrain) bars(c Cell, l Load) bool {
	glyph := t.PieceOn(c)
	return glyph == Wall || glyph == Door && !l.HasKey() || t.blockers.has(c)
}

// Penalty is the time that a winner pays for the coins that its load lacks.
func (t *Terrain) Penalty(l Load) int {
	if t.pieces == nil {
		return 0
	}
	return CoinValue * (t.pieces.coins - l.Coins())
}
