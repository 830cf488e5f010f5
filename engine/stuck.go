package engine

import "slices"

// Loops reports whether a run ran out of rounds with its leader going round and round.
func (r Run) Loops() bool {
	route := r.Route()
	last := len(route) - 1
	return r.Loss.Cause == OutOfRounds && slices.Contains(route[:last], route[last])
}

// ShutDoor returns the door that turned a lost run's clone away on its last floor, if one did.
func (r Run) ShutDoor() (Cell, bool) {
	route, bare := r.Route(), NewTerrain(r.End.Drive())
	last := route[len(route)-1]
	if r.Won() || last.Load.HasKey() {
		return Cell{}, false
	}
	for _, c := range slices.Backward(route) {
		if _, rides := bare.Lift(c.Cell); rides || c.Floor != last.Floor {
			break
		}
		if bare.PieceOn(c.ahead()) == Door {
			return c.ahead(), true
		}
	}
	return Cell{}, false
}
