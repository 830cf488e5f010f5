package league_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// sabotage records a gain on the latest day, as if a cell had given it.
func (r *rig) sabotage(c league.Caller, gain int) (session.Workbench, error) {
	w, err := r.Session.Workbench(c, 0)
	if err != nil {
		return w, err
	}
	check(r.League.Update(guild, func(g *league.Game) error {
		play := g.PlayOn(g.Today(), c.Player)
		play.Sabotage = storage.SabotageTry{Cells: sabotage.Cells{{Pos: gain}}.String(), Gain: gain, Par: w.Par + gain}
		g.KeepPlay(c, play.Play)
		return nil
	}))
	return r.Session.Workbench(c, 0)
}

func TestSabotageOpensAtParAndKeepsTheBest(t *testing.T) {
	r := started(t)
	r.win(ada, 2)
	refused(t, errOf(r.sabotage(ada, 3)), "reach today's par")
	points := r.win(ada, 0).Result.Points
	check(r.League.Editing(guild, storage.EditID{Day: 1}, r.now))
	check(r.League.Edited(guild, storage.EditID{Day: 1}, r.now))
	for _, c := range [][2]int{{3, 3}, {5, 5}} {
		equal(t, "the best gain", must(r.sabotage(ada, c[0])).Gain, c[1])
	}
	equal(t, "the edits that a gain makes due", len(r.agenda().Edits), 1)
	r.restart()
	recap := r.nextDay()
	equal(t, "a closed day is open to all", must(r.Session.Workbench(bob, 1)).Top, 5)
	equal(t, "saboteurs", names(recap.Saboteurs), []string{ada.Name})
	equal(t, "points", r.record(ada).Points, points)
	var lines bytes.Buffer
	check(r.League.Export(&lines))
	equal(t, "the export has it", strings.Contains(lines.String(), `"day":1,"player":"`+ada.Player.String()+`","gain":5,"cells":"0:5"}`), true)
	r.derived()
}

func TestSabotageBreaksATieOfChampions(t *testing.T) {
	r := started(t)
	var recap league.Bulletin
	for day := range 7 {
		for _, c := range []league.Caller{ada, bob, cy} {
			r.win(c, 0)
		}
		must(r.sabotage(ada, 1))
		if day == 0 {
			must(r.sabotage(bob, 6))
		}
		recap = r.nextDay()
	}
	equal(t, "champions", names(recap.Recap.Champions[0].Rows), []string{ada.Name})
	equal(t, "by sabotage", recap.Recap.Champions[0].BySabotage, true)
	week := must(r.League.PeriodAgo(guild, storage.SabotageWeek, 1))
	equal(t, "the gain beside the week's points", r.board(must(r.League.PeriodAgo(guild, storage.OneWeek, 1)))[0].Gain, 7)
	equal(t, "the week's sabotage", names(r.board(week)), []string{ada.Name, bob.Name})
	refused(t, errOf(r.League.PeriodAgo(guild, storage.OneWeek, 2)), "first day")
	refused(t, errOf(r.League.PeriodAgo(guild, storage.AllTime, 1)), "goes with")
	equal(t, "a day ago", must(r.League.PeriodAgo(guild, storage.OneDay, 7)).Number, 1)

	must(r.League.Forget(context.Background(), bob))
	equal(t, "the saboteur's drive passes on", must(r.League.Bulletin(guild, league.RecapPost(1))).Recap.Sabotage.Cells, "0:1")
	must(r.League.Forget(context.Background(), ada))
	refused(t, errOf(r.look(cy, session.Source{Origin: session.FromSabotage, Number: 1})), "no saboteur")
	r.derived()
}

func TestTheOpenDaysSabotageCannotBePlayed(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	must(r.sabotage(ada, 3))
	refused(t, errOf(r.look(bob, session.Source{Origin: session.FromSabotage, Number: 1})), "no saboteur")
	refused(t, errOf(r.Session.Crowd(t.Context(), session.Seat{Caller: ada, Source: session.OnDay(1)})), "clos")
}

func TestATrailTellsTheDayInOrder(t *testing.T) {
	r := started(t)
	lose := func(c league.Caller, moves string) { must(r.Session.SubmitTyped(c, session.OnDay(0), moves)) }
	lose(ada, "W")
	lose(ada, "W")
	lose(ada, "E 0:10")
	must(r.hint(ada, 1))
	r.win(ada, 4)
	r.win(ada, 6)
	lose(ada, "W")
	r.win(ada, 0)
	lose(ada, "E 0:10")
	r.win(bob, 2)
	r.win(bob, 0)
	r.win(cy, 0)
	for c, want := range map[league.Caller]storage.Trail{ada: "LLHWLP", bob: "WP", cy: "P"} {
		equal(t, "the trail of "+c.Name, must(r.Session.Share(c, 1)).Trail, want)
	}
	refused(t, errOf(r.Session.Share(cy, 1)), "already")
	must(r.sabotage(cy, 2))
	equal(t, "a gain can be shared", must(r.Session.Share(cy, 1)).Gain, 2)
	refused(t, errOf(r.Session.Share(cy, 1)), "already")
	must(r.sabotage(cy, 3))
	equal(t, "and so can a better one", must(r.Session.Share(cy, 1)).Gain, 3)

	recap := r.nextDay().Recap
	equal(t, "honours", [][]string{names(recap.Improved), names(recap.CameBack), names(recap.Debuts)},
		[][]string{{ada.Name}, {bob.Name, ada.Name}, {cy.Name, bob.Name, ada.Name}})
	r.nextDay()
	r.nextDay()
	r.win(ada, 0)
	r.win(dee, 0)
	equal(t, "first wins, after a streak was lost", names(r.nextDay().Recap.Debuts), []string{dee.Name})
}

func TestTheGainOfWhoSawTheDriveAheadDecidesNothing(t *testing.T) {
	r := started(t)
	must(r.League.Preview(ada, 2))
	r.nextDay()
	r.win(ada, 0)
	r.win(bob, 0)
	must(r.sabotage(ada, 8))
	equal(t, "the top", must(r.sabotage(bob, 6)).Top, 6)
	equal(t, "the week's sabotage", names(r.board(storage.Period{Span: storage.SabotageWeek})), []string{bob.Name})
	equal(t, "saboteurs", names(r.nextDay().Saboteurs), []string{bob.Name})
	r.derived()
}

func TestAGainMovesWithADayThatAWrongClockOpened(t *testing.T) {
	r := started(t)
	r.pass(1000 * hour)
	r.deliver()
	r.win(ada, 0)
	must(r.sabotage(ada, 4))
	r.pass(-990 * hour)
	equal(t, "this week's sabotage", names(r.board(storage.Period{Span: storage.SabotageWeek})), []string{ada.Name})
	r.verify()
}
