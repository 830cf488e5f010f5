// Package sabotage holds the rules of a drive's second goal: to change a few cells so that its par is as slow as can be.
package sabotage

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/engine/solver/walker"
)

// MaxCells is how many may be changed.
const MaxCells = 5

// boundWork is the most to spend on the lower bound of a par that is not proven.
const boundWork = 14_000_000

// Check says why a cell of a drive can't be changed. It is nil for an elevator, and for plain floor on which one could be built.
func Check(d engine.Drive, c engine.Cell) *Mistake {
	terrain := engine.NewTerrain(d)
	switch {
	case !d.Contains(c):
		return &Mistake{Kind: Outside, Cell: c}
	case c == d.Generator || c == d.Exit || terrain.PieceOn(c) != 0:
		return &Mistake{Kind: Taken, Cell: c}
	}
	switch terrain.Check(engine.Elevator, c) {
	case engine.OnTopFloor:
		return &Mistake{Kind: OnTop, Cell: c}
	case engine.BelowObstacle:
		return &Mistake{Kind: BelowObstacle, Cell: c}
	}
	return nil
}

// Apply takes the elevator off each of some checked cells that has one, and puts one on each of the others.
func Apply(d engine.Drive, cells Cells) engine.Drive {
	elevators := slices.DeleteFunc(slices.Clone(d.Elevators), func(c engine.Cell) bool { return slices.Contains(cells, c) })
	for _, c := range cells {
		if !slices.Contains(d.Elevators, c) {
			elevators = append(elevators, c)
		}
	}
	d.Elevators, d.Rounds = elevators, engine.MaxRounds
	return d
}

// A Try is a changed drive, solved.
type Try struct {
	Cells Cells
	Drive engine.Drive
	// Solution has a Par of 0 if the try does not score: the drive can't be won or, if that is not Proven, no win was found.
	solver.Solution
	// Counted is the par that counts, which is its lower bound where it is not proven.
	Counted int
	Gain    int
}

// Score solves a drive with some checked cells changed, given its par as it was.
func Score(d engine.Drive, par int, cells Cells) Try {
	t := Try{Cells: cells, Drive: Apply(d, cells)}
	t.Solution = solver.Solve(t.Drive)
	if t.Par == 0 {
		return t
	}
	t.Counted = t.Par
	if !t.Proven {
		bound, _ := walker.New(t.Drive).Search(walker.Query{Effort: boundWork}, func(walker.Route) bool { return false })
		t.Counted = min(bound, t.Par)
	}
	t.Gain = max(t.Counted-par, 0)
	return t
}
