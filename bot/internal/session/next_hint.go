package session

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
)

// nextHint returns the start of a par route, as far as the first move that the player has not bought and that none
// of their runs has got right. If there is none it returns the whole route, since what they lack is to stop there.
// It is a job for the pool, and calls pass between its searches.
func (s stage) nextHint(board engine.Moves, pass func() error) (engine.Moves, error) {
	if _, err := s.hintOffer(board); err != nil {
		return nil, err
	}
	par, err := s.puzzle.ParRun()
	if err != nil {
		return nil, err
	}
	runs := []engine.Moves{s.bought(), board, s.parse(s.play.Moves), s.parse(s.play.Unsent)}
	for _, kept := range slices.Backward(s.play.Runs) {
		runs = append(runs, s.parse(kept))
	}
	// The hint follows the par route that one of the runs keeps to for the most moves.
	route, right := par.Moves(), 0
	for _, run := range runs {
		if placed(run) <= placed(route[:right]) {
			continue
		}
		if own, n := s.parRouteAlong(run, route); placed(own[:n]) > placed(route[:right]) {
			route, right = own, n
		}
		if err := pass(); err != nil {
			return nil, err
		}
	}
	// After a slip they may have played later moves right, or equals of those on the same floor.
	made := playedSteps(runs)
next:
	for right < len(route) {
		start, lacked := route[:right:right], firstStep(route[right:])
		move := lacked[len(lacked)-1]
		for _, step := range made {
			if m := step[len(step)-1]; m.Action != move.Action || m.At.Floor != move.At.Floor {
				continue
			}
			if own, n := s.parRouteAlong(append(start, step...), route); n == right+len(step) {
				route, right = own, n
				continue next
			}
			if err := pass(); err != nil {
				return nil, err
			}
		}
		return append(start, lacked...), nil
	}
	return route, nil
}

// parRouteAlong finds the par route that keeps to some moves for longest, and counts the moves that it keeps to.
// It prefers one that is known.
func (s stage) parRouteAlong(moves, known engine.Moves) (route engine.Moves, right int) {
	right = shared(known, moves)
	if right == len(moves) {
		return known, right
	}
	run := engine.Replay(s.puzzle.Drive, moves)
	own := run.Moves()
	if slip, slipped := solver.Review(run); slipped {
		own = s.puzzle.Replay(slip.Par).Moves()
	}
	if n := shared(own, moves); n > right && s.reachesPar(own) {
		return own, n
	}
	return known, right
}

// shared counts the moves with which two routes both begin, up to the last block or build among them.
func shared(a, b engine.Moves) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i].Placed {
			n = i + 1
		}
	}
	return n
}

// placed counts the blocks and builds of a route.
func placed(route engine.Moves) (n int) {
	for _, m := range route {
		if m.Placed {
			n++
		}
	}
	return n
}

// firstStep returns a route's first block or build, with the wait before it if it is meant for a later pass.
func firstStep(route engine.Moves) engine.Moves {
	return route[:slices.IndexFunc(route, func(m engine.Move) bool { return m.Placed })+1]
}

// playedSteps lists the steps of some routes, each once.
func playedSteps(routes []engine.Moves) (steps []engine.Moves) {
	for _, route := range routes {
		for step := firstStep(route); len(step) > 0; step = firstStep(route) {
			if !slices.ContainsFunc(steps, func(listed engine.Moves) bool { return slices.Equal(listed, step) }) {
				steps = append(steps, step)
			}
			route = route[len(step):]
		}
	}
	return steps
}
