package solver_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"clonedrive/engine"
	"clonedrive/engine/solver"
)

func TestSlips(t *testing.T) {
	for _, c := range []struct {
		name, rows     string
		clones, spares int
		moves          string
		round          int // 0 for no slip
		played, better engine.Action
		cost           int
	}{
		{"a run at par", "X.S..", 3, 0, "B", 0, 0, 0, 0},
		{"another way to par", "....X S....", 3, 1, "E 0:3", 0, 0, 0, 0},
		{"a drive with no win", "X.S..", 1, 0, "W", 0, 0, 0, 0},
		{"a block on the next cell turns the follower as soon", "X.S..", 3, 0, "B 0:3", 0, 0, 0, 0},
		{"a block one cell late", "X.S..", 3, 0, "B 0:4", 2, 'W', 'B', 2},
		{"later waits cost more, but are not the first", "X.S....", 3, 0, "B 0:6", 2, 'W', 'B', 2},
		{"a build that did nothing", "X.S..", 3, 0, "W E", 2, 'E', 'B', 2},
		{"waiting is no slip while a build still serves", "...X.. S.....", 2, 1, "W", 4, 'W', 'E', 0},
		{"a follower rescues the run", "...X.. S.....", 3, 1, "B 0:4 E 0:3", 4, 'W', 'E', 3},
		{"a block in the way", "S...X", 5, 0, "B 0:2", 3, 'B', 'W', 0},
		{"the leader builds ahead for a follower's route", "...X .... S.^.", 3, 2, "E 1:2", 0, 0, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := drawn(t, c.rows, c.clones, c.spares)
			moves, err := engine.ParseMoves(c.moves, d)
			if err != nil {
				t.Fatal(err)
			}
			run := engine.Replay(d, moves)
			var want solver.Slip
			if c.round > 0 {
				want = solver.Slip{Round: c.round, Played: c.played, Better: c.better, Cost: c.cost, Proven: true}
				want.Leader, _ = run.Rounds[c.round-1].Game.Leader()
			}
			got, slipped := solver.Review(run)
			want.Par = got.Par
			if got != want || slipped != (c.round > 0) {
				t.Errorf("got %+v, %v; want %+v", got, slipped, want)
			}
		})
	}
}

// stray follows a par route for some rounds, and then plays at random, mostly waits.
func stray(d engine.Drive, pick func(n int) int) engine.Run {
	plan := engine.Replay(d, solver.Solve(d).Moves).Actions()
	faithful, calm := pick(len(plan)), 3+pick(12)
	return engine.Play(d, func(g engine.Game) engine.Action {
		if g.Played() < faithful {
			return engine.Action(plan[g.Played()])
		}
		return [...]engine.Action{engine.Block, engine.Elevator, engine.Wait}[min(pick(calm), 2)]
	})
}

func TestReviewAgreesWithExhaustiveSearch(t *testing.T) {
	t.Run("elevators", func(t *testing.T) { checkReviews(t, smallDrive) })
	t.Run("pieces", func(t *testing.T) { checkReviews(t, smallDriveWithPieces) })
}

func checkReviews(t *testing.T, draw func(pick func(int) int) engine.Drive) {
	rapid.Check(t, func(t *rapid.T) {
		pick := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).IntN
		d := draw(pick)
		for solver.Solve(d).Par < 6 {
			d = draw(pick)
		}
		par, run := solver.Solve(d).Par, stray(d, pick)
		slip, slipped := solver.Review(run)
		if slipped == (run.Time() == par) {
			t.Fatalf("got %+v, %v for %s on %+v, where par is %d", slip, slipped, run.Actions(), d, par)
		}
		if !slipped {
			return
		}
		// Par never comes back within reach, so it is enough to look on both sides of the slip.
		round := run.Rounds[slip.Round-1]
		want := solver.Slip{Round: slip.Round, Played: round.Action, Better: slip.Better, Par: slip.Par, Proven: true}
		want.Leader, _ = round.Game.Leader()
		better, played := leastTime(round.Game.Step(slip.Better)), leastTime(round.Game.Step(round.Action))
		want.Cost = max(played-par, 0)
		rest, _ := engine.ParseMoves(slip.Par, d)
		if best := engine.Replay(d, rest); best.Time() != par || !reflect.DeepEqual(best.Rounds[slip.Round-1].Game, round.Game) {
			t.Fatalf("%s is no par route that starts like %s on %+v", slip.Par, run.Actions(), d)
		}
		if slip != want || better != par || played == par || round.Game.Check(slip.Better) != "" {
			t.Fatalf("got %+v for %s on %+v; par is %d, Better leads to %d and Played to %d", slip, run.Actions(), d, par, better, played)
		}
	})
}
