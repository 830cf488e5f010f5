package solver_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/solver"
)

func benchmark(b *testing.B, drives ...engine.Drive) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if d := drives[i%len(drives)]; !solver.Solve(d).Proven {
			b.Fatalf("unproven: %+v", d)
		}
	}
}

// sample returns seeded drives of one size and budget, with the exit on the top floor.
func sample(size engine.Drive, density int) []engine.Drive {
	random := rand.New(rand.NewPCG(1, 2))
	var drives []engine.Drive
	for len(drives) < 50 {
		if d := furnish(size, density, 0, random.IntN); d.Exit.Floor == d.Floors-1 {
			drives = append(drives, d)
		}
	}
	return drives
}

func BenchmarkClassic(b *testing.B) {
	for _, c := range classics {
		b.Run(c.name, func(b *testing.B) { benchmark(b, classic(b, c.name)) })
	}
}

func BenchmarkDaily(b *testing.B) {
	for _, clones := range []int{10, 40} {
		size := engine.Drive{Floors: 11, Width: 26, Rounds: 120, Clones: clones, Spares: 3}
		b.Run(fmt.Sprintf("clones=%d", clones), func(b *testing.B) { benchmark(b, sample(size, 10)...) })
	}
}

func BenchmarkLargest(b *testing.B) {
	for _, density := range []int{0, 3, 50, 95} {
		for _, clones := range []int{8, 16, 24, 32, engine.MaxClones} {
			size := engine.Drive{
				Floors: engine.MaxFloors, Width: engine.MaxWidth,
				Rounds: engine.MaxRounds, Clones: clones, Spares: engine.MaxSpares,
			}
			b.Run(fmt.Sprintf("elevators=%d%%/clones=%d", density, clones), func(b *testing.B) {
				benchmark(b, sample(size, density)...)
			})
		}
	}
}
