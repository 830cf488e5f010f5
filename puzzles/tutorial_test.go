package puzzles

import (
	"fmt"
	"slices"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles/ideas"
)

// fastest searches every run whose actions allowed accepts, up to a number of
// them, and returns the least time of a win, or 0.
func fastest(g engine.Game, actions int, allowed func(engine.Game, engine.Action) bool) int {
	best := 0
	for ; !g.Over(); g = g.Step(engine.Wait) {
		for _, a := range []engine.Action{engine.Block, engine.Elevator} {
			if actions == 0 || g.Check(a) != "" || !allowed(g, a) {
				continue
			}
			if n := fastest(g.Step(a), actions-1, allowed); n > 0 && (best == 0 || n < best) {
				best = n
			}
		}
	}
	if g.Won() && (best == 0 || g.Time() < best) {
		best = g.Time()
	}
	return best
}

func leader(g engine.Game) engine.Clone {
	c, _ := g.Leader()
	return c
}

func TestEachLessonIsNeeded(t *testing.T) {
	const actions = 3
	winsWithout := func(p Puzzle, banned func(engine.Game, engine.Action) bool) int {
		return fastest(engine.Start(p.Drive), actions, func(g engine.Game, a engine.Action) bool { return !banned(g, a) })
	}
	without := func(p Puzzle, c engine.Cell) engine.Drive {
		p.Drive.Elevators = slices.DeleteFunc(slices.Clone(p.Drive.Elevators), func(e engine.Cell) bool { return e == c })
		return p.Drive
	}
	needsIdea := func(idea ideas.Idea) func(Puzzle) bool {
		return func(p Puzzle) bool { return slices.Contains(ideas.Of(p.Drive), idea) }
	}
	needs := []func(Puzzle) bool{
		func(p Puzzle) bool { return len(p.Solution) == 1 && !engine.Replay(p.Drive, nil).Won() },
		func(p Puzzle) bool { return solver.Solve(without(p, p.Drive.Elevators[0])).Par == 0 },
		func(p Puzzle) bool {
			arrival := engine.Cell{Floor: 1, Pos: p.Drive.Elevators[0].Pos}
			return winsWithout(p, func(g engine.Game, _ engine.Action) bool { return leader(g).Cell == arrival }) == 0
		},
		func(p Puzzle) bool {
			inTheWay := engine.Cell{Floor: 1, Pos: 4}
			return !solver.Obvious(p.Drive).Won() && solver.Obvious(without(p, inTheWay)).Won()
		},
		func(p Puzzle) bool { run := solver.Obvious(p.Drive); return run.Won() && len(run.Rounds) > p.Par },
		func(p Puzzle) bool {
			return winsWithout(p, func(g engine.Game, _ engine.Action) bool { return g.HasElevator(leader(g).Cell) }) == 0
		},
		func(p Puzzle) bool { p.Drive.Spares = 0; return solver.Solve(p.Drive).Par == 0 },
		func(p Puzzle) bool {
			return winsWithout(p, func(g engine.Game, a engine.Action) bool { return a == engine.Elevator && leader(g).Floor == 1 }) == 0
		},
		needsIdea(ideas.FreeTurn), needsIdea(ideas.GoingDown),
		func(p Puzzle) bool { p.Drive.Pieces = nil; return solver.Solve(p.Drive).Par == 0 },
		needsIdea(ideas.WrongWay),
		func(p Puzzle) bool { return needsIdea(ideas.LettingGo)(p) && ideas.NewStudy(p.Drive).Carried() != 0 },
		needsIdea(ideas.Crossing),
	}
	set := Tutorial()
	if len(set.Puzzles) != len(needs) {
		t.Fatalf("the tutorial has %d drives, want %d", len(set.Puzzles), len(needs))
	}
	for i, p := range set.Puzzles {
		t.Run(fmt.Sprint(i+1, p.Title), func(t *testing.T) {
			if got := winsWithout(p, func(engine.Game, engine.Action) bool { return false }); got != p.Par || !p.Proven {
				t.Errorf("a full search wins in %d; par is %d, proven %v", got, p.Par, p.Proven)
			}
			if !needs[i](p) {
				t.Errorf("the drive does not need its lesson %q", p.Lesson)
			}
			if p.Lesson == "" || p.Drive.Width > phoneWidth || p.Drive.Rounds < p.Par+2*engine.CloneInterval {
				t.Errorf("want a lesson, a phone's width and room for two spare moves; got %+v", p)
			}
		})
	}
}
