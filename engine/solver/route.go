package solver

import (
	"clonedrive/engine"
	"clonedrive/engine/gait"
)

// A routeReader reads a route out of a search, by taking at each choice the first
// way that costs what the search found.
type routeReader struct {
	*search
	engine.Clone
	left  budget
	moves engine.Moves
}

// route returns a round before which no play wins and, unless that is past
// the drive's limit, the walker's moves to win in it.
func (s *search) route() (bound int, plan engine.Moves) {
	w := routeReader{
		search: s,
		Clone:  engine.Clone{Cell: s.drive.Generator, Heading: engine.Right},
		left:   budget{s.drive.Clones - 1, s.drive.Spares},
	}
	first := s.landing(0, w.left)
	bound = first.cost(w.Pos, w.Heading).rounds()
	if bound > s.drive.Rounds {
		return bound, nil
	}
	for w.land(); w.Floor < s.drive.Exit.Floor; w.land() {
		w.cross()
		w.take(gait.Ride)
		w.Floor++
	}
	return bound, w.moves
}

// land places the blockers, if any, with which the walker begins its floor.
func (w *routeReader) land() {
	l := w.landing(w.Floor, w.left)
	switch l.cost(w.Pos, w.Heading) {
	case l.straight.at(w.Pos, w.Heading):
	case l.turnCost(w.Pos, w.Heading):
		w.take(gait.Turn)
	default:
		w.take(gait.Cross)
	}
}

// cross walks to the elevator by which the walker leaves its floor.
func (w *routeReader) cross() {
	l := w.layer(w.Floor, w.left)
	for ; !w.elevators[w.Floor][w.Pos]; w.take(gait.Walk) {
		if l.at(w.Pos, w.Heading) < round+l.at(gait.Walk.From(w.Pos, w.Heading)) {
			w.moves = append(w.moves, engine.Move{Action: engine.Elevator, Placed: true, At: w.Cell})
			w.left = w.left.build()
			return
		}
	}
}

func (w *routeReader) take(step *gait.Step) {
	for _, ahead := range step.Blockers {
		w.moves = append(w.moves, engine.Move{Action: engine.Block, Placed: true, At: engine.Cell{Floor: w.Floor, Pos: w.Pos + ahead*int(w.Heading)}})
		w.left = w.left.block()
	}
	w.Pos, w.Heading = step.From(w.Pos, w.Heading)
}
