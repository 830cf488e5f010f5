package league_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// state is all that a correction may change, with tied players in the order in which they are listed.
type state struct {
	Export string
	Boards map[storage.Period][]storage.Standing
	Server [2]int
	Days   []storage.Day
	Wins   []storage.Result
	Ruled  []storage.Ruling
	Role   []storage.RoleHolder
}

func (r *rig) state() state {
	var export strings.Builder
	check(r.League.Export(&export))
	s := state{Export: export.String(), Boards: map[storage.Period][]storage.Standing{}}
	check(r.db.View(guild, func(tx *storage.Tx) error {
		for period := range tx.Periods() {
			s.Boards[period] = slices.Collect(tx.Standings(period).Rows(0))
		}
		s.Server, s.Days, s.Wins = [2]int{tx.Server().Streak, tx.Server().BestStreak}, slices.Collect(tx.Days().All()), slices.Collect(tx.Results().All())
		s.Ruled, s.Role = slices.Collect(tx.Rulings().All()), slices.Collect(tx.RoleHolders().All())
		return nil
	}))
	return s
}

func (r *rig) void(day storage.DayNumber, undo bool) (league.Voided, error) {
	return r.League.Void(context.Background(), admin, day, undo)
}

func (r *rig) unrank(c league.Caller, undo bool) (league.Effects, error) {
	return r.League.Unrank(context.Background(), admin, c.Player, undo)
}

func (r *rig) excuse(c league.Caller, from, to storage.DayNumber, undo bool) (league.Effects, error) {
	return r.League.Excuse(context.Background(), admin, c.Player, storage.Stretch{From: from, To: to}, undo)
}

func TestCorrectionsFollowFromTheFactsAndUndoExactly(t *testing.T) {
	t.Parallel()
	var all league.Effects
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 15))
		r := newRig(t, "2026-12-24T09:00:00Z")
		r.setup(league.Settings{Champion: new(storage.RoleID(5))})
		must(r.League.LoadSet(admin, eventOf("Feast", "2026-12-28", 1, 2, 3, 4), false))
		for range 200 {
			c, latest := member(1+random.IntN(5)), int(r.today().Number)
			day := storage.DayNumber(1 + random.IntN(latest))
			until := day + storage.DayNumber(random.IntN(4))
			correct := []func(undo bool) (league.Effects, error){
				func(undo bool) (league.Effects, error) { v, err := r.void(day, undo); return v.Effects, err },
				func(undo bool) (league.Effects, error) { return r.unrank(c, undo) },
				func(undo bool) (league.Effects, error) { return r.excuse(c, day, until, undo) },
			}[random.IntN(3)]
			switch n := random.IntN(40); {
			case n < 3:
				r.win(c, 0)
				_, _ = r.sabotage(c, 1+random.IntN(3)) // refused to one who was forgotten
			case n < 17:
				r.win(c, 2*random.IntN(3))
			case n < 19:
				_, _ = r.hint(c, 1+random.IntN(standInHints)) // it may be refused
			case n < 20:
				must(r.League.Preview(c, r.today().Number+1))
			case n < 27:
				r.nextDay()
			case n < 28:
				r.restart()
			case n < 29:
				must(r.League.Forget(t.Context(), c))
			case n < 34:
				effects, _ := correct(random.IntN(2) == 0) // it may be refused
				all.Add(effects)
				all.Titles = append(all.Titles, effects.Titles...)
				r.derived()
			case int(day) < latest:
				before := r.state()
				if _, err := correct(false); err == nil {
					r.verify()
					must(correct(true))
				}
				equal(t, fmt.Sprint("the state after an undo, with seed ", seed), r.state(), before)
			}
			r.deliver()
		}
		r.derived()
	}
	if all.Streaks == 0 || len(all.Crowned) == 0 || len(all.Titles) == 0 {
		t.Errorf("the corrections must change every kind of figure, but changed only %+v", all)
	}
}

