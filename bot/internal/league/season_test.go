package league_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// TestMain seeds rapid. Flags on the command line override these.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "16", "rapid.steps": "50", "rapid.nofailfile": "true"} {
		check(flag.Set(name, value))
	}
	m.Run()
}

func TestStreaksAndPointsMatchTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		r := rigIn(rt, t.TempDir(), "2026-12-20T00:00:00Z") // a week, a month and a year end soon
		r.pass(time.Duration(rapid.IntRange(0, 14*24*60).Draw(rt, "start")) * time.Minute)
		w := newTwin(r, 3)
		player := func(rt *rapid.T) league.Caller { return rapid.SampledFrom(w.players).Draw(rt, "player") }
		over := rapid.SampledFrom([]int{0, 2, 4, 8, 20, 40})
		lateness := rapid.SampledFrom([]time.Duration{0, time.Minute, time.Minute + 1, hour, hour + 1, 50 * hour})
		win := func(rt *rapid.T) { w.winBy(player(rt), over.Draw(rt, "over")) }
		rt.Repeat(map[string]func(*rapid.T){
			"":          func(*rapid.T) { w.compare(len(w.model.days) - 2) },
			"win":       win,
			"win again": win,
			"win daily": func(rt *rapid.T) {
				c := player(rt)
				for range rapid.SampledFrom([]int{1, 3, 7, 14}).Draw(rt, "days") {
					w.winBy(c, over.Draw(rt, "over"))
					w.turn(0)
				}
			},
			"lose":   func(rt *rapid.T) { w.lose(player(rt)) },
			"hint":   func(rt *rapid.T) { w.hint(player(rt)) },
			"forget": func(rt *rapid.T) { w.forget(player(rt)) },
			"post":   func(*rapid.T) { w.post() },
			"skip":   func(*rapid.T) { w.skip() },
			"turn":   func(rt *rapid.T) { w.turn(lateness.Draw(rt, "late")) },
			"wait":   func(rt *rapid.T) { w.wait(time.Duration(rapid.IntRange(0, 60).Draw(rt, "half hours")) * hour / 2) },
			"pause": func(rt *rapid.T) {
				w.pauseOrResume()
				win(rt)
				w.wait(lateness.Draw(rt, "for"))
				w.pauseOrResume()
			},
			"move": func(rt *rapid.T) {
				w.move(rapid.SampledFrom([]string{"UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"}).Draw(rt, "zone"),
					rapid.SampledFrom([]int{0, 9 * 60, 24*60 - 1}).Draw(rt, "post time"))
			},
		})
		w.compare(0)
		w.verify()
	})
}

func TestSixtyDaysWithThirtyPlayers(t *testing.T) {
	t.Parallel()
	w := newTwin(newRig(t, "2026-01-28T09:00:00Z"), 30)
	random := rand.New(rand.NewPCG(60, 30))
	champions := 0
	for day := 1; day <= 60; day++ {
		for _, n := range random.Perm(len(w.players)) {
			// The first players come nearly every day, the last on one in four.
			if random.IntN(40) > n {
				playDay(w, w.players[n], random)
			}
		}
		switch day {
		case 9, 40:
			w.skip()
		case 17:
			w.pauseOrResume()
			w.wait(100 * hour)
			w.pauseOrResume()
		case 25:
			w.restart()
			w.wait(74 * hour)
		case 33:
			w.winBy(ada, 0)
			w.forget(ada)
			w.winBy(ada, 0)
			fallthrough
		default:
			w.wait(w.today().Closes.Sub(w.now))
		}
		champions += compareRecap(w, day)
		w.post()
		w.compare(day - 1)
	}
	w.compare(0)
	w.verify()

	equal(t, "weeks and months with champions", champions, 9+3)
	for event, n := range eventsOf(w) {
		if n == 0 {
			t.Errorf("the season had no %s", event)
		}
	}
}

func playDay(w *twin, c league.Caller, random *rand.Rand) {
	if random.IntN(8) == 0 {
		w.hint(c)
	}
	if random.IntN(12) == 0 {
		w.lose(c)
		return
	}
	w.winBy(c, 2*random.IntN(6))
	switch random.IntN(10) {
	case 0:
		w.hint(c)
	case 1, 2:
		w.winBy(c, 2*random.IntN(3))
	}
}

// compareRecap holds the recap of the day that just closed to the model, and
// counts the periods whose champions it names.
func compareRecap(w *twin, day int) int {
	b := must(w.League.Bulletin(guild, storage.PostID{Day: storage.DayNumber(day), Kind: storage.RecapPost}))
	best := func(span storage.Span, i int) (list []string) {
		for _, row := range w.model.board(span, i, w.players) {
			if row.Rank == 1 {
				list = append(list, row.Name)
			}
		}
		return list
	}
	equal(w.t, "the recap's rows", b.Recap.Rows, w.model.board(storage.OneDay, day-1, w.players))
	equal(w.t, "crowns", names(b.Leaders), best(storage.OneDay, day-1))
	for _, c := range b.Recap.Champions {
		i := day - 1
		for calendar.PeriodOf(c.Period.Span, 0, storage.DateOf(w.model.days[i].date)) != c.Period {
			i--
		}
		equal(w.t, "champions", sorted(names(c.Rows)), best(c.Period.Span, i))
	}
	return len(b.Recap.Champions)
}

// eventsOf counts what a season has to hold for its comparisons to mean anything.
func eventsOf(w *twin) map[string]int {
	events := map[string]int{}
	for _, day := range w.model.days {
		crowns := 0
		for _, play := range day.plays {
			crowns += count(play.crown)
			events["hint"] += play.hints
		}
		events["shared crown"] += count(crowns > 1)
		events["rest day"] += count(day.rest)
		events["deletion"] += len(day.forgotten)
	}
	for _, c := range w.players {
		p := w.model.record(c)
		events["broken streak"] += count(p.BestStreak > p.Streak)
		events["earned freeze"] += count(p.Freezes == 2)
		events["spent freeze"] += count(p.Freezes == 0)
		events["month of over 20 wins"] += count(p.BestStreak > 45)
	}
	return events
}
