package league_test

import (
	"cmp"
	"errors"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// play plays moves to their end on a board of the open day, and submits nothing.
func (r *rig) play(c league.Caller, moves string) session.Board {
	return r.playOn(c, session.OnDay(0), moves)
}

func (r *rig) resultOn(c league.Caller, day storage.DayNumber) storage.Result {
	return must(league.Answer(r.League.View, guild, func(g *league.Game) (storage.Result, error) { return g.ResultOn(day, c.Player), nil }))
}

func TestAnUnsentWinCountsHoweverTheDayCloses(t *testing.T) {
	t.Parallel()
	for name, closeDay := range map[string]func(*rig){
		"at its time":     func(r *rig) { r.pass(24 * hour) },
		"after an outage": func(r *rig) { r.pass(100 * hour); r.restart() },
		"skipped":         func(r *rig) { check(r.League.Skip(admin)) },
		"paused":          func(r *rig) { check(r.League.Pause(admin)) },
		"voided and restored": func(r *rig) {
			must(r.League.Void(t.Context(), admin, 1, false))
			equal(t, "points and streak on a void day", []int{r.record(ada).Points, r.record(ada).Streak}, []int{0, 1})
			r.verify()
			must(r.League.Void(t.Context(), admin, 1, true))
		},
	} {
		r := started(t)
		r.play(dee, route(2))
		r.play(ada, route(6))
		r.play(ada, route(0))
		r.play(ada, route(4))
		r.play(ada, losingRoute)
		r.play(member(5), route(2))
		r.play(member(6), losingRoute)
		r.win(bob, 0)
		r.win(cy, 10)
		r.play(cy, route(0))
		equal(t, "winners before the close", must(r.League.Status(guild)).Winners, 2)
		closeDay(r)

		recap := r.deliver()[0]
		equal(t, name+": the winners", names(recap.Recap.Rows), []string{bob.Name, ada.Name, dee.Name, member(5).Name, cy.Name})
		equal(t, name+": the crown", names(recap.Leaders), []string{bob.Name, ada.Name})
		equal(t, name+": the record", r.record(ada), storage.Player{ID: ada.Player, Name: ada.Name, Streak: 1, BestStreak: 1, Freezes: 1, Wins: 1, Points: 100, Aces: 1, Crowns: 1})
		equal(t, name+": a submitted win stands", r.record(cy).Points, 50)
		equal(t, name+": the week", names(r.board(calendar.PeriodOf(storage.OneWeek, 1, recap.Day.Date))), names(recap.Recap.Rows))
		equal(t, name+": what is kept of the day's runs", must(r.League.Dossier(ada))["progress"], nil)
		r.verify()
	}
}

func TestAnUnsentWinKeepsAStreakAndFollowsEveryRule(t *testing.T) {
	t.Parallel()
	r := started(t)
	r.win(ada, 0)
	must(r.League.Preview(admin, 2))
	must(r.League.Unrank(t.Context(), admin, bob.Player, false))
	r.nextDay()
	must(r.hint(ada, 1))
	for _, c := range []league.Caller{ada, bob, cy, admin} {
		r.play(c, route(0))
	}
	must(r.League.Forget(t.Context(), cy))
	recap := r.nextDay()
	equal(t, "the winners", names(recap.Recap.Rows), []string{admin.Name, ada.Name})
	equal(t, "the crown", names(recap.Leaders), []string{ada.Name})
	equal(t, "points, streak and freezes", []int{r.resultOn(ada, 2).Points, r.record(ada).Streak, r.record(ada).Freezes}, []int{75, 2, 1})
	equal(t, "an unranked player's points", r.record(bob).Points, 100)
	equal(t, "a deleted player's data is held", must(r.League.Dossier(cy)).Personal(), false)
	equal(t, "the next day's winners", r.nextDay().Winners, 0)
	r.verify()
}

func TestACloseCountsManyBoardsABatchAtATime(t *testing.T) {
	t.Parallel()
	for _, closeDay := range []func(*rig){func(r *rig) { r.pass(24 * hour) }, func(r *rig) { check(r.League.Skip(admin)) }} {
		r := started(t)
		want := []string{ada.Name}
		check(r.League.Update(guild, func(g *league.Game) error {
			for n := 2*league.CloseBatch + 10; n >= 10; n-- {
				g.KeepPlay(member(n), storage.Play{Unsent: route(2)})
				want = append(want, member(n).Name)
			}
			return nil
		}))
		r.win(ada, 2)
		equal(t, "a close in one action is put off", errors.Is(r.League.CloseInOneAction(guild), league.ErrUncounted), true)
		closeDay(r)
		equal(t, "the winners", names(r.deliver()[0].Recap.Rows), want)
		r.verify()
	}
}

func TestASecondTapOnSubmitHasTheSameOutcome(t *testing.T) {
	t.Parallel()
	r := started(t)
	type told struct {
		Best, Points, Frozen int
		Freeze               bool
	}
	twice := func(over int) told {
		var both [2]told
		for i := range both {
			score := must(r.Session.Submit(ada, session.OnDay(0), movesOf(route(over)))).Score
			before := cmp.Or(score.Before, &session.DayWin{})
			both[i] = told{before.Time, before.Points, score.Frozen, score.EarnedFreeze}
			r.restart()
		}
		equal(t, "the second outcome", both[1], both[0])
		return both[1]
	}
	for range 6 {
		r.win(ada, 0)
		r.nextDay()
	}
	r.nextDay()
	par := r.today().Puzzle.Par
	equal(t, "a first win", twice(8), told{Frozen: 1, Freeze: true})
	equal(t, "a faster one", twice(4), told{Best: par + 8, Points: 60})
	equal(t, "par", twice(0), told{Best: par + 4, Points: 72})
	equal(t, "a slower one", twice(2), told{Best: par, Points: 84})
}
