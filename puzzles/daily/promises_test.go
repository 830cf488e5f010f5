package daily

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/engine/solver/walker"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

var all = flag.Bool("all", false, "check the costly promises on every drive, not on a sample")

// promises says of each whether it is kept.
type promises map[string]bool

func (p promises) check(t *testing.T, d Drive) {
	t.Helper()
	for promise, kept := range p {
		if !kept {
			t.Errorf("want %s: %s", promise, d.Line())
		}
	}
}

// kindsOf names the kinds of piece on a map, in the order of the week.
func kindsOf(d engine.Drive) (kinds string) {
	for _, glyph := range "#vOK$" {
		if d.Find(engine.Glyph(glyph)) != nil {
			kinds += string(glyph)
		}
	}
	return kinds
}

// longestWalk is the most steps in a row that a route takes with no ride, turn or pickup.
func longestWalk(route []engine.Clone) (longest int) {
	walk := 0
	for i := 1; i < len(route); i++ {
		from, to := route[i-1], route[i]
		walk++
		if to.Floor != from.Floor || to.Pos != from.Pos+int(from.Heading) || to.Load != from.Load {
			walk = 0
		}
		longest = max(longest, walk)
	}
	return longest
}

// cheapPromises need no search.
func cheapPromises(daily Drive) promises {
	p, d, weekday := daily.Puzzle, daily.Puzzle.Drive, daily.Number.Date().Weekday()
	run, obvious, kinds := engine.Replay(d, p.Solution), solver.Obvious(d), kindsOf(d)
	pickups := append(d.Find(engine.Key), d.Find(engine.Coin)...)
	kept := promises{
		"moves that reach par":     run.Time() == p.Par && len(run.Unused) == 0,
		"2 to 5 actions":           len(p.Solution) >= 2 && len(p.Solution) <= 5,
		"no counted wait":          !strings.Contains(p.Solution.String(), "W"),
		"no walk of over 6 cells":  longestWalk(run.Route()) <= 6,
		"something on every floor": !slices.Contains(d.Rows(), strings.Repeat(".", d.Width)),
		"a title":                  p.Title != "",
		"8 rounds over par":        d.Rounds >= p.Par+8,
		"the obvious rule 3 over":  !obvious.Won() || obvious.Time() >= p.Par+3,
		"no block on a pickup":     !slices.ContainsFunc(p.Solution, func(m engine.Move) bool { return slices.Contains(pickups, m.At) }),
		"room to block beyond a pickup": !slices.ContainsFunc(pickups, func(c engine.Cell) bool {
			return c.Pos == 0 || c.Pos == d.Width-1 || c.Floor == d.Exit.Floor && (c.Pos == d.Exit.Pos-1 || c.Pos == d.Exit.Pos+1)
		}),
		"at most 6 by 13": d.Floors <= 6 && d.Width <= 13 || weekday == time.Sunday,
	}
	kept["no crossing before Friday"] = !slices.Contains(daily.Ideas, ideas.Crossing) || weekday >= time.Friday || weekday == time.Sunday
	switch weekday {
	case time.Monday:
		kept["elevators alone, at level 1 or 2"] = kinds == "" && p.Level <= 2
	case time.Tuesday:
		kept["walls and an idea, at level 2"] = kinds == "#" && len(daily.Ideas) >= 1 && p.Level == 2
	case time.Sunday:
		kept["at most 7 by 14"] = d.Floors <= 7 && d.Width <= 14
		kept["two or three kinds"] = len(kinds) == 2 || len(kinds) == 3
		kept["two ideas, at level 7"] = len(daily.Ideas) >= 2 && p.Level == 7
	default:
		kept["the weekday's kind, and at most one other"] = strings.IndexByte(kinds, "vOK$"[weekday-time.Wednesday]) >= 0 && len(kinds) <= 2
		kept["two ideas, at the weekday's level"] = len(daily.Ideas) >= 2 && p.Level == puzzles.Level(weekday)
	}
	return kept
}

// lifts names the rides of a route. Where on a floor it builds makes no difference.
func lifts(r walker.Route) (outline string) {
	for _, step := range r.Steps {
		if step.Builds() {
			outline += fmt.Sprint(" E", step.From.Floor)
		} else if step.Rode {
			outline += " " + step.From.Cell.String()
		}
	}
	return outline
}

