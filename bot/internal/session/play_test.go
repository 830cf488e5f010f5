package session_test

import (
	"errors"
	"testing"
	"time"

	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/sabotage"
	"clonedrive/puzzles"
)

func TestAPlanIsAWinOnlyOnceItHasEnded(t *testing.T) {
	r := newRig(t)
	if b := must(r.Decide(seat(ada, today), session.Plan{Moves: movesOf(parRoute)})); b.Unsent != nil {
		t.Error("a run that is under way was kept as a win")
	}
	equal(t, "submitting nothing", errors.Is(errOf(r.SubmitUnsent(ada, today)), session.ErrNoRun), true)
	equal(t, "the unsent win", r.play(ada, today, slowRoute).Unsent.Moves().String(), slowRoute)
	for range 2 {
		out := must(r.SubmitUnsent(ada, today))
		equal(t, "points, and rounds over par", []int{out.Best.Points, out.Par.Over}, []int{90, 2})
		equal(t, "a first win, with nothing left to send", out.Score.Before == nil && out.Unsent == nil, true)
	}
}

func TestAHintIsSoldOnceAndOnTheTermsOfItsOffer(t *testing.T) {
	r, at := newRig(t), seat(ada, today)
	equal(t, "the offer", must(r.Hint(at, nil)).Offer, &session.HintOffer{Price: 25, Reach: 75})
	for range 2 {
		bought := must(r.BuyHint(t.Context(), at, nil, 0))
		equal(t, "the hint", bought.Hints.Moves.String(), "E 0:10")
		equal(t, "the price", bought.Paid, 25)
	}
	must(r.Submit(bob, today, movesOf("E 0:10 E 1:10 B 2:21")))
	again := must(r.BuyHint(t.Context(), seat(bob, today), nil, 0))
	equal(t, "after a win it is only offered again", again.Offer != nil && again.Hints.Count == 0, true)
}

func TestFreeHintsComeOneAtATime(t *testing.T) {
	r := newRig(t)
	at := seat(ada, must(r.Deal(t.Context(), ada, 1)))
	for _, want := range []string{"E 0:10", "E 0:10 E 1:10", parRoute} {
		hints := must(r.Hint(at, nil)).Hints
		equal(t, "the hint", hints.Moves.String(), want)
		equal(t, "another is offered", hints.Offered, want != parRoute)
		at.Hints = hints.Count
	}
	refused(t, errOf(r.Hint(at, nil)), "hints_used")
}

func TestASabotageIsCheckedAndLimited(t *testing.T) {
	r := newRig(t)
	refused(t, errOf(r.Sabotage(t.Context(), ada, 1, nil)), "sabotage_locked")
	must(r.Submit(ada, today, movesOf(parRoute)))
	bad, _ := errors.AsType[*sabotage.Mistake](errOf(r.Sabotage(t.Context(), ada, 1, sabotage.Cells{{Floor: 9}})))
	equal(t, "a cell outside", bad, &sabotage.Mistake{Kind: sabotage.Outside, Cell: engine.Cell{Floor: 9}})
	r.now = r.now.Add(time.Minute)
	for range 60 {
		must(r.Sabotage(t.Context(), ada, 1, nil))
	}
	refused(t, errOf(r.Sabotage(t.Context(), ada, 1, nil)), "too_fast")
	r.now = r.now.Add(time.Second)
	must(r.Sabotage(t.Context(), ada, 1, nil))
}

func TestOnlyABetterSabotageOfTheOpenDayIsKept(t *testing.T) {
	r := newRig(t)
	must(r.Submit(ada, today, movesOf(parRoute)))
	early := must(r.Workbench(ada, 0))
	for _, c := range [][2]int{{3, 3}, {2, 3}, {5, 5}} {
		equal(t, "the best gain", must(r.KeepBest(ada, early, sabotage.Try{Gain: c[0]})).Gain, c[1])
	}
	r.nextDay()
	equal(t, "a try that ends after the close", must(r.KeepBest(ada, early, sabotage.Try{Gain: 9})).Gain, 5)
}

func TestAClosedDayCannotBeChangedIntoTodays(t *testing.T) {
	r := newRig(t)
	cells, next := sabotage.Cells{{Floor: 1, Pos: 50}}, standIn(0)
	next.Drive = sabotage.Apply(must(r.Look(seat(ada, today))).Drive, cells)
	must(r.parts.League.LoadSet(admin, puzzles.Set{Puzzles: []puzzles.Puzzle{next}}, false))
	r.nextDay()
	must(r.Sabotage(t.Context(), ada, 1, nil))
	refused(t, errOf(r.Sabotage(t.Context(), ada, 1, cells)), "drive_like_today")
}

func TestAHintGivesTheWaitThatAPlayerLacks(t *testing.T) {
	p := puzzles.Puzzle{Drive: enginetest.Drawn("..X$..... D.....K^. .^SO..$+#", 6, 1)}.Solved()
	equal(t, "the hint", must(session.HintAfter(p, "E 0:7")).String(), "7W E 0:7")
}

func TestASurveyCountsTheSlipOfEveryRareRoute(t *testing.T) {
	t.Parallel()
	routes := map[string]int{}
	for first := 12; first < 24; first++ {
		for second := first; second < first+5; second++ {
			for third := second + 1; third < second+6; third++ {
				at := func(floor, pos int) string { return engine.Cell{Floor: floor, Pos: pos}.String() }
				routes["E "+at(0, first)+" E "+at(1, second)+" B "+at(2, third)] = 1
			}
		}
	}
	all := must(session.SurveyOf(standIn(1), routes))
	equal(t, "routes and slips", []int{all.Routes, all.Slipped}, []int{300, 300})
	equal(t, "partial", all.Partial, false)
}
