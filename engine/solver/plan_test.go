package solver_test

import (
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/solver"
)

func drawn(t *testing.T, rows string, clones, spares int) engine.Drive {
	t.Helper()
	d := enginetest.Drawn(rows, clones, spares)
	if err := d.Validate(); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestPlans(t *testing.T) {
	for _, c := range []struct {
		name, rows          string
		clones, spares, par int
		plan                string
	}{
		{"waiting wins", "S..X", 1, 0, 4, "W"},
		{"the trick, where nothing else wins", ".... ..^X S.^.", 3, 0, 11, "B 1:2 B 1:1"},
		{"too few clones for the trick", ".... ..^X S.^.", 2, 0, 0, "W"},
		{"a tie goes to the plan with no trick", ".... X.^. ..^^ ^^.^ S.^^", 9, 0, 19, "B 1:2 B 2:1 B 3:2"},
		{"a tie goes to fewer actions", "....X ^^.^. ^.... ^...S", 9, 2, 18, "B 0:4 B 3:0"},
		{"off a stack at the edge", ".... ^..X ^... S...", 4, 1, 17, "E 0:1 B 1:1 B 2:0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := drawn(t, c.rows, c.clones, c.spares)
			if s := solve(t, d); s.Par != c.par || !s.Proven || s.Moves.String() != c.plan {
				t.Errorf("got %+v, want par %d proven by %s", s, c.par, c.plan)
			}
		})
	}
}

func TestObvious(t *testing.T) {
	for _, c := range []struct {
		name, rows    string
		spares, score int
		plan          string
	}{
		{"turns for the exit", "X.S.", 0, 6, "B 0:2"},
		{"takes the nearest elevator", "......X .^S..^.", 0, 14, "B 0:2 B 1:1"},
		{"takes the one ahead on a tie", "X.... ^.S.^", 0, 11, "B 1:4"},
		{"builds at once on a bare floor", "...X .S..", 1, 7, "E 0:1"},
		{"has nothing to build with", "...X .S..", 0, 0, "W"},
		{"never builds beside an elevator", ".X... .S..^", 1, 11, "B 1:4"},
		{"gets off a stack for the exit", "... X.^ S.^", 0, 9, "B 1:2"},
		{"rides past an exit ahead", ".... ..^X S.^.", 0, 0, "W"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run := solver.Obvious(drawn(t, c.rows, 9, c.spares))
			if run.Time() != c.score || run.Moves().String() != c.plan || len(run.Unused) > 0 {
				t.Errorf("got %v scoring %d, unused %v; want %s scoring %d", run.Moves(), run.Time(), run.Unused, c.plan, c.score)
			}
		})
	}
}
