package generate

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/puzzles"
)

var update = flag.Bool("update", false, "rewrite testdata/seed0.toml")

func TestSeedZeroIsTheSameEverywhere(t *testing.T) {
	const golden = "testdata/seed0.toml"
	var set puzzles.Set
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		set.Puzzles = append(set.Puzzles, plain(level, 0))
	}
	if *update {
		if err := os.WriteFile(golden, set.TOML(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), string(set.TOML())); diff != "" {
		t.Errorf("run with -update if the generator was meant to change (-want +got):\n%s", diff)
	}
}

func TestThereIsAlwaysAPuzzle(t *testing.T) {
	fallback, err := find(2, 99, 0, t.Context().Err)
	if diff := cmp.Diff(plain(2, 0), fallback); err != nil || diff != "" {
		t.Errorf("a search that ran out of sketches (-want +got):\n%s", diff)
	}
	if low, high := plain(-3, 5).Level, plain(8, 5).Level; low != puzzles.MinLevel || high != puzzles.MaxLevel {
		t.Errorf("levels -3 and 8 gave %d and %d", low, high)
	}
}

func TestSetDependsOnlyOnLevelAndSeed(t *testing.T) {
	set := func(count int, seed uint64, cores int) []puzzles.Puzzle {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		s, err := Set(t.Context(), Options{Level: 1, Count: count, Seed: seed})
		if err != nil || len(s.Puzzles) != count {
			t.Fatalf("got %d puzzles, %v; want %d", len(s.Puzzles), err, count)
		}
		return s.Puzzles
	}
	short := set(12, 7, 1)
	if diff := cmp.Diff(short, set(20, 7, 4)[:12]); diff != "" {
		t.Errorf("more cores and a larger count changed the puzzles:\n%s", diff)
	}
	for _, p := range set(12, 8, 2) {
		if slices.ContainsFunc(short, func(q puzzles.Puzzle) bool { return cmp.Equal(p.Drive, q.Drive) }) {
			t.Errorf("seeds 7 and 8 share %+v", p)
		}
	}
}

func TestSetReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls []string
	set, err := Set(ctx, Options{Level: 1, Count: 5, Progress: func(done, total int) {
		calls = append(calls, fmt.Sprint(done, "/", total))
		if done == 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || set.Puzzles != nil || !slices.Equal(calls, []string{"1/5", "2/5"}) {
		t.Errorf("got %v, %v after %v", set, err, calls)
	}
}

func TestSetRefusesBadOptions(t *testing.T) {
	for want, opts := range map[string]Options{
		"from 1 to 7, not 0": {Count: 1},
		"from 1 to 7, not 8": {Level: 8, Count: 1},
		"holds, not 0":       {Level: 1},
		"holds, not 1001":    {Level: 1, Count: puzzles.MaxPuzzles + 1},
	} {
		if _, err := Set(t.Context(), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// spell lists every text that entry can stand for.
func spell(entry string) []string {
	before, rest, found := strings.Cut(entry, "{")
	if !found {
		return []string{entry}
	}
	name, after, _ := strings.Cut(rest, "}")
	var texts []string
	for _, filling := range section(name) {
		texts = append(texts, spell(before+filling+after)...)
	}
	return texts
}

func TestEveryTitleIsPlainText(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z'-]+[,:]?(?: [a-z'-]+[,:]?)+\??$`)
	all := append(spell("{quip}"), spell("{tale}")...)
	for _, text := range all {
		if !plain.MatchString(text) || len(text) > puzzles.MaxNameLength {
			t.Fatalf("got the title %q", text)
		}
	}
	// Set needs a different title for each puzzle.
	slices.Sort(all)
	if len(slices.Compact(all)) < 20*puzzles.MaxPuzzles {
		t.Errorf("there are only %d titles", len(slices.Compact(all)))
	}
}

// BenchmarkPuzzle gives each puzzle a new seed, and reports the median and the worst beside the mean.
func BenchmarkPuzzle(b *testing.B) {
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		b.Run(fmt.Sprint("level=", level), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				plain(level, uint64(len(times)))
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
		})
	}
}

func plain(level puzzles.Level, seed uint64) puzzles.Puzzle {
	p, _ := Puzzle(Wish{Level: level, Seed: seed}, context.Background().Err) // which never fails
	return p
}
