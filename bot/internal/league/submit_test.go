package league_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/storage"
)

func TestPoints(t *testing.T) {
	const hint = -1
	for name, c := range map[string]struct {
		steps  []int // a win by so many rounds over par, or a hint
		points int
	}{
		"par":                   {[]int{0}, 100},
		"over par":              {[]int{4}, 80},
		"earned back":           {[]int{4, 0}, 92},
		"earned back in part":   {[]int{6, 2}, 82},
		"a slower win later":    {[]int{2, 8}, 90},
		"a hint first":          {[]int{hint, 0}, 75},
		"a hint after the win":  {[]int{10, hint}, 25},
		"a hint, then par":      {[]int{10, hint, 0}, 55},
		"never under ten":       {[]int{hint, hint, hint, 30}, 10},
		"back up from the tens": {[]int{30, 0}, 40},
		"hints and no win":      {[]int{hint}, 0},
	} {
		r := started(t)
		hints := 0
		for _, over := range c.steps {
			if over == hint {
				hints++
				must(r.hint(ada, hints))
			} else {
				r.win(ada, over)
			}
		}
		s := must(r.League.Stats(ada))
		equal(t, name, []int{s.Today.Points, s.Player.Points}, []int{c.points, c.points})
		r.verify()
	}
}

func TestTiesShareARankAcrossPages(t *testing.T) {
	r := started(t)
	// The slowest come first, and the rest in falling order of id.
	r.win(member(50), 4)
	var want []string
	for n := 12; n > 0; n-- {
		r.win(member(n), 0)
		want = append(want, member(n).Name)
	}
	for _, span := range []storage.Span{storage.OneDay, storage.OneWeek, storage.OneMonth, storage.AllTime} {
		rows := r.board(storage.Period{Span: span})
		equal(t, "order", names(rows), append(want[:12:12], member(50).Name))
		var ranks []int
		for _, row := range rows[9:] {
			ranks = append(ranks, row.Rank)
		}
		equal(t, "ranks around the break", ranks, []int{1, 1, 1, 13})
		first := must(r.League.Standings(member(50), storage.Period{Span: span}, -3))
		equal(t, "the caller's row on another page", first.Own, rows[12])
		equal(t, "page, pages and players", []int{first.Page, first.Pages, first.Players}, []int{0, 2, 13})
		equal(t, "a page past the end", must(r.League.Standings(ada, storage.Period{Span: span}, 9)).Rows, rows[10:])
	}
	equal(t, "crowns", names(r.nextDay().Leaders), want)
}

func TestRanksGoOneOneThree(t *testing.T) {
	r := started(t)
	equal(t, "ranks", []int{r.win(ada, 0).Rank, r.win(bob, 0).Rank, r.win(cy, 4).Rank}, []int{1, 1, 3})
}

func TestTheSameWinFiftyTimesAtOnceCountsOnce(t *testing.T) {
	r := started(t)
	r.pass(24 * hour) // they race to turn the day too
	outs := make([]won, 50)
	var all sync.WaitGroup
	for i := range outs {
		all.Go(func() { outs[i] = r.win(ada, 0) })
	}
	all.Wait()
	firsts := 0
	for _, out := range outs {
		if out.Before == nil {
			firsts++
		}
		equal(t, "day, points and winners", []int{int(out.Source.Number), out.Result.Points, out.Winners}, []int{2, 100, 1})
	}
	equal(t, "first wins", firsts, 1)
	equal(t, "record", r.record(ada), storage.Player{ID: ada.Player, Name: ada.Name, Streak: 1, BestStreak: 1, Freezes: 1, Wins: 1, Points: 100, Aces: 1})
	r.verify()
}

func TestMistakesCostNothing(t *testing.T) {
	r := started(t)
	for _, typed := range []string{"blok 2:11", "", "999999999999W"} {
		if _, ok := errors.AsType[*engine.MoveError](errOf(r.Session.SubmitTyped(ada, session.OnDay(0), typed))); !ok {
			t.Errorf("%q gave no MoveError", typed)
		}
	}
	equal(t, "what bad moves stored", must(r.League.Dossier(ada)), league.Dossier{})
	lost := must(r.Session.SubmitTyped(ada, session.OnDay(0), losingRoute))
	equal(t, "a lost run scored", lost.Score != nil, false)
	equal(t, "the run kept for the review", r.resultOn(ada, 1).Moves, losingRoute)
	equal(t, "points", r.win(ada, 0).Result.Points, 100)
	must(r.Session.SubmitTyped(ada, session.OnDay(0), losingRoute))
	equal(t, "the moves after a later loss", r.resultOn(ada, 1).Moves, route(0))
}

