package generate_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
)

var sharpenSeeds = flag.Int("seeds", 0, "sharpen every draft, and not only the first three, with so many seeds")

func noPause([]generate.Offer) error { return nil }

func loadDrafts(t *testing.T) []puzzles.Puzzle {
	t.Helper()
	data, err := os.ReadFile("testdata/drafts.toml")
	if err != nil {
		t.Fatal(err)
	}
	set, err := puzzles.Load(t.Context(), "drafts", data, puzzles.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set.Puzzles
}

// draftOf pins the exit, and the first piece.
func draftOf(d engine.Drive) generate.Draft {
	draft := generate.Draft{Map: d.Rows(), Clones: d.Clones, Spares: d.Spares, Pinned: []engine.Cell{d.Exit}}
	if len(d.Pieces) > 0 {
		draft.Pinned = append(draft.Pinned, d.Pieces[0].At)
	}
	return draft
}

func closestMiss(d engine.Drive) int {
	study := ideas.NewStudy(d)
	near, _ := study.Others()
	return study.ClosestMiss(near)
}

func faults(p puzzles.Puzzle) []string {
	return slices.DeleteFunc(p.Check(), func(w string) bool { return strings.Contains(w, "decoy") })
}

func wantKept(t *testing.T, draft generate.Draft, o generate.Offer) {
	t.Helper()
	rows := o.Drive.Rows()
	for _, c := range draft.Pinned {
		if row := len(rows) - 1 - c.Floor; rows[row][c.Pos] != draft.Map[row][c.Pos] {
			t.Errorf("the pin at %v is lost in %q", c, rows)
		}
	}
	again := puzzles.Puzzle{Drive: o.Drive}.Solved()
	if o.Drive.Validate() != nil || again.Par != o.Par || o.Par == 0 || len(faults(again)) > 0 || o.Drive.Clones != draft.Clones || o.Drive.Spares != draft.Spares {
		t.Errorf("%q has par %d and %q, or another budget", rows, again.Par, faults(again))
	}
}

func TestSharpenMendsDraftsAndKeepsTheirPins(t *testing.T) {
	t.Parallel()
	drafts := loadDrafts(t)
	if *sharpenSeeds == 0 {
		drafts = drafts[:3]
	}
	for _, p := range drafts {
		for seed := range uint64(max(*sharpenSeeds, 1)) {
			draft, began := draftOf(p.Drive), time.Now()
			offers, err := generate.Sharpen(draft, rand.New(rand.NewPCG(seed, 0)), noPause)
			if err != nil || *sharpenSeeds == 0 && len(offers) != generate.Offers {
				t.Fatalf("%s: got %d offers and %v", p.Title, len(offers), err)
			}
			had, closest := len(ideas.Of(p.Drive)), closestMiss(p.Drive)
			t.Logf("%s, with %d ideas, a miss by %d and %d faults: %d offers in %.1f s", p.Title, had, closest, len(faults(p)), len(offers), time.Since(began).Seconds())
			for _, o := range offers {
				wantKept(t, draft, o)
				needs, miss := len(ideas.Of(o.Drive)), closestMiss(o.Drive)
				t.Logf("  %d ideas, a miss by %d, %d decoys, %d cells changed: %q", needs, miss, len(o.Warnings), len(o.Changed), o.Drive.Rows())
				if needs < had || needs == had && miss >= closest {
					t.Errorf("%s: %q is no sharper", p.Title, o.Drive.Rows())
				}
			}
		}
	}
}

func TestSharpenFinishesAMapAndStartsFromNone(t *testing.T) {
	t.Parallel()
	empty := slices.Repeat([]string{"............"}, 5)
	begun := generate.Draft{Map: append([]string{".X.D........"}, empty[1:]...), Clones: 7, Spares: 1,
		Pinned: []engine.Cell{{Floor: 4, Pos: 1}, {Floor: 4, Pos: 2}, {Floor: 4, Pos: 3}}, Pieces: generate.Walls}
	for _, draft := range []generate.Draft{begun, {Map: empty, Clones: 7, Pieces: generate.Walls}} {
		offers, err := generate.Sharpen(draft, rand.New(rand.NewPCG(1, 2)), noPause)
		if err != nil || len(offers) != generate.Offers {
			t.Fatalf("%q: got %d offers and %v", draft.Map, len(offers), err)
		}
		for _, o := range offers {
			if draft.Pinned != nil {
				wantKept(t, draft, o)
			}
			if o.Drive.Find(engine.Wall) == nil || o.Par == 0 {
				t.Errorf("%q lacks a chosen piece, or a win", o.Drive.Rows())
			}
		}
	}
}

func TestSharpenStopsAndRefuses(t *testing.T) {
	t.Parallel()
	random, stop := rand.New(rand.NewPCG(1, 2)), errors.New("stop")
	draft := draftOf(loadDrafts(t)[1].Drive)
	offers, err := generate.Sharpen(draft, random, func(found []generate.Offer) error { return map[bool]error{true: stop}[len(found) > 0] })
	if len(offers) != 1 || !errors.Is(err, stop) {
		t.Errorf("stopped at the first offer: got %d and %v", len(offers), err)
	}
	for floor, row := range draft.Map {
		for pos := range row {
			draft.Pinned = append(draft.Pinned, engine.Cell{Floor: floor, Pos: pos})
		}
	}
	if offers, err := generate.Sharpen(draft, random, noPause); len(offers) > 0 || err != nil {
		t.Errorf("with every cell pinned: got %d offers and %v", len(offers), err)
	}
	for want, maps := range map[error][][]string{
		generate.ErrSharpSize: {nil, {"S..X...."}, {"X..", "S^."}, {"X#####", "S^^^^^"}},
		generate.ErrSharpMap:  {{"X.....", "S^."}, {"X..?..", "S^...."}, {"X...X.", "S^...."}, {"X.^...", "S^...."}},
	} {
		for _, rows := range maps {
			if _, err := generate.Sharpen(generate.Draft{Map: rows, Clones: 5}, random, noPause); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", rows, err, want)
			}
		}
	}
}
