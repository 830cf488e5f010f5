package generate_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/engine/solver/walker"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
)

var everyMix = flag.Bool("every-mix", false, "check every level and set of kinds, not a sample")

var glyphsOf = map[generate.Pieces]string{generate.Walls: "#", generate.Chutes: "v", generate.Portal: "O+", generate.Key: "KD", generate.Coins: "$"}

// week has the kinds for each level that a varied week has.
var week = map[puzzles.Level]generate.Pieces{1: generate.Coins, 2: generate.Walls, 3: generate.Chutes, 4: generate.Portal,
	5: generate.Key, 6: generate.Coins, 7: generate.Walls | generate.Portal | generate.Key}

func with(t testing.TB, pieces generate.Pieces, level puzzles.Level, seed uint64) puzzles.Puzzle {
	t.Helper()
	p, err := generate.Puzzle(generate.Wish{Level: level, Seed: seed, Pieces: pieces, Crossing: true}, t.Context().Err)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPromisesWithPieces(t *testing.T) {
	if testing.Short() {
		t.Skip("generates drives of every level")
	}
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		for pieces := generate.Walls; pieces < 2*generate.Coins; pieces++ {
			if *everyMix || pieces == week[level] {
				t.Run(fmt.Sprintf("level=%d/pieces=%05b", level, pieces), func(t *testing.T) {
					t.Parallel()
					p := with(t, pieces, level, 0)
					for _, fault := range checkPieces(t, p, pieces, level) {
						t.Errorf("%s:\n%s", fault, puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML())
					}
				})
			}
		}
	}
}

func checkPieces(t *testing.T, p puzzles.Puzzle, pieces generate.Pieces, level puzzles.Level) []string {
	loaded, err := puzzles.Load(t.Context(), "", puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML(), puzzles.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d, again, needed := p.Drive, loaded.Puzzles[0], ideas.Of(p.Drive)
	run, study := engine.Replay(d, p.Solution), ideas.NewStudy(d)
	tempting, _ := study.Others()
	tempting = append(tempting, study.Casual(14), study.Par)
	promises := map[string]bool{
		"want at most 6 by 13, or 7 by 14 at level 7": d.Floors <= 6+int(level)/7 && d.Width <= 13+int(level)/7,
		"want 2 to 5 actions":                         len(p.Solution) >= 2 && len(p.Solution) <= 5,
		"want it to load as it was made":              p.Level == level && again.Level == level && again.Par == p.Par,
		"want no warning but of an unused piece":      !slices.ContainsFunc(again.Check(), func(w string) bool { return !strings.HasPrefix(w, "par does not") }),
		"want a proven par, and a plan":               p.Proven && run.Time() == p.Par && len(run.Unused) == 0,
		"want an idea, and two from level 3":          len(needed) >= 2 || len(needed) == 1 && level < 3,
		"want a win with no trick":                    study.Casual(14).Run(d).Won(),
	}
	for kind, glyphs := range glyphsOf {
		without := d
		without.Pieces = slices.DeleteFunc(slices.Clone(d.Pieces), func(p engine.Piece) bool { return strings.ContainsRune(glyphs, rune(p.Glyph)) })
		promises["want "+glyphs+" just if it was asked for"] = (len(without.Pieces) < len(d.Pieces)) == (pieces&kind != 0)
		promises["want "+glyphs+" to change par, or to be met by a good route"] = pieces&kind == 0 || pieces.Count() > 3 || solver.Solve(without).Par != p.Par ||
			slices.ContainsFunc(tempting, func(r walker.Route) bool {
				return slices.ContainsFunc(study.Met(r), func(c engine.Cell) bool { return slices.Contains(d.Find(engine.Glyph(glyphs[0])), c) })
			})
	}
	return broken(promises)
}

func TestASeedGivesTheSameDriveWithPieces(t *testing.T) {
	if diff := cmp.Diff(with(t, generate.Walls|generate.Key, 2, 5), with(t, generate.Walls|generate.Key, 2, 5)); diff != "" {
		t.Error(diff)
	}
}

func TestASearchStopsWhenItsPauseFails(t *testing.T) {
	stop := errors.New("stop")
	for seed := range uint64(10) {
		for _, w := range []generate.Wish{{Pieces: generate.Portal | generate.Coins}, {Crossing: true}, {}} {
			w.Level, w.Seed = 7, seed
			if _, err := generate.Puzzle(w, func() error { return stop }); !errors.Is(err, stop) {
				t.Errorf("%+v: got %v, want the pause's error", w, err)
			}
		}
	}
}

func TestElevatorsAloneNeedTheCrossingOnlyFromLevel3(t *testing.T) {
	crossings := map[puzzles.Level]int{}
	for seed := range uint64(16) {
		level := puzzles.Level(2 + min(seed%4, 1))
		p := with(t, 0, level, seed)
		if p.Level != level || !p.Proven || p.Drive.Pieces != nil {
			t.Errorf("got %+v for level %d", p, level)
		}
		if slices.Contains(ideas.Of(p.Drive), ideas.Crossing) {
			crossings[level]++
		}
	}
	if crossings[2] > 0 || crossings[3] == 0 {
		t.Errorf("crossings by level: %v", crossings)
	}
}

// mixes are kinds such as the ladder and duels ask for, at any level.
var mixes = []generate.Pieces{generate.Walls, generate.Chutes, generate.Portal, generate.Key, generate.Coins | generate.Walls,
	generate.Coins | generate.Chutes, generate.Walls | generate.Portal | generate.Key}

// BenchmarkWith gives each puzzle a new seed and the next mix. It reports the median and the worst time to make one, and to solve it.
func BenchmarkWith(b *testing.B) {
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		b.Run(fmt.Sprint("level=", level), func(b *testing.B) {
			var making, solving []time.Duration
			for b.Loop() {
				began := time.Now()
				p := with(b, mixes[len(making)%len(mixes)], level, uint64(len(making)))
				made := time.Now()
				solver.Solve(p.Drive)
				making, solving = append(making, made.Sub(began)), append(solving, time.Since(made))
			}
			for name, times := range map[string][]time.Duration{"make": making, "solve": solving} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-median-ms")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, name+"-worst-ms")
			}
		})
	}
}
