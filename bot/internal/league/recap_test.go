package league_test

import (
	"fmt"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// champions words a recap's champions as span, first date, points and names.
func champions(b league.Bulletin) (list []string) {
	for _, c := range b.Recap.Champions {
		span := map[storage.Span]string{storage.OneWeek: "week", storage.OneMonth: "month"}[c.Period.Span]
		list = append(list, fmt.Sprint(span, " ", storage.Date(c.Period.Number), c.Rows[0].Score, names(c.Rows)))
	}
	return list
}

func TestChampionsAreNamedOnce(t *testing.T) {
	r := newRig(t, "2026-05-25T09:00:00Z") // the last Monday of a month that ends on Sunday
	r.setup(league.Settings{})
	for day := 1; day <= 9; day++ {
		r.win(cy, 2)
		if day <= 5 {
			r.win(bob, 0)
			r.win(ada, 0)
		}
		var want []string
		if day == 7 {
			want = []string{"week 2026-05-25 500 [Member-002 Member-001]", "month 2026-05-01 630 [Member-003]"}
		}
		equal(t, fmt.Sprint("champions in the recap of day ", day), champions(r.nextDay()), want)
	}
}

func TestAPauseOverTheWeekendStillGivesAChampion(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	check(r.League.Pause(admin))
	equal(t, "champions at the pause", champions(r.deliver()[0]), nil)
	r.pass(14 * 24 * hour)
	check(r.League.Resume(admin))
	equal(t, "champions", champions(r.nextDay()), []string{"week 2026-06-01 100 [Member-001]"})
	equal(t, "champions a day later", champions(r.nextDay()), nil)
}

func TestAWeekIsNotOverWhileItsLastDayOpens(t *testing.T) {
	r := newRig(t, "2026-06-06T23:59:00Z") // a Saturday
	r.setup(league.Settings{PostTime: new(24*60 - 1)})
	r.win(ada, 2)
	r.pass(24*hour + time.Minute)
	equal(t, "champions", champions(r.deliver()[0]), nil)
	equal(t, "weekday", r.today().Date.Time().Weekday(), time.Sunday)
	r.win(bob, 0)
	equal(t, "champions", champions(r.nextDay()), []string{"week 2026-06-01 100 [Member-002]"})
}

func TestARecapCountsBestRunsAndTheServersStreak(t *testing.T) {
	r := started(t)
	r.win(ada, 4)
	r.win(ada, 0)
	r.win(bob, 0)
	r.win(cy, 2)
	b := r.nextDay()
	equal(t, "rounds over par", b.Recap.OverPar, map[int]int{0: 2, 2: 1})
	equal(t, "rows", names(b.Recap.Rows), []string{bob.Name, ada.Name, cy.Name})
	equal(t, "the server's streak", b.Day.ServerStreak, 1)

	must(r.Session.SubmitTyped(ada, session.OnDay(0), losingRoute))
	b = r.nextDay()
	equal(t, "tried, winners and streak", []int{count(b.Day.Tried), b.Winners, b.Day.ServerStreak}, []int{1, 0, 0})
	equal(t, "tried", r.nextDay().Day.Tried, false)
}
