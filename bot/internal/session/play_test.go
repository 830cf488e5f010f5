package session_test

import (
	"errors"
	"testing"
	"time"

	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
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
	for range 60 {
		must(r.Sabotage(t.Context(), ada, 1, nil))
	}
	refused(t, errOf(r.Sabotage(t.Context(), ada, 1, nil)), "too_fast")
	r.now = r.now.Add(time.Second)
	must(r.Sabotage(t.Context(), ada, 1, nil))
}
