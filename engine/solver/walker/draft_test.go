package walker_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/solver/walker"
)

// The map changes by swapping two cells at a time, so that the draft keeps most of what it knew.
func TestAnEditedDraftAgreesWithANewOneAndTheWalker(t *testing.T) {
	t.Parallel()
	const width = 9
	cells, random := []byte("..X...$.."+".^.v.+..K"+"#..^..D^."+".O^.$..^."+"^..S...^."), rand.New(rand.NewPCG(1, 2))
	var kept walker.Draft
	wins, agreed := 0, 0
	for range 1500 {
		a, b := random.IntN(len(cells)), random.IntN(len(cells))
		cells[a], cells[b] = cells[b], cells[a]
		var rows []string
		for i := 0; i < len(cells); i += width {
			rows = append(rows, string(cells[i:i+width]))
		}
		d := enginetest.Drawn(strings.Join(rows, " "), 5, 1)
		if d.Validate() != nil {
			cells[a], cells[b] = cells[b], cells[a]
			continue
		}
		var fresh walker.Draft
		kept.Reset(d)
		fresh.Reset(d)
		for _, q := range []walker.Query{{}, {Carry: 2, Time: 40}, {Ban: (*walker.Step).Builds}} {
			got, _ := kept.Best(q)
			if want, _ := fresh.Best(q); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q: an edited draft takes %d, and a new one %d", rows, got.Time, want.Time)
			}
			checkSteps(t, d, got)
			q.Effort = 10_000_000
			best, _ := walker.New(d).Best(q)
			if got.Time > 0 && (best.Time == 0 || got.Time < best.Time) {
				t.Fatalf("%q: the draft's %d beats the walker's %d", rows, got.Time, best.Time)
			}
			if best.Time > 0 {
				wins++
			}
			if best.Time > 0 && got.Time == best.Time {
				agreed++
			}
		}
	}
	if wins < 500 || agreed < wins*9/10 {
		t.Errorf("the draft found %d of the walker's %d best routes, want nine in ten of 500 or more", agreed, wins)
	}
}

// checkSteps has the engine move a clone along a route, among the route's purchases.
func checkSteps(t *testing.T, d engine.Drive, r walker.Route) {
	t.Helper()
	terrain := engine.NewTerrain(d)
	for i, step := range r.Steps {
		if i == 0 && step.From.Heading == engine.Left {
			terrain.Set(engine.Block, d.Generator, true)
		}
		for _, p := range step.Bought() {
			terrain.Set(p.Action, p.At, true)
		}
		if to := terrain.Move(step.From); to != step.To {
			t.Fatalf("%q: step %d leads from %v to %v, and not to %v", d.Rows(), i, step.From, to, step.To)
		}
	}
}
