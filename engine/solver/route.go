package solver

import "clonedrive/engine"

// A route is the walker's cheapest way to the exit.
type route struct {
	rounds int          // no play wins sooner, if the search allowed loops
	moves  engine.Moves // nil if rounds is over the drive's limit
	loop   int          // the index in moves of a loop's blocker, or -1
}

// A walker reads a route out of a search, by taking at each choice the first
// way that costs what the search found.
type walker struct {
	*search
	route
	engine.Clone
	left budget
}

func (s *search) best() route {
	w := walker{search: s, Clone: engine.Clone{Cell: s.drive.Generator, Heading: engine.Right}, left: s.start}
	first := s.landing(0, s.start)
	w.route = route{rounds: int(first.cost(w.Pos, w.Heading) / round), loop: -1}
	if w.rounds > s.drive.Rounds {
		return w.route
	}
	for w.land(); w.Floor < s.drive.Exit.Floor; w.land() {
		w.cross()
		w.Floor++
	}
	return w.route
}

// land places the blockers, if any, with which the walker begins its floor.
func (w *walker) land() {
	l := w.landing(w.Floor, w.left)
	switch l.cost(w.Pos, w.Heading) {
	case l.straight.at(w.Pos, w.Heading):
		return
	case l.turnCost(w.Pos, w.Heading):
		w.block(w.Pos)
		w.Heading = -w.Heading
	default:
		w.block(w.Pos)
		w.block(w.Pos - int(w.Heading))
	}
	w.Pos += int(w.Heading)
}

// cross walks to the elevator by which the walker leaves its floor.
func (w *walker) cross() {
	l, built := w.layer(w.Floor, w.left), w.landing(w.Floor+1, w.left.build())
	for ; !w.elevators[w.Floor][w.Pos]; w.Pos += int(w.Heading) {
		switch l.at(w.Pos, w.Heading) {
		case round + l.at(w.Pos+int(w.Heading), w.Heading):
			continue
		case round + action + built.cost(w.Pos, w.Heading):
		default:
			w.loop = len(w.moves)
			w.block(2)
			w.Heading = engine.Left
		}
		w.moves = append(w.moves, engine.Move{Action: engine.Elevator, Placed: true, At: w.Cell})
		w.left = w.left.build()
		return
	}
}

func (w *walker) block(pos int) {
	w.moves = append(w.moves, engine.Move{Action: engine.Block, Placed: true, At: engine.Cell{Floor: w.Floor, Pos: pos}})
	w.left = w.left.block()
}