func TestAnotherRouteToParScoresInFull(t *testing.T) {
	equal(t, "points", must(started(t).Session.SubmitTyped(ada, session.OnDay(0), otherParRoute)).Best.Points, 100)
}

func TestAWinUnderAnUnprovenParCountsAsPar(t *testing.T) {
	r := newRig(t, monday)
	set := setOf("Loose", 1)
	set.Puzzles[0].Par += 4
	set.Puzzles[0].Proven = false
	must(r.League.LoadSet(admin, set, false))
	r.setup(league.Settings{})
	equal(t, "points", []int{r.win(ada, 4).Result.Points, r.win(bob, 0).Result.Points}, []int{100, 100})
	equal(t, "lines in the log", strings.Count(r.log.String(), "under par"), 1)
	r.verify()
}

func TestABoardBelongsToItsDay(t *testing.T) {
	r := started(t)
	r.pass(24*hour - time.Minute)
	board := must(r.look(ada, session.OnDay(0)))
	r.pass(2 * time.Minute)
	out := must(r.Session.SubmitTyped(ada, board.Source, route(0)))
	equal(t, "the drive", out.Drive, board.Drive)
	equal(t, "won, live and scored", []bool{out.Run.Won(), out.Live, out.Score != nil}, []bool{true, false, false})
	equal(t, "what was stored", must(r.League.Dossier(ada)), league.Dossier{})
	equal(t, "the new day was tried", r.today().Tried, false)
}

func TestADayThatClosesDuringTheReplayScoresNothing(t *testing.T) {
	r := started(t)
	closes := r.today().Closes
	// Each look at the clock finds it a second later.
	r.now = closes.Add(-2 * time.Second)
	r.League.SetNow(func() time.Time { r.pass(time.Second); return r.now })
	out := r.win(ada, 0)
	equal(t, "day", out.Source.Number, 1)
	equal(t, "live and scored", []bool{out.Live, out.Scored}, []bool{false, false})
	equal(t, "what was stored", must(r.League.Dossier(ada)), league.Dossier{})
}

func TestShareOnceForEachImprovement(t *testing.T) {
	r := started(t)
	refused(t, errOf(r.Session.Share(ada, 1)), "no win")
	for _, over := range []int{4, 0} {
		points := r.win(ada, over).Result.Points
		equal(t, "points", must(r.Session.Share(ada, 1)).Points, points)
		r.win(ada, over)
		refused(t, errOf(r.Session.Share(ada, 1)), "already")
	}
}

func TestVersusCountsDaysThatBothWon(t *testing.T) {
	r := started(t)
	const lost = -1
	for _, day := range [][2]int{{0, 2}, {0, 0}, {4, 0}, {0, lost}, {lost, 0}, {0, 2}, {0, 2}, {2, 2}, {0, 6}, {2, 4}} {
		for i, c := range []league.Caller{ada, bob} {
			if day[i] == lost {
				must(r.Session.SubmitTyped(c, session.OnDay(0), losingRoute))
			} else {
				r.win(c, day[i])
			}
		}
		r.nextDay()
	}
	duel := must(r.League.Versus(ada, bob.Player))
	equal(t, "wins, losses and ties", []int{duel.Wins, duel.Losses, duel.Ties}, []int{5, 1, 2})
	var days []storage.DayNumber
	for _, pair := range duel.Last {
		days = append(days, pair[0].Day)
	}
	equal(t, "the last days", days, []storage.DayNumber{10, 9, 8, 7, 6, 3, 2})

	s := must(r.League.Stats(bob))
	equal(t, "rounds over par", s.OverPar, map[int]int{0: 3, 2: 4, 4: 1, 6: 1})
	equal(t, "rank, players and recent days", []int{s.Rank, s.Players, len(s.Recent)}, []int{2, 2, 11})
}

func TestRowsUseTheLastKnownName(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	renamed := ada
	renamed.Name = "Countess"
	must(r.League.NoteRequest(renamed, ""))
	must(r.League.NoteRequest(bob, ""))
	equal(t, "names", names(r.board(storage.Period{Span: storage.OneDay})), []string{"Countess"})
	equal(t, "what is held about an onlooker", must(r.League.Dossier(bob)), league.Dossier{})
}
