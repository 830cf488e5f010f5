package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
)

func randomDrive(random *rand.Rand) engine.Drive {
	d := engine.Drive{Floors: 1 + random.IntN(4), Width: 4 + random.IntN(8), Clones: 1 + random.IntN(12), Spares: random.IntN(3), Rounds: 10 + random.IntN(60)}
	d.Generator, d.Exit = engine.Cell{Pos: 1 + random.IntN(d.Width-1)}, engine.Cell{Floor: d.Floors - 1}
	for floor := range d.Floors - 1 {
		if c := (engine.Cell{Floor: floor, Pos: random.IntN(d.Width)}); c != d.Generator {
			d.Elevators = append(d.Elevators, c)
		}
	}
	return d
}

func TestABoardHoldsAnyRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		d := randomDrive(random)
		run := engine.Play(d, func(engine.Game) engine.Action { return actions[max(random.IntN(14)-11, 0)] })
		b, ok := Open(d, Of(run).State())
		if got := b.Run(); !ok || !b.Game().Over() || got.Won() != run.Won() || len(got.Rounds) != len(run.Rounds) || !slices.Equal(got.Moves(), run.Moves()) {
			t.Fatalf("%+v: %s came back as %s", d, run.Actions(), got.Actions())
		}
	}
}

func TestDecisionsDoWhatTheySay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		d := randomDrive(random)
		if random.IntN(2) == 0 {
			d = enginetest.Scatter(d, random.IntN, "#", "v", "O+", "KD", "$")
		}
		for b, taps := New(d), 0; !b.Game().Over() && taps < 20; taps++ {
			next, want, forward := b.CarryOn(), Acts(b.Run()), true
			action := actions[random.IntN(len(actions))]
			if spots := b.Spots(action); action != engine.Wait && len(spots) > 0 {
				spot := spots[random.IntN(len(spots))]
				round := b.Game().Played() + spot.Waits + 1
				next, forward = b.Act(spot.Waits, action), spot.Waits >= 0
				want = append(slices.DeleteFunc(want, func(act Act) bool { return act.Round >= round }), Act{action, spot.Clone, round})
			}
			if got := Acts(next.Run()); !slices.Equal(got, want) {
				t.Fatalf("%+v: played %v, want %v", d, got, want)
			}
			if back := next.Undo(); forward && (back.State() != b.State() || next.Game().Played() <= b.Game().Played()) {
				t.Fatalf("%+v: from %q, a decision and its undoing give %q and %q", d, b.State(), next.State(), back.State())
			}
			b = next
		}
	}
}

func TestTheLeaderStopsOnlyAtAChoice(t *testing.T) {
	for _, c := range []struct{ why, rows, want string }{
		{"the other way has only a laser", "X..... ....^. S.^...", "2:4"},
		{"both ways lead on", "X..... ^...^. S.^...", "1:2"},
		{"a blocker on the lift would lead on", "X..... ^.^... S.^...", "1:2"},
		{"a block here fetches the key", "XD.S.K...", "0:6"},
		{"a wall has turned it towards the laser", "X..... ..S.#.", "0:2"},
		{"it has gone round a loop", "X..... #.S.#.", "0:2"},
	} {
		if leader, _ := New(enginetest.Drawn(c.rows, 8, 0)).CarryOn().Game().Leader(); leader.Cell.String() != c.want {
			t.Errorf("%s: stopped at %v, want %s", c.why, leader.Cell, c.want)
		}
	}
}

// Buttons in old messages hold states like this one.
func TestAStateKeepsItsMeaning(t *testing.T) {
	d := engine.Drive{Floors: 2, Width: 10, Clones: 5, Spares: 1, Rounds: 30, Generator: engine.Cell{Pos: 5}, Exit: engine.Cell{Floor: 1, Pos: 1}}
	if b, _ := Open(d, "AQ4G"); b.Run().Moves().String() != "B 0:5 E 0:3" {
		t.Errorf("got %v", b.Run().Moves())
	}
	for _, state := range []string{"!", "_w", "____fw"} {
		if _, ok := Open(d, state); ok {
			t.Errorf("%q was taken for a state", state)
		}
	}
}
