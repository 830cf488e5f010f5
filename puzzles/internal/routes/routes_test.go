package routes_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"clonedrive/engine"
	"clonedrive/puzzles/internal/routes"
	"clonedrive/puzzles/internal/routetest"
)

// randomDrive is small and crowded, so that stacks, edges and short budgets all come up.
func randomDrive(random *rand.Rand) engine.Drive {
	d := engine.Drive{Floors: 1 + random.IntN(6), Width: 2 + random.IntN(7), Rounds: engine.MaxRounds, Clones: 1 + random.IntN(9), Spares: random.IntN(3)}
	for d.Generator == d.Exit {
		d.Generator = engine.Cell{Pos: random.IntN(d.Width)}
		d.Exit = engine.Cell{Floor: max(0, d.Floors-1-random.IntN(3)), Pos: random.IntN(d.Width)}
	}
	for floor := range d.Floors - 1 {
		for pos := range d.Width {
			if c := (engine.Cell{Floor: floor, Pos: pos}); c != d.Generator && c != d.Exit && random.IntN(3) == 0 {
				d.Elevators = append(d.Elevators, c)
			}
		}
	}
	return d
}

func TestChartAgreesWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var chart routes.Chart // shared, as the generator shares it
	winnable := 0
	for range 1500 {
		d := randomDrive(random)
		chart.Plot(d)
		census := routetest.Take(d)
		want := routes.Tally{Rounds: routes.Never}
		if par := census.Par(); par > 0 {
			want = routes.Tally{Rounds: par, Fastest: float64(census.Wins[par]), All: float64(census.Total())}
			winnable++
		}
		if got := chart.From(chart.Start()); got != want {
			t.Fatalf("%+v: got %+v, want %+v", d, got, want)
		}
		if route := chart.Fastest(nil); (len(route) > 0) != (want.All > 0) || len(route) > 0 && route[len(route)-1].Played != want.Rounds {
			t.Fatalf("%+v: got the route %+v, want one of %d rounds", d, route, want.Rounds)
		}
		if got := chart.Planner(d.Floors); got != want.Rounds {
			t.Fatalf("%+v: a planner who sees every floor takes %d rounds, want %d", d, got, want.Rounds)
		}
		if got := chart.Planner(1); got != routes.Never && census.Wins[got] == 0 || got == routes.Never && want.All > 0 {
			t.Fatalf("%+v: the planner takes %d rounds, and routes win in %v", d, got, census.Wins)
		}
		d.Rounds = 5 + random.IntN(30)
		checkLimit(t, &chart, d)
	}
	if winnable < 500 {
		t.Errorf("only %d drives could be won", winnable)
	}
}

func checkLimit(t *testing.T, chart *routes.Chart, d engine.Drive) {
	t.Helper()
	census, wins := routetest.Take(d), map[int]int64{}
	for win := range chart.Wins(d.Rounds) {
		wins[win.Played]++
	}
	if !maps.Equal(wins, census.Wins) {
		t.Fatalf("%+v: got the wins %v, want %v", d, wins, census.Wins)
	}
	idle := 0
	for _, c := range d.Elevators {
		if !census.Ridden[c] {
			idle++
		}
	}
	exact := d.Clones > d.Floors+d.Spares && d.Exit.Floor == d.Floors-1
	if got := chart.Idle(d.Rounds); got < idle || exact && got != idle {
		t.Fatalf("%+v: got %d idle elevators, want %d", d, got, idle)
	}
}
