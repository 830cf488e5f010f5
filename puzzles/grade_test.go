package puzzles

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"clonedrive/engine"
	"clonedrive/puzzles/internal/routes"
)

// mapped solves a map whose rows, top floor first, are separated by spaces.
func mapped(t *testing.T, rows string, clones, spares int) Puzzle {
	t.Helper()
	text := fmt.Sprintf("[[puzzle]]\nclones = %d\nspare_elevators = %d\nmap = '''\n%s\n'''", clones, spares, strings.Join(strings.Fields(rows), "\n"))
	set, err := Read("", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return set.Puzzles[0].Solved()
}

const sunday = `
	...........X..............
	...........^......^....^..
	...............^.......^..
	...........^...........^.^
	.............^.^..........
	..^.......^......^........
	.....^......^.............
	.^.........^..............
	............^.^..^.^......
	^....^...........^..^.....
	...^...S.................^`

func TestLevels(t *testing.T) {
	const far = "...................^ "
	for _, c := range []struct {
		name, rows     string
		clones, spares int
		want           Level
	}{
		{"no way to win", "..X S..", 9, 0, 0},
		{"few routes", ".X.......... ..^.......^. ....^..S.^..", 9, 0, 1},
		{"many routes, but the obvious rule reaches par", ".X" + strings.Repeat(".", 18) + strings.Repeat(" "+strings.Repeat(".", 20), 5) + " .S" + strings.Repeat(".", 18), 20, 6, 1},
		{"many routes, but each floor shows its best", "X................... " + strings.Repeat(far, 5) + "S..................^", 20, 6, 2},
		{"one route, by the two-blocker trick", ".... ..^X S.^.", 3, 0, 2},
		{"many routes, and par is hidden", sunday, 11, 3, 7},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := mapped(t, c.rows, c.clones, c.spares)
			odds, _ := new(routes.Chart).Odds(p.Drive, p.Par)
			if p.Level != c.want || strings.HasPrefix(c.name, "many") != (odds > 1000) {
				t.Errorf("got level %d at odds of %.0f, want %d", p.Level, odds, c.want)
			}
		})
	}
}

func TestTightLimitsMakeNoPuzzleEasier(t *testing.T) {
	p := mapped(t, sunday, 11, 3)
	tight := p
	tight.Drive.Rounds, tight.Drive.Clones = p.Par, len(p.Solution)+1
	tight = tight.Solved()
	if tight.Par != p.Par || tight.Level != p.Level {
		t.Errorf("got par %d and level %d, want %d and %d", tight.Par, tight.Level, p.Par, p.Level)
	}
	tight.Drive.Rounds--
	if got := tight.Solved().Level; got != 0 {
		t.Errorf("a puzzle that can no longer be won keeps level %d", got)
	}
}

func TestRoutesPastCountingStillGrade(t *testing.T) {
	p := Puzzle{Drive: largest(rand.New(rand.NewPCG(1, 2)), 3, engine.MaxClones, engine.MaxSpares)}.Solved()
	var chart routes.Chart
	chart.Plot(p.Drive)
	if all := chart.From(chart.Start()).All; all < 1<<64 || p.Level < MinLevel || p.Level > MaxLevel {
		t.Errorf("got level %d from %g routes, want a level from more than 2^64", p.Level, all)
	}
}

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
