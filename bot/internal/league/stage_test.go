package league_test

import (
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

func TestHintsAreSoldOneAtATime(t *testing.T) {
	r := started(t)
	for _, c := range [][2]int{{1, 1}, {1, 1}, {3, 2}, {1, 2}, {3, 3}} { // asked for, and held after
		equal(t, "hints held", must(r.hint(ada, c[0])).Hints.Count, c[1])
	}
	equal(t, "hints", must(r.hint(ada, 3)).Hints.Moves.String(), route(0))
	refused(t, errOf(r.hint(ada, 4)), "whole par route")
	r.restart()
	equal(t, "points", r.win(ada, 0).Result.Points, 25)
	equal(t, "a hint seen before, at par", must(r.hint(ada, 3)).Best.Points, 25)

	r.win(bob, 0)
	refused(t, errOf(r.hint(bob, 1)), "at par")
	equal(t, "points", r.record(bob).Points, 100)
}

func TestPracticeTouchesNoScore(t *testing.T) {
	r := started(t)
	r.win(ada, 4)
	r.nextDay()
	deal := must(r.Session.Deal(t.Context(), ada, 5))
	before := must(r.League.Dossier(ada))
	lessons := puzzles.Tutorial().Puzzles
	for source, solution := range map[session.Source]string{session.OnDay(1): route(0), deal: route(0), session.Lesson(uint64(len(lessons))): lessons[len(lessons)-1].Solution.String()} {
		out := must(r.Session.SubmitTyped(ada, source, solution))
		equal(t, "won, live and scored", []bool{out.Run.Won(), out.Live, out.Score != nil}, []bool{true, false, false})
	}
	equal(t, "what is held", must(r.League.Dossier(ada)), before)
	equal(t, "the level dealt", must(r.look(ada, deal)).Level, 5)
	refused(t, errOf(r.look(bob, deal)), "gone")
	refused(t, errOf(r.look(ada, session.Lesson(uint64(len(puzzles.Tutorial().Puzzles)+1)))), "gone")
}

func TestNoFutureDayAndNoPracticeOnToday(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, setOf("Pack", 1), false))
	refused(t, errOf(r.look(ada, session.OnDay(2))), "not come yet")
	refused(t, errOf(r.Session.SubmitTyped(ada, session.OnDay(2), route(0))), "not come yet")
	equal(t, "today by its number is live", must(r.look(ada, session.OnDay(1))).Live, true)
}

func TestACopyOfTodayIsNoPractice(t *testing.T) {
	r := started(t)
	lesson := session.Lesson(uint64(len(puzzles.Tutorial().Puzzles)))
	must(r.League.LoadSet(admin, puzzles.Set{Puzzles: puzzles.Tutorial().Puzzles[lesson.Number-1:]}, false))
	again := standIn(1, 1)
	again.Drive.Clones++
	must(r.League.LoadSet(admin, puzzles.Set{Puzzles: []puzzles.Puzzle{standIn(1, 1), again}}, false))

	r.nextDay()
	refused(t, errOf(r.look(ada, lesson)), "like today's")
	r.nextDay()
	must(r.look(ada, lesson))
	r.nextDay()
	refused(t, errOf(r.look(ada, session.OnDay(3))), "like today's")
	r.nextDay()
	must(r.look(ada, session.OnDay(3)))
}