func costlyPromises(t *testing.T, daily Drive) promises {
	p, d := daily.Puzzle, daily.Puzzle.Drive
	set, err := puzzles.Load(t.Context(), "", puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML(), puzzles.Options{})
	if err != nil {
		t.Fatal(err)
	}
	loaded, study := set.Puzzles[0], ideas.NewStudy(d)
	near, ties := study.Others()
	outlines := map[string]bool{}
	walker.New(d).Search(walker.Query{Time: p.Par, Effort: 50_000_000}, func(r walker.Route) bool {
		outlines[lifts(r)] = true
		return true
	})
	casual := solver.Obvious(d)
	if len(d.Pieces) > 0 {
		casual = study.Casual(14).Run(d)
	}
	top := func(r walker.Route) bool {
		return slices.ContainsFunc(r.Steps, func(s walker.Step) bool { return s.To.Floor == d.Floors-1 })
	}
	return promises{
		"the par that the solver proves":  loaded.Proven && loaded.Par == p.Par && cmp.Equal(loaded.Drive, d),
		"the grader's level":              loaded.Level == p.Level,
		"no warning but of a decoy":       !slices.ContainsFunc(loaded.Check(), func(w string) bool { return !strings.Contains(w, "decoy") }),
		"the ideas that it needs":         slices.Equal(ideas.Of(d), daily.Ideas),
		"one outline":                     len(ties) == 0 && len(outlines) == 1,
		"a near miss, and 4 on Sunday":    len(near) >= 4 || len(near) >= 1 && daily.Number.Date().Weekday() != time.Sunday,
		"a casual win, 3 to 14 over par":  casual.Time() >= p.Par+3 && casual.Time() <= p.Par+14,
		"a clone to spare in that win":    len(casual.Moves()) <= d.Clones-2,
		"a route that uses the top floor": slices.ContainsFunc(append(near, study.Par, study.Casual(14)), top),
		"every coin within reach":         study.Greedy(14).Time > 0,
	}
}

func TestEveryDriveKeepsTheCheapPromises(t *testing.T) {
	t.Parallel()
	for _, d := range shipped(t) {
		cheapPromises(d).check(t, d)
	}
}

func TestDrivesKeepTheCostlyPromises(t *testing.T) {
	t.Parallel()
	for _, d := range shipped(t) {
		// Every tenth number goes through the weekdays.
		if *all || d.Number%10 == 0 {
			costlyPromises(t, d).check(t, d)
		}
	}
}

// hasDecoy reports whether par's winner never meets some kind of piece, and par is no better without it.
func hasDecoy(p puzzles.Puzzle) bool {
	route := engine.Replay(p.Drive, p.Solution).Route()
	terrain := engine.NewTerrain(p.Drive)
	return slices.ContainsFunc([]engine.Glyph(kindsOf(p.Drive)), func(glyph engine.Glyph) bool {
		if slices.ContainsFunc(route, func(c engine.Clone) bool {
			return terrain.PieceOn(c.Cell) == glyph || glyph == engine.Wall && terrain.PieceOn(engine.Cell{Floor: c.Floor, Pos: c.Pos + int(c.Heading)}) == glyph
		}) {
			return false
		}
		without := p.Drive
		without.Pieces = slices.DeleteFunc(slices.Clone(without.Pieces), func(piece engine.Piece) bool { return piece.Glyph == glyph })
		return glyph != engine.Wall && glyph != engine.Chute || solver.Solve(without).Par == p.Par
	})
}

// With -v it prints the figures for docs/generator.md.
func TestTheCalendarIsVaried(t *testing.T) {
	t.Parallel()
	drives := shipped(t)
	days, lastSeen, decoys := map[ideas.Idea]int{}, map[string]Number{}, 0
	for i, d := range drives {
		for _, idea := range d.Ideas {
			days[idea]++
		}
		if hasDecoy(d.Puzzle) {
			decoys++
		}
		set := fmt.Sprint(d.Ideas)
		promises{
			"ideas that the last 14 days lack": len(d.Ideas) < 2 || lastSeen[set] == 0 || d.Number-lastSeen[set] > 14,
			"a new title and map": !slices.ContainsFunc(drives[:i], func(earlier Drive) bool {
				return earlier.Puzzle.Title == d.Puzzle.Title || alike(earlier.Puzzle.Drive, d.Puzzle.Drive)
			}),
		}.check(t, d)
		lastSeen[set] = d.Number
	}
	for _, idea := range slices.Sorted(maps.Keys(days)) {
		t.Logf("%-16s %d of %d days", idea, days[idea], len(drives))
		if percent := 100 * float64(days[idea]) / float64(len(drives)); percent > 40 || idea == ideas.Crossing && percent > 15 {
			t.Errorf("%s is needed on %.0f%% of days", idea, percent)
		}
	}
	t.Logf("%-16s %d", "a decoy", decoys)
	if percent := 100 * decoys / len(drives); percent < 20 || percent > 30 {
		t.Errorf("%d%% of days have a decoy, want about 25%%", percent)
	}
}

func TestFewDrivesOpenAtTheGenerator(t *testing.T) {
	t.Parallel()
	drives, days := shipped(t), 0
	for _, d := range drives {
		first, generator := d.Puzzle.Solution[0].At, d.Puzzle.Drive.Generator
		if first.Floor == 0 && first.Pos >= generator.Pos-1 && first.Pos <= generator.Pos+1 {
			days++
		}
	}
	t.Logf("%d of %d days", days, len(drives))
	if 4*days > len(drives) {
		t.Error("over a quarter of pars open on the generator or beside it, want about a fifth")
	}
}
