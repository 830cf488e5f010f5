package generate_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/internal/routetest"
)

var year = flag.Bool("year", false, "check 365 puzzles of each level, not a sample")

// TestPromises plays every route of each puzzle on the engine. With -v it
// prints the figures for the table in docs/generator.md.
func TestPromises(t *testing.T) {
	samples := []int{40, 30, 20, 10, 8, 8, 8}
	var odds [puzzles.MaxLevel][]int64
	t.Run("level", func(t *testing.T) {
		for i, count := range samples {
			if *year {
				count = 365
			}
			t.Run(fmt.Sprint(i+1), func(t *testing.T) {
				t.Parallel()
				odds[i] = checkLevel(t, puzzles.Level(i+1), count)
			})
		}
	})
	for i, harder := range odds[1:] {
		if easier := odds[i]; len(easier) > 0 && len(harder) > 0 && slices.Min(harder) <= slices.Max(easier) {
			t.Errorf("the odds reach %d at level %d, yet start from %d at the next", slices.Max(easier), i+1, slices.Min(harder))
		}
	}
}

// figures are measures by name, each with a value for every puzzle that has one.
type figures map[string][]int64

func (f figures) add(name string, n int) { f[name] = append(f[name], int64(n)) }

// checkLevel returns the grader's measure of each puzzle.
func checkLevel(t *testing.T, level puzzles.Level, count int) []int64 {
	set, err := generate.Set(t.Context(), generate.Options{Level: level, Count: count, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := puzzles.Load(t.Context(), "", set.TOML(), puzzles.Options{})
	if report := puzzles.Report(loaded, err); !strings.Contains(report, fmt.Sprintf(": %d puzzles, 0 warnings.", count)) {
		t.Fatal(report)
	}
	f, drawn := figures{}, map[string]bool{}
	for i, p := range set.Puzzles {
		if again := loaded.Puzzles[i]; p.Level != level || again.Level != level || again.Par != p.Par || again.Title != p.Title {
			t.Errorf("made %+v, and loaded %+v", p, again)
		}
		drawn[strings.Join(p.Drive.Rows(), "\n")] = true
		for _, fault := range slices.Concat(checkShape(p, f), checkPlan(p, f), checkRoutes(p, f)) {
			t.Errorf("%s:\n%s", fault, puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML())
		}
	}
	if len(drawn) != count {
		t.Errorf("%d puzzles have %d maps", count, len(drawn))
	}
	for _, name := range []string{"rounds over par", "clones over need"} {
		if n := commonest(f[name]); n > count/4+3 {
			t.Errorf("%d of %d puzzles have the same %s", n, count, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		v := slices.Sorted(slices.Values(f[name]))
		t.Logf("%-28s median %d, from %d to %d, in %d puzzles", name, v[len(v)/2], v[0], v[len(v)-1], len(v))
	}
	return f["odds"]
}

func commonest(values []int64) (most int) {
	times := map[int64]int{}
	for _, v := range values {
		times[v]++
		most = max(most, times[v])
	}
	return most
}

// broken lists the promises that do not hold.
func broken(promises map[string]bool) []string {
	maps.DeleteFunc(promises, func(_ string, kept bool) bool { return kept })
	return slices.Sorted(maps.Keys(promises))
}

func checkShape(p puzzles.Puzzle, f figures) []string {
	d := p.Drive
	f.add("width", d.Width)
	f.add("elevators", len(d.Elevators))
	f.add("spares", d.Spares)
	f.add("rounds over par", d.Rounds-p.Par)
	return broken(map[string]bool{
		"want a valid drive":                  d.Validate() == nil,
		"want a floor more for each level":    d.Floors == 4+int(p.Level),
		"want a width of at most 26":          d.Width <= 26,
		"want 1 to 3 spares from level 3 on":  d.Spares <= 3 && (d.Spares > 0) == (p.Level >= 3),
		"want a round limit of par+8 or more": d.Rounds >= p.Par+8,
		"want a title":                        p.Title != "",
	})
}

func checkPlan(p puzzles.Puzzle, f figures) []string {
	run, obvious := engine.Replay(p.Drive, p.Solution), solver.Obvious(p.Drive)
	f.add("par", p.Par)
	f.add("clones over need", p.Drive.Clones-1-len(p.Solution))
	if obvious.Won() {
		f.add("obvious rule over par", len(obvious.Rounds)-p.Par)
	}
	arrivals := map[int]engine.Cell{}
	for _, c := range slices.Backward(run.Route()) {
		arrivals[c.Floor] = c.Cell
	}
	untappable := slices.ContainsFunc(p.Solution, func(m engine.Move) bool {
		return !m.Placed || m.Action == engine.Block && m.At != arrivals[m.At.Floor]
	})
	return broken(map[string]bool{
		"want a proven par":                        p.Proven && solver.Solve(p.Drive).Par == p.Par,
		"want a plan that reaches par":             run.Won() && len(run.Rounds) == p.Par && len(run.Unused) == 0,
		"want a plan that blocks only on arrival":  !untappable,
		"want the obvious rule at par+4 or worse":  !obvious.Won() || len(obvious.Rounds) >= p.Par+4,
		"want the obvious rule to win levels 1, 2": obvious.Won() || p.Level > 2,
	})
}

func checkRoutes(p puzzles.Puzzle, f figures) []string {
	census, unlimited := routetest.Take(p.Drive), p.Drive
	unlimited.Rounds, unlimited.Clones = engine.MaxRounds, engine.MaxClones
	wins, atPar := int(census.Total()), int(census.Wins[p.Par])
	f.add("winning routes", wins)
	f.add("routes at par", atPar)
	f.add("winning routes to one at par", wins/cmp.Or(atPar, 1))
	f.add("round counts", len(census.Wins))
	f.add("odds", int(routetest.Take(unlimited).Total())/cmp.Or(atPar, 1))
	return broken(map[string]bool{
		"want par by one-clone routes": census.Par() == p.Par,
		"want 6 round counts or more":  len(census.Wins) >= 6,
		"want 10 counts from level 3":  len(census.Wins) >= 10 || p.Level < 3,
		"want 12 wins to each at par":  wins >= 12*atPar,
		"want at most 4 routes at par": atPar <= 4,
		"want every elevator in reach": !slices.ContainsFunc(p.Drive.Elevators, func(c engine.Cell) bool { return !census.Ridden[c] }),
	})
}
