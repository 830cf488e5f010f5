package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"clonedrive/engine"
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
	for range 2000 {
		for b := New(randomDrive(random)); !b.Game().Over(); {
			next, want := b.CarryOn(), b.Run().Moves()
			action := actions[random.IntN(len(actions))]
			if spots := b.Ahead(action); action != engine.Wait && len(spots) > 0 {
				spot := spots[random.IntN(len(spots))]
				next, want = b.Do(spot.Waits, action), append(want, engine.Move{Action: action, Placed: true, At: spot.Cell})
			}
			waits := func(m engine.Move) bool { return !m.Placed }
			if got := slices.DeleteFunc(next.Run().Moves(), waits); !slices.Equal(got, slices.DeleteFunc(want, waits)) {
				t.Fatalf("%+v: played %v, want %v", b.drive, got, want)
			}
			if back := next.Undo(); back.State() != b.State() || next.Game().Played() <= b.Game().Played() {
				t.Fatalf("%+v: from %q, a decision and its undoing give %q and %q", b.drive, b.State(), next.State(), back.State())
			}
			b = next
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
