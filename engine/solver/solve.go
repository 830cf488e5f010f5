// Package solver finds the par of a drive, and plays the obvious rule.
// docs/solver.md explains the method and why its bound holds.
package solver

import (
	"slices"

	"clonedrive/engine"
)

// A Solution is the best win found on a drive.
type Solution struct {
	// Par is the round in which Moves win, or 0 if no win was found.
	Par int
	// Proven says that no play wins sooner or, if Par is 0, that none wins.
	Proven bool
	// Moves are in place form. They are empty when waiting wins, or nothing does.
	Moves engine.Moves
}

// Solve finds the par of a valid drive, with a plan that it has replayed.
// Among plans that reach par it prefers the fewest two-blocker tricks, then
// the fewest actions. The same drive always gives the same Solution.
func Solve(d engine.Drive) Solution {
	bound := newSearch(d, d.Generator.Pos == 0).best()
	if bound.rounds > d.Rounds {
		return Solution{Proven: true}
	}
	var best Solution
	if bound.loop < 0 {
		best.try(d, bound.moves)
	} else {
		best = solveAroundLoop(d, bound)
	}
	best.Proven = best.Par == bound.rounds
	return best
}

// solveAroundLoop serves when the bound rests on a loop, which real clones
// cannot walk as cheaply. It takes the better of the best route without one,
// and the same loop widened until it holds every clone that the route needs.
func solveAroundLoop(d engine.Drive, bound route) Solution {
	var best Solution
	if plain := newSearch(d, false).best(); plain.rounds <= d.Rounds {
		best.try(d, plain.moves)
	}
	// The builder must take longer over the loop than its followers take to enter it.
	followers := len(bound.moves) - bound.loop - 1
	if turn := followers*engine.CloneInterval/2 + 2; turn < d.Width {
		moves := slices.Clone(bound.moves)
		moves[bound.loop].At.Pos = turn
		best.try(d, moves)
	}
	return best
}

// try replays moves, and keeps them if they win sooner than s does.
func (s *Solution) try(d engine.Drive, moves engine.Moves) {
	run := engine.Replay(d, moves)
	if run.Won() && (s.Par == 0 || len(run.Rounds) < s.Par) {
		s.Par, s.Moves = len(run.Rounds), run.Moves()
	}
}
