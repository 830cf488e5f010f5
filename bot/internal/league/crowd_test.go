package league_test

import (
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/storage"
)

func TestADayIsSurveyedOnceUntilItsWinnersChange(t *testing.T) {
	t.Parallel()
	r := started(t)
	r.win(ada, 0)
	r.win(bob, 4)
	r.win(cy, 4)
	r.win(dee, 6)
	r.nextDay()
	crowd := func(c league.Caller) session.Crowd {
		return must(r.Session.Crowd(t.Context(), session.Seat{Caller: c, Source: session.OnDay(1)}))
	}
	counts := func(all session.Crowd) []int { return []int{all.Winners, all.Routes, all.Slipped} }
	first := crowd(ada)
	equal(t, "winners, routes and slips", counts(first), []int{4, 3, 3})
	equal(t, "the slip", first.Slip, engine.Cell{Floor: 2, Pos: 11})
	r.win(ada, 0)
	equal(t, "another player gets the very same survey", &crowd(bob).Steps[0] == &first.Steps[0], true)

	must(r.League.Unrank(t.Context(), admin, ada.Player, false))
	equal(t, "without an unranked player", counts(crowd(bob)), []int{3, 2, 3})
	must(r.League.Unrank(t.Context(), admin, ada.Player, true))
	must(r.League.Unrank(t.Context(), admin, bob.Player, false))
	equal(t, "without another", counts(crowd(bob)), []int{3, 3, 2})
	must(r.League.Forget(t.Context(), dee))
	equal(t, "after a deletion", counts(crowd(bob)), []int{2, 2, 1})
}

func TestADeletionLowersTheWinnersOfEveryClosedDay(t *testing.T) {
	t.Parallel()
	r := started(t)
	for _, over := range []int{0, 4} { // with the crown, and without
		r.win(ada, over)
		r.win(bob, 0)
		r.nextDay()
	}
	for _, edit := range r.agenda().Edits {
		check(r.League.Editing(guild, edit.EditID, r.now))
		check(r.League.Edited(guild, edit.EditID, r.now))
	}
	must(r.League.Forget(t.Context(), ada))
	winners := map[storage.DayNumber]int{}
	for _, edit := range r.agenda().Edits {
		winners[edit.Day] = must(r.League.Bulletin(guild, league.PuzzlePost(edit.Day))).Winners
	}
	equal(t, "the winners in the posts that are edited", winners, map[storage.DayNumber]int{1: 1, 2: 1})
}
