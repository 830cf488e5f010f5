package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
)

func texts(findings []finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprint(f.Puzzle, " ", f.Refuses, " ", f.Text))
	}
	return strings.Join(lines, "\n")
}

func TestAReviewHasParItsRouteAndTheCheckersFindings(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	for _, c := range []struct {
		grid, summary, finding, plan string
		framed                       []string
	}{
		{".X..S...", "Par 7 · level 1 · ideas needed: 0", "false the obvious rule", "B 0:4", []string{}},
		{".S..X...", "Par 4 · level 1 · ideas needed: 0", "false it is won with no action", "", []string{}},
		{".X......\n....S...", "No way to win yet", "true there is no way to win", "", []string{}},
		{".X..S.O.", "Not a whole drive yet", "true the portal at 0:6 needs a landing", "", []string{"0:6"}},
	} {
		v := b.ask("review", request{Puzzle: keys{"clones": "5", "map": c.grid, "title": strings.Repeat("x", 99)}}).Review
		if v.Summary != c.summary || len(v.Findings) != 1 || !strings.Contains(texts(v.Findings), c.finding) || !slices.Equal(v.Framed, c.framed) {
			t.Errorf("%s: got %q, framing %v, with:\n%s", c.grid, v.Summary, v.Framed, texts(v.Findings))
		}
		if playable := len(c.framed) == 0; playable != (v.Board != nil) || playable && v.Board.Plan != c.plan {
			t.Errorf("%s: got the board %+v", c.grid, v.Board)
		}
	}
}

func TestAHalfMadeDriveHidesNoDateAndNoOtherFinding(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	d := draft{Set: keys{"start": "2031-04-26"}, Puzzles: []keys{{"clones": "5", "map": "SO."}, blank(), blank()}}
	if diff := cmp.Diff(&checkView{[]string{"2031-04-26", "2031-04-27", "2031-04-28"}, []finding{}}, b.ask("check", request{Draft: d}).Check); diff != "" {
		t.Error(diff)
	}
	d.Puzzles[2]["date"] = "2031-04-25"
	if got := texts(b.ask("check", request{Draft: d}).Check.Findings); got != "3 true its date, 2031-04-25, is before the event's start" {
		t.Errorf("got %q", got)
	}
	d = draft{Set: keys{"epilogue": "Fin"}, Puzzles: []keys{blank(), blank()}}
	if got := texts(b.ask("check", request{Draft: d}).Check.Findings); !strings.Contains(got, "0 false only an event") || !strings.Contains(got, "2 false it repeats puzzle 1") {
		t.Errorf("got %q", got)
	}
}

// BenchmarkStroke answers strokes on the calendar's drives: each as it is, and with one more elevator, as a draft has it.
func BenchmarkStroke(b *testing.B) {
	page := editing(b, plainSet)
	var strokes []keys
	for n := daily.Number(1); ; n++ {
		drive, shipped := daily.Shipped(n)
		if !shipped {
			break
		}
		d, err := decode(puzzles.Set{Puzzles: []puzzles.Puzzle{drive.Puzzle}}.TOML())
		must(b, err)
		whole, changed := d.Puzzles[0].drive(), d.Puzzles[0].drive()
		grid := whole["map"]
		at := drive.Puzzle.Drive.Width + int(n)*7919%(len(grid)-drive.Puzzle.Drive.Width)
		whole["rounds"], changed["rounds"], changed["map"] = "", "", grid[:at]+strings.Replace(grid[at:], ".", "^", 1)
		strokes = append(strokes, whole, changed)
	}
	var took []time.Duration
	for b.Loop() {
		began := time.Now()
		page.ask("review", request{Puzzle: strokes[len(took)%len(strokes)]})
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	for unit, part := range map[string]float64{"median-ms": 0.5, "p99-ms": 0.99, "slowest-ms": 1} {
		b.ReportMetric(took[int(part*float64(len(took)-1))].Seconds()*1000, unit)
	}
}
