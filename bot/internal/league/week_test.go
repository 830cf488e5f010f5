package league_test

import (
	"flag"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"sync"
	"testing"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

var year = flag.Bool("year", false, "generate a year of varied days, not a week")

// asked returns the pieces that the rig's generator was asked for, for the open day; -1 for a plain drive.
func (r *rig) asked() int {
	pieces, err := strconv.ParseInt(r.today().Puzzle.Author, 2, 0)
	if err != nil {
		return -1
	}
	return int(pieces)
}

func TestTheWeekIsVaried(t *testing.T) {
	r := started(t)
	own := map[int]generate.Pieces{2: generate.Walls, 3: generate.Chutes, 4: generate.Portal, 5: generate.Key, 6: generate.Coins}
	for number := 1; number <= 70; number++ {
		level, asked := r.today().Puzzle.Level, r.asked()
		pieces, ok := generate.Pieces(asked), asked == -1
		switch {
		case number <= league.GentleDays || level == 1:
		case level == 7:
			ok = asked > 0 && bits.OnesCount(uint(asked)) >= 2
		case level == 6:
			ok = pieces&^(generate.Walls|generate.Chutes) == own[level]
		default:
			ok = pieces == own[level] || level >= 4 && pieces == own[level]|generate.Coins
		}
		if !ok || level != (number-1)%7+1 {
			t.Errorf("day %d has level %d and the pieces %05b", number, level, asked)
		}
		r.nextDay()
	}
	r.verify()
}

func TestTheClassicStyleKeepsToElevators(t *testing.T) {
	r := started(t)
	for range 3 {
		r.nextDay()
	}
	for r.agenda().Prepare {
		must(r.League.PrepareStock(t.Context(), guild))
	}
	must(r.League.Preview(admin, 5))
	check(r.League.Setup(admin, league.Settings{Channel: channel, Style: storage.Classic}))
	equal(t, "the stock lacks", r.agenda().Prepare, true)
	check(r.League.Setup(admin, league.Settings{Channel: channel}))
	r.restart()
	r.nextDay()
	equal(t, "the pieces of a classic Friday", r.asked(), 0)
	must(r.Session.Deal(t.Context(), ada, 4))
	equal(t, "and of practice", must(r.League.Dossier(ada))["practice_drives"].([]storage.Saved[storage.Puzzle])[0].Value.Author, "00000")
	check(r.League.Setup(admin, league.Settings{Channel: channel, Style: storage.Varied}))
	r.nextDay()
	equal(t, "a varied Saturday has coins", generate.Pieces(r.asked())&generate.Coins, generate.Coins)
	r.verify()
}

// tapped plays a run with the board's own controls, and returns the time that it comes to.
func tapped(run engine.Run) int {
	b := board.New(run.End.Drive())
	for _, act := range board.Acts(run) {
		waits := act.Round - 1 - b.Game().Played()
		if slices.ContainsFunc(b.Spots(act.Action), func(s board.Spot) bool { return s.Waits == waits }) {
			b = b.Act(waits, act.Action)
		}
	}
	for !b.Game().Over() {
		b = b.CarryOn()
	}
	return b.Game().Time()
}

// habits names what a player could learn to expect of a puzzle.
func habits(p puzzles.Puzzle) []string {
	moves := slices.DeleteFunc(slices.Clone(p.Solution), func(m engine.Move) bool { return !m.Placed })
	pattern := func(m engine.Move, floor int) string {
		if m.Action == engine.Elevator {
			return "builds"
		}
		return map[bool]string{true: "turns on that floor", false: "turns on another floor"}[m.At.Floor == floor]
	}
	found := []string{"opening: " + pattern(moves[0], 0), "ending: " + pattern(moves[len(moves)-1], p.Drive.Exit.Floor)}
	for _, idea := range ideas.Of(p.Drive) {
		found = append(found, fmt.Sprint("idea: ", idea))
	}
	return found
}

// With -year and -v it prints the figures for docs/generator.md.
func TestRealDaysCanBeTappedOutAndHaveNoHabits(t *testing.T) {
	if testing.Short() {
		t.Skip("generates real drives")
	}
	days := 7
	if *year {
		days = 364
	}
	var mu sync.Mutex
	counts := map[string]int{}
	t.Run("day", func(t *testing.T) {
		for seed := range uint64(days) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				level := puzzles.Level(1 + seed%7)
				p := must(generate.Puzzle(generate.Wish{Level: level, Seed: seed, Pieces: league.PiecesOn(level, seed), Crossing: true}, t.Context().Err))
				equal(t, fmt.Sprintf("the time of %v by taps on %q", p.Solution, p.Drive.Rows()), tapped(engine.Replay(p.Drive, p.Solution)), p.Par)
				mu.Lock()
				defer mu.Unlock()
				for _, habit := range habits(p) {
					counts[habit]++
				}
			})
		}
	})
	for _, habit := range slices.Sorted(maps.Keys(counts)) {
		most := days / 2
		if habit[0] == 'i' {
			most = days / 3
		}
		t.Logf("%-32s %d of %d", habit, counts[habit], days)
		if *year && counts[habit] > most {
			t.Errorf("that is over %d", most)
		}
	}
}
