package league_test

import (
	"slices"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// titles plays some more days, and lists their puzzles.
func (r *rig) titles(days int) (list []string) {
	for range days {
		r.nextDay()
		list = append(list, r.today().Puzzle.Title)
	}
	return list
}

func TestDaysTakeTheQueueInOrder(t *testing.T) {
	r := newRig(t, monday)
	equal(t, "a load before setup", must(r.League.LoadSet(admin, setOf("Old", 1, 2, 3), false)), league.Loaded{Added: 3, Queue: 3, Batch: 1})
	r.setup(league.Settings{})
	equal(t, "day 1", r.today().Puzzle.Title, "Drive 1")
	must(r.League.LoadSet(admin, setOf("New", 4), false))
	equal(t, "a load with next", must(r.League.LoadSet(admin, setOf("Urgent", 5, 6), true)), league.Loaded{Added: 2, Queue: 5, SetUp: true, Batch: 6, First: true})
	equal(t, "sets", len(must(r.League.Lineup(guild)).Sets), 3)
	equal(t, "days", r.titles(5), []string{"Drive 5", "Drive 6", "Drive 2", "Drive 3", "Drive 4"})
	equal(t, "puzzles generated", r.generated.Load(), 0)
	r.verify()
}

func TestKnownDrivesAreSkippedOnLoad(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, setOf("Pack", 1, 2, 3), false))
	r.nextDay()
	loaded := must(r.League.LoadSet(admin, setOf("Other", 1, 4, 4), false))
	equal(t, "added", loaded.Added, 1)
	equal(t, "repeats", loaded.Repeats, []league.Repeat{{Listed: league.Listed{Index: 0, Title: "Drive 1"}, Day: 2}, {Listed: league.Listed{Index: 2, Title: "Drive 4"}, InSet: true}})
	equal(t, "the same set again", must(r.League.LoadSet(admin, setOf("Pack", 1, 2, 3), false)).Repeats,
		[]league.Repeat{{Listed: league.Listed{Index: 0, Title: "Drive 1"}, Day: 2}, {Listed: league.Listed{Index: 1, Title: "Drive 2"}}, {Listed: league.Listed{Index: 2, Title: "Drive 3"}}})
	r.verify()
}

func TestLoadingAndRemovingLeaveTheDaysAlone(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, setOf("Pack", 1, 2, 3), false))
	stale := must(r.League.Lineup(guild)).Sets[0]
	r.win(ada, 0)
	r.nextDay()
	r.win(ada, 2)
	before := []storage.Day{r.day(1), r.day(2)}

	must(r.League.LoadSet(admin, setOf("Urgent", 4), true)) // takes the place that today's puzzle had
	equal(t, "removed", must(r.League.RemoveQueued(admin, stale)), 2)
	equal(t, "removed again", must(r.League.RemoveQueued(admin, stale)), 0)
	equal(t, "the days", []storage.Day{r.day(1), r.day(2)}, before)
	equal(t, "a removed set loads again", must(r.League.LoadSet(admin, setOf("Pack", 1, 2, 3), false)).Added, 2)
	equal(t, "days", r.titles(3), []string{"Drive 4", "Drive 2", "Drive 3"})
	r.verify()
}

func TestAFullQueueTakesNothingOfASet(t *testing.T) {
	r := started(t)
	seeds := make([]uint64, league.MaxQueue+1)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	must(r.League.LoadSet(admin, setOf("Most", seeds[2:]...), false))
	refused(t, errOf(r.League.LoadSet(admin, setOf("Two", 0, 1), true)), "Nothing was queued")
	equal(t, "a set that fits", must(r.League.LoadSet(admin, setOf("One", 1), false)), league.Loaded{Added: 1, Queue: league.MaxQueue, SetUp: true, Batch: 4})
}

func TestGeneratedPuzzlesFollowTheQueueWhenItSaid(t *testing.T) {
	// The open day closes at 03:30, since the clocks skip its post time.
	r := newRig(t, "2026-03-07T02:30:00-05:00")
	r.setup(league.Settings{Zone: zone("America/New_York"), PostTime: new(150)})
	must(r.League.LoadSet(admin, setOf("Pack", 1, 2), false))
	queue := must(r.League.Lineup(guild))
	equal(t, "next day and length", []int{int(queue.Next), queue.Len}, []int{2, 2})
	equal(t, "days", r.titles(2), []string{"Drive 1", "Drive 2"})
	r.nextDay()
	equal(t, "the set of the next puzzle", r.today().Puzzle.Set, "")
	equal(t, "when the queue runs out", queue.RunsOut, r.today().Opened)
}

func TestLevelsFollowTheWeekAfterThreeGentleDays(t *testing.T) {
	for start, want := range map[string][]int{
		monday:                 {1, 2, 3, 4, 5, 6, 7, 1},
		"2026-06-04T09:00:00Z": {1, 2, 3, 7, 1, 2},
		"2026-06-07T09:00:00Z": {1, 1, 2, 3, 4},
	} {
		r := newRig(t, start)
		r.setup(league.Settings{})
		var levels []int
		for range want {
			levels = append(levels, r.today().Puzzle.Level)
			r.nextDay()
		}
		equal(t, "levels from "+start, levels, want)
	}
}

func TestOpeningADayWaitsForNoSearch(t *testing.T) {
	r := started(t)
	var asked []puzzles.Level
	r.generate = func(level puzzles.Level, seed uint64) puzzles.Puzzle {
		asked = append(asked, level)
		return standIn(level, seed)
	}
	for _, turn := range []func(){
		func() { r.nextDay() },
		func() { check(r.League.Skip(admin)) },
		func() { r.restart(); r.pass(100 * hour) },
		func() { check(r.League.Pause(admin)); r.pass(30 * hour); check(r.League.Resume(admin)) },
	} {
		for r.agenda().Prepare {
			equal(t, "there was work", must(r.League.PrepareStock(t.Context(), guild)), true)
		}
		equal(t, "there is work", must(r.League.PrepareStock(t.Context(), guild)), false)
		day, generated, wakes := r.today().Number, r.generated.Load(), r.wakes.Load()
		turn()
		equal(t, "day", r.today().Number, day+1)
		equal(t, "puzzles generated", r.generated.Load(), generated)
		equal(t, "the scheduler was woken", r.wakes.Load() > wakes, true)
	}
	equal(t, "the first levels prepared", asked[:2], []puzzles.Level{2, 1})
	r.verify()
}

func TestAServerNeverGetsTheSameDriveTwice(t *testing.T) {
	r := newRig(t, monday)
	r.generate = func(level puzzles.Level, seed uint64) puzzles.Puzzle { return standIn(level, seed%12) }
	r.setup(league.Settings{})
	must(r.League.LoadSet(admin, setOf("Pack", 0, 1, 2), false))
	titles := append(r.titles(10), r.day(1).Puzzle.Title)
	equal(t, "different drives", len(slices.Compact(sorted(titles))), 11)
	r.verify()
}

func TestAGeneratorThatOnlyRepeatsItselfIsAnError(t *testing.T) {
	r := newRig(t, monday)
	r.generate = func(level puzzles.Level, _ uint64) puzzles.Puzzle {
		if r.generated.Load() > 500 {
			t.Fatal("the league never gives up")
		}
		return standIn(level, 1)
	}
	r.setup(league.Settings{})
	if err := r.League.Skip(admin); err == nil {
		t.Error("day 2 opened with the drive of day 1")
	}
	equal(t, "day", r.today().Number, 1)
}
