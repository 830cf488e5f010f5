package board

import (
	"math/rand/v2"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/puzzles/daily"
)

func TestWhatATapDoes(t *testing.T) {
	const tower, bounce = ".....X....\n.^......^.\n..^..S..^.", "X.........\n.^..S..#.."
	for name, c := range map[string]struct {
		rows, plan string
		action     engine.Action
		floor, pos int
		from       int
		want       string
		why        engine.Reason
	}{
		"blocks on the route":                 {tower, "W", 'B', 0, 6, 0, "B 0:6", ""},
		"takes an act away, with either tool": {tower, "B 0:6", 'E', 0, 6, 0, "W", ""},
		"acts beyond the last act":            {tower, "B 0:7", 'E', 0, 5, 0, "B 0:7 2W E 0:5", ""},
		"keeps a later act that applies":      {tower, "B 0:6 B 2:1", 'E', 0, 4, 0, "B 0:6 E 0:4 B 2:1", ""},
		"drops one that does not":             {tower, "B 2:8", 'B', 0, 6, 0, "B 0:6", ""},
		"keeps the rest when one goes":        {tower, "B 0:6 E 0:4 B 2:1", 'B', 0, 4, 0, "B 0:6 B 2:1", ""},
		"means the first of two passes":       {bounce, "W", 'E', 0, 5, 0, "E 0:5", ""},
		"means the pass after a chosen round": {bounce, "W", 'E', 0, 5, 3, "3W E 0:5", ""},
		"does nothing off the route":          {tower, "W", 'B', 0, 0, 0, "W", engine.NeverReached},
		"builds on no elevator":               {tower, "W", 'E', 0, 8, 0, "W", engine.OnElevator},
	} {
		d := enginetest.Drawn(c.rows, 8, 1)
		moves, err := engine.ParseMoves(c.plan, d)
		if err != nil {
			t.Fatal(err)
		}
		run, why := Tap(engine.Replay(d, moves), c.action, engine.Cell{Floor: c.floor, Pos: c.pos}, c.from)
		if got := run.Moves().String(); got != c.want || why != c.why {
			t.Errorf("a tap %s: got %s, %q; want %s, %q", name, got, why, c.want, c.why)
		}
	}
}

func TestEveryLegalPlayCanBeTappedOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range min(daily.Last(), 300) {
		numbered, _ := daily.Shipped(n + 1)
		d := numbered.Puzzle.Drive
		want := engine.Play(d, func(engine.Game) engine.Action { return engine.Action("BEEWWWWW"[random.IntN(8)]) })
		run := engine.Replay(d, nil)
		for _, act := range Acts(want) {
			run, _ = Tap(run, act.Action, act.Leader.Cell, act.Round)
		}
		if got := run.Moves().String(); got != want.Moves().String() {
			t.Fatalf("%v: got %s, want %s", numbered.Number, got, want.Moves())
		}
	}
}

// A par of n acts then takes at most a tool and a cell for each, and Submit.
func TestEveryParOfTheCalendarTakesOneTapOnACellForEachAct(t *testing.T) {
	for n := range daily.Last() {
		numbered, _ := daily.Shipped(n + 1)
		p := numbered.Puzzle
		run := engine.Replay(p.Drive, nil)
		for _, move := range p.Solution {
			run, _ = Tap(run, move.Action, move.At, 0)
		}
		if run.Time() != p.Par {
			t.Errorf("%v: the taps of %s give %s", numbered.Number, p.Solution, run.Moves())
		}
	}
}