func TestNearCopy(t *testing.T) {
	moved := func(move func(engine.Cell) engine.Cell) engine.Drive {
		d := standIn(1, 1).Drive
		d.Generator, d.Exit = move(d.Generator), move(d.Exit)
		for i, c := range d.Elevators {
			d.Elevators[i] = move(c)
		}
		return d
	}
	original := standIn(1, 1).Drive
	without := func(n int) engine.Drive {
		d := original
		d.Elevators = d.Elevators[n:]
		return d
	}
	padded := standIn(1, 1).Drive
	for pos := range engine.MaxWidth {
		padded.Elevators = append(padded.Elevators, engine.Cell{Floor: original.Floors, Pos: pos})
	}
	for name, c := range map[string]struct {
		drive engine.Drive
		near  bool
	}{
		"the same":                   {original, true},
		"under a floor of elevators": {padded, true},
		"shifted":                    {moved(func(c engine.Cell) engine.Cell { return engine.Cell{Floor: c.Floor, Pos: c.Pos + 40} }), true},
		"mirrored":                   {moved(func(c engine.Cell) engine.Cell { return engine.Cell{Floor: c.Floor, Pos: 99 - c.Pos} }), true},
		"11 of its 14 marks":         {without(3), true},
		"10 of its 14 marks":         {without(4), false},
		"another drive, by far":      {standIn(1, 2).Drive, false},
	} {
		equal(t, name, league.NearCopy(c.drive, original), c.near)
	}
}

func TestOnlyTheLatestDealsAndBoardsAreKept(t *testing.T) {
	r := newRig(t, monday)
	const savedDeals, savedStates = 10, 50
	var deals []session.Source
	for range savedDeals + 1 {
		deals = append(deals, must(r.Session.Deal(t.Context(), ada, 1)))
	}
	theirs := must(r.Session.SaveState(bob, "WB"))
	var boards []storage.Order
	for range savedStates + 1 {
		boards = append(boards, must(r.Session.SaveState(ada, "WWE")))
	}
	r.restart()
	refused(t, errOf(r.look(ada, deals[0])), "gone")
	must(r.look(ada, deals[1]))
	refused(t, errOf(r.Session.SavedState(ada, boards[0])), "gone")
	refused(t, errOf(r.Session.SavedState(ada, theirs)), "gone")
	equal(t, "boards", []string{must(r.Session.SavedState(ada, boards[1])), must(r.Session.SavedState(bob, theirs))}, []string{"WWE", "WB"})
}

func TestAPreviewCostsTheCrown(t *testing.T) {
	for _, queued := range [][]uint64{nil, {1}} {
		r := started(t)
		must(r.League.LoadSet(bob, setOf("Pack", queued...), false))
		refused(t, errOf(r.League.Preview(admin, 1)), "opened meanwhile")
		seen := must(r.League.Preview(admin, 2))
		r.win(admin, 0)
		equal(t, "the crown of the day before", names(r.nextDay().Leaders), []string{admin.Name})
		equal(t, "the puzzle", r.today().Puzzle, seen.Puzzle)

		equal(t, "points", r.win(admin, 0).Result.Points, 100)
		r.win(ada, 4)
		r.win(bob, 2)
		equal(t, "who leads", names(must(r.League.Bulletin(guild, league.PuzzlePost(2))).Leaders), []string{bob.Name})
		b := r.nextDay()
		equal(t, "the crown", names(b.Leaders), []string{bob.Name})
		equal(t, "the first row", b.Recap.Rows[0], league.Row{Standing: storage.Standing{Player: admin.Player, Score: 100, Rank: 1}, Name: admin.Name, Insider: true})
		r.verify()
	}
}

func TestAnArchiveCostsTheCrownsOfOthersPuzzles(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	must(r.Session.SubmitTyped(bob, session.OnDay(0), losingRoute))
	r.nextDay()
	r.win(ada, 0)
	must(r.League.LoadSet(admin, setOf("Own", 1), false))
	must(r.League.LoadSet(bob, setOf("Other", 2), false))
	equal(t, "queued puzzles at no price", len(r.archive(ada, false).Queued), 0)
	a := r.archive(admin, true)
	equal(t, "queued, played, unseen and results", []int{len(a.Queued), len(a.Played), a.Unseen, len(a.Results)}, []int{2, 2, 1, 1})
	equal(t, "the day of the one result", a.Results[0].Day, 1)
	for _, insider := range []bool{false, true, false} {
		r.nextDay()
		equal(t, "insider", r.win(admin, 0).Result.Insider, insider)
		equal(t, "an insider for nothing", r.win(ada, 0).Result.Insider, false)
	}
}
