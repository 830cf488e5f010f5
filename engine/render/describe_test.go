package render_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

var (
	budgetWords = regexp.MustCompile(`(?s)to (\d+) on the right.*You have (\w+) clones?, (\w+) spare elevators? and (\w+) rounds?`)
	floorWords  = regexp.MustCompile(`(?m)^Floor (\d+): (.*)\.$`)
	placeWords  = regexp.MustCompile(`(\d+)(?: through (\d+))?`)
	glyphs      = map[string]engine.Glyph{"wall": '#', "chute": 'v', "portal": 'O', "landing": '+', "key": 'K', "door": 'D', "coin": '$'}
)

// listen rebuilds a drive from nothing but its description.
func listen(description string) engine.Drive {
	number := func(word string) int {
		n, _ := strconv.Atoi(word) // "no" is 0
		return n
	}
	budget := budgetWords.FindStringSubmatch(description)
	d := engine.Drive{Width: number(budget[1]) + 1, Clones: number(budget[2]), Spares: number(budget[3]), Rounds: number(budget[4])}
	for _, floor := range floorWords.FindAllStringSubmatch(description, -1) {
		d.Floors++
		for part := range strings.SplitSeq(floor[2], "; ") {
			for _, places := range placeWords.FindAllStringSubmatch(part, -1) {
				c := engine.Cell{Floor: number(floor[1]), Pos: number(places[1])}
				switch thing, _, _ := strings.Cut(part, " at "); thing {
				case "generator":
					d.Generator = c
				case "exit":
					d.Exit = c
				default:
					glyph, piece := glyphs[strings.TrimSuffix(thing, "s")]
					for last := max(c.Pos, number(places[2])); c.Pos <= last; c.Pos++ {
						if piece {
							d.Pieces = append(d.Pieces, engine.Piece{Glyph: glyph, At: c})
						} else {
							d.Elevators = append(d.Elevators, c)
						}
					}
				}
			}
		}
	}
	return d
}

func TestPuzzlesAreSolvedFromTheirDescription(t *testing.T) {
	all := puzzles.Tutorial().Puzzles
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		p, err := generate.Puzzle(generate.Wish{Level: level}, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	for _, p := range all {
		heard := puzzles.Puzzle{Drive: listen(english.Describe(p.Drive))}.Solved()
		if run, par := engine.Replay(p.Drive, heard.Solution), solver.Solve(p.Drive).Par; run.Time() != par {
			t.Errorf("%s: %v gives %q, want par %d", p.Title, heard.Solution, english.Verdict(run), par)
		}
	}
}

func TestADescriptionLeavesNothingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	for range 300 {
		d := engine.Drive{
			Floors: between(1, engine.MaxFloors), Width: between(engine.MinWidth, engine.MaxWidth),
			Rounds: between(1, engine.MaxRounds), Clones: between(1, engine.MaxClones), Spares: between(0, engine.MaxSpares),
		}
		d.Generator.Pos = between(0, d.Width-1)
		d.Exit = engine.Cell{Floor: between(0, d.Floors-1), Pos: (d.Generator.Pos + between(1, d.Width-1)) % d.Width}
		for floor := range d.Floors - 1 {
			density := between(0, 10)
			for pos := range d.Width {
				if c := (engine.Cell{Floor: floor, Pos: pos}); between(1, 10) <= density && c != d.Generator && c != d.Exit {
					d.Elevators = append(d.Elevators, c)
				}
			}
		}
		if diff := cmp.Diff(d, listen(english.Describe(d))); diff != "" {
			t.Fatalf("%s\n(-drive +heard):\n%s", english.Describe(d), diff)
		}
	}
}
