package puzzles

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"clonedrive/engine"
)

// largest returns a drive of the greatest size, with elevators on about density in 100 cells.
func largest(random *rand.Rand, density, clones, spares int) engine.Drive {
	d := engine.Drive{Floors: engine.MaxFloors, Width: engine.MaxWidth, Rounds: engine.MaxRounds, Clones: clones, Spares: spares}
	d.Generator.Pos, d.Exit = random.IntN(d.Width), engine.Cell{Floor: d.Floors - 1, Pos: random.IntN(d.Width)}
	for floor := range d.Floors - 1 {
		for pos := range d.Width {
			if c := (engine.Cell{Floor: floor, Pos: pos}); c != d.Generator && random.IntN(100) < density {
				d.Elevators = append(d.Elevators, c)
			}
		}
	}
	return d
}

func BenchmarkGradeLargest(b *testing.B) {
	for _, density := range []int{0, 3, 10, 50} {
		for _, clones := range []int{12, 20, engine.MaxClones} {
			random := rand.New(rand.NewPCG(1, 2))
			var solved []Puzzle
			for range 50 {
				if p := (Puzzle{Drive: largest(random, density, clones, engine.MaxSpares)}).Solved(); p.Par > 0 {
					solved = append(solved, p)
				}
			}
			if len(solved) == 0 {
				continue
			}
			b.Run(fmt.Sprintf("elevators=%d%%/clones=%d", density, clones), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					grade(solved[i%len(solved)])
				}
			})
		}
	}
}