func TestAVoidDayScoresForNobodyAndBreaksNoStreak(t *testing.T) {
	r := started(t)
	for day := 1; day <= 4; day++ {
		r.win(ada, 2)
		if day == 1 || day == 4 {
			r.win(bob, 0)
		}
		r.nextDay()
	}
	equal(t, "streaks before", []int{r.record(ada).Streak, r.record(bob).Streak}, []int{4, 1})
	v := must(r.void(2, false))
	equal(t, "points, streaks and crowns that changed", []int{v.Points, v.Streaks, len(v.Deposed), len(v.Crowned)}, []int{-90, 1, 1, 0})
	equal(t, "the lone winner", r.record(ada), storage.Player{ID: ada.Player, Name: ada.Name, Streak: 4, BestStreak: 4, Freezes: 1, Wins: 3, Points: 270, Crowns: 1})
	equal(t, "the streak of one who missed it", r.record(bob).Streak, 2)
	refused(t, errOf(r.void(2, false)), "void already")
	refused(t, errOf(r.void(3, true)), "not void")
	refused(t, errOf(r.void(6, false)), "has not come yet")

	r.win(cy, 0)
	v = must(r.void(5, false))
	equal(t, "closed, and crowns taken", []any{v.Closed, len(v.Deposed)}, []any{true, 0})
	equal(t, "the open day, and the points of the void one", []int{int(r.today().Number), r.record(cy).Points}, []int{6, 0})
	must(r.void(5, true))
	equal(t, "after the undo", []any{r.today().Number, r.day(5).Rest, r.record(cy).Crowns}, []any{storage.DayNumber(6), true, 1})
	r.derived()
}

func TestVoidingADayThatNobodyWonRestoresTheServersStreak(t *testing.T) {
	r := started(t)
	for day := 1; day <= 3; day++ {
		if day != 2 {
			r.win(ada, 0)
		}
		r.nextDay()
	}
	must(r.League.Forget(t.Context(), ada))
	equal(t, "before", r.state().Server, [2]int{1, 1})
	must(r.void(2, false))
	equal(t, "after", r.state().Server, [2]int{2, 2})
}

func TestAnUnrankedPlayerPlaysOnOutsideAllStandings(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	r.win(bob, 2)
	r.nextDay()
	e := must(r.unrank(ada, false))
	equal(t, "crowns", [][]string{names(e.Deposed), names(e.Crowned)}, [][]string{{ada.Name}, {bob.Name}})
	out := r.win(ada, 0)
	must(r.sabotage(ada, 2))
	equal(t, "points, streak and rank", []int{out.Player.Points, out.Player.Streak, out.Rank}, []int{200, 2, 0})
	for period, rows := range r.state().Boards {
		equal(t, fmt.Sprint("the rows of ", period), len(rows), 1)
	}
	for range 3 {
		r.nextDay()
	}
	equal(t, "the streak, after a freeze and a miss", r.record(ada).Streak, 0)
	r.derived()
}

func TestAnExcuseIsUndoneWholeOrInPart(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	must(r.excuse(ada, 2, 3, false)) // ahead of time
	for range 6 {
		r.nextDay()
	}
	equal(t, "the streak after three more missed days", r.record(ada).Streak, 0)
	e := must(r.excuse(ada, 3, 6, false))
	equal(t, "streak and freezes", []int{e.Before.Streak, e.After.Streak, e.After.Freezes}, []int{0, 1, 1})
	equal(t, "freezes without day 5", must(r.excuse(ada, 5, 5, true)).After.Freezes, 0)
	equal(t, "excuses", r.state().Ruled[0].Excused, []storage.Stretch{{From: 2, To: 3}, {From: 3, To: 4}, {From: 6, To: 6}})
	refused(t, errOf(r.excuse(ada, 5, 5, true)), "none of those days")
	refused(t, errOf(r.excuse(ada, 4, 3, false)), "must not come after")
	refused(t, errOf(r.excuse(ada, 4, 4000, false)), "can reach day 373")
	r.derived()
}

// A countdown ends once it has been asked so many times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	left            *int
}

func (c countdown) Err() error {
	*c.left--
	if *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestARecountThatIsCutShortReadsAsDoneAndGoesOn(t *testing.T) {
	r := started(t)
	for range 2 {
		for n := range 400 {
			r.win(member(1+n), 2*(n%3))
		}
		r.nextDay()
	}
	must(r.void(1, false))
	want := r.state()
	must(r.void(1, true))

	refused(t, errOf(r.League.Void(countdown{t.Context(), new(1)}, admin, 1, false)), "That is saved")
	r.restart()
	equal(t, "a recount is due, and the standings say so", []bool{r.agenda().Recount, must(r.League.Standings(ada, storage.Period{Span: storage.AllTime}, 0)).Recounting}, []bool{true, true})
	equal(t, "the points of a player whom it has reached, and of one whom it has not", []int{r.record(member(1)).Points, r.record(member(400)).Points}, []int{100, 200})
	equal(t, "the export", r.state().Export, want.Export)
	r.verify()
	check(r.League.FinishRecount(t.Context(), guild))
	equal(t, "the state", r.state(), want)
}
