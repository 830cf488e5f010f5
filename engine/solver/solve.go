// Package solver finds the par of a drive, and plays the obvious rule.
// docs/solver.md explains the method and why its bound holds.
package solver

import "clonedrive/engine"

// A Solution is the best win found on a drive.
type Solution struct {
	// Par is the time in which Moves win, which without coins is their rounds, or 0 if no win was found.
	Par int
	// Proven says that no play takes less time or, if Par is 0, that none wins.
	Proven bool
	// Moves are in place form. They are empty when waiting wins, or nothing does.
	Moves engine.Moves
}

// Solve finds the par of a valid drive, with a plan that it has replayed.
// Without pieces it prefers the fewest two-blocker tricks, then the fewest
// actions. With pieces its work has a cap, past which the result is not Proven.
// The same drive always gives the same Solution.
func Solve(d engine.Drive) Solution {
	if len(d.Pieces) > 0 {
		return solveWithPieces(d)
	}
	bound, plan := newSearch(d).route()
	if bound > d.Rounds {
		return Solution{Proven: true}
	}
	run := engine.Replay(d, plan)
	if !run.Won() {
		return Solution{}
	}
	return Solution{Par: len(run.Rounds), Proven: len(run.Rounds) == bound, Moves: run.Moves()}
}
