package solver_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/solver"
)

func TestKnownParsWithPieces(t *testing.T) {
	data, err := os.ReadFile("testdata/piece-pars.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for line := range strings.Lines(string(data)) {
		var c struct {
			enginetest.Case
			Par int
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		wantPar(t, c.Drive(), c.Par)
	}
}

func smallDriveWithPieces(pick func(n int) int) engine.Drive {
	for {
		d := engine.Drive{Floors: 4 - pick(4), Width: 7 - pick(5), Rounds: 28 - pick(16), Clones: 5 - pick(5), Spares: pick(3)}
		d = furnish(d, 5+pick(25), pick(60), pick)
		for range 1 + pick(7) {
			d = enginetest.Scatter(d, pick, [...]string{"#", "v", "O+", "KD", "D", "$", "$", "v"}[pick(8)])
		}
		if len(d.Pieces) > 0 {
			return d
		}
	}
}

func TestPiecesAgreeWithExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := smallDriveWithPieces(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).IntN)
		wantPar(t, d, exhaustive(d))
	})
}

// maze returns a drive of the largest size with many ways round.
func maze(seed uint64) engine.Drive {
	pick := rand.New(rand.NewPCG(seed, 3)).IntN
	d := engine.Drive{
		Floors: engine.MaxFloors - pick(3)*4, Width: engine.MaxWidth - pick(3)*35, Rounds: engine.MaxRounds,
		Clones: [...]int{6, 14, 40, engine.MaxClones}[pick(4)], Spares: [...]int{0, 2, 5, engine.MaxSpares}[pick(4)],
	}
	d = furnish(d, 1+pick(12), 20, pick)
	groups := slices.Concat(slices.Repeat([]string{"v", "v", "#"}, pick(30)), slices.Repeat([]string{"KD", "D", "O+", "$", "$"}, 3))
	return enginetest.Scatter(d, pick, groups...)
}

func TestPastItsCapTheSolverSaysSo(t *testing.T) {
	for seed := range uint64(60) {
		if d := maze(seed); !solve(t, d).Proven {
			return
		}
	}
	t.Error("every maze was proven, so none tries the cap")
}

// BenchmarkMazes reports the slowest solve and review, and the heap that they took from the system.
func BenchmarkMazes(b *testing.B) {
	for _, job := range []string{"solve", "review"} {
		b.Run(job, func(b *testing.B) {
			var slowest time.Duration
			proven, won := 0, 0
			for seed := uint64(0); b.Loop(); seed++ {
				d := maze(seed)
				began := time.Now()
				if job == "review" {
					solver.Review(engine.Replay(d, nil))
				} else if s := solver.Solve(d); s.Proven {
					proven++
				} else if s.Par > 0 {
					won++
				}
				slowest = max(slowest, time.Since(began))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(slowest.Seconds(), "s-slowest")
			b.ReportMetric(float64(memory.HeapSys)/1e6, "MB-heap")
			if job == "solve" {
				b.Log(proven, "proven, and", won, "won but unproven")
			}
		})
	}
}
