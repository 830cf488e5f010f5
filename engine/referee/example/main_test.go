package main

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"clonedrive/engine"
	"clonedrive/engine/referee"
	"clonedrive/engine/solver"
)

const asProgram = "play"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == asProgram {
		main()
		return
	}
	m.Run()
}

func randomDrive(random *rand.Rand) engine.Drive {
	for {
		d := engine.Drive{Floors: 1 + random.IntN(5), Width: 5 + random.IntN(6), Rounds: 60, Clones: 3 + random.IntN(10), Spares: random.IntN(3)}
		d.Generator.Pos, d.Exit = random.IntN(d.Width), engine.Cell{Floor: random.IntN(d.Floors), Pos: random.IntN(d.Width)}
		for floor := range d.Floors - 1 {
			for range random.IntN(4) {
				d.Elevators = append(d.Elevators, engine.Cell{Floor: floor, Pos: random.IntN(d.Width)})
			}
		}
		if d.Validate() == nil {
			return d
		}
	}
}

func TestPlaysAsTheObviousRule(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(4, 2))
	const drives = 120
	won := 0
	for range drives {
		d := randomDrive(random)
		got, err := referee.Play(t.Context(), d, []string{self, asProgram}, referee.Options{Timeout: time.Minute})
		want := solver.Obvious(d)
		if err != nil || got.Fault != "" || got.Won != want.Won() || got.Rounds != len(want.Rounds) || got.Moves.String() != want.Moves().String() {
			t.Fatalf("%+v:\ngot %+v, %v\nwant %v in %d rounds", d, got, err, want.Moves(), len(want.Rounds))
		}
		if got.Won {
			won++
		}
	}
	if won < drives/10 || won > drives*9/10 {
		t.Errorf("%d of %d drives were won; the sample should have many wins and many losses", won, drives)
	}
}
