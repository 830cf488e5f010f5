package league_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// derived holds what players are shown to what [derive] makes of the facts.
func (r *rig) derived() (crowns, champions int) {
	var facts allFacts
	check(r.League.View(guild, func(g *league.Game) error { facts = factsOf(g); return nil }))
	want := derive(facts)
	standingsOf := func(rows []league.Row) []storage.Standing {
		var list []storage.Standing
		for _, row := range rows {
			list = append(list, row.Standing)
		}
		return byRank(slices.Values(list))
	}
	for _, record := range facts.Records {
		c, career := league.Caller{Guild: guild, Player: record.Player}, want.Careers[record.Player]
		for i, win := range record.Wins {
			got := r.resultOn(c, win.Day)
			equal(r.t, "a win", scoring.Worth{Points: got.Points, Streak: got.Streak, Crown: got.Crown}, career.Wins[i])
			crowns += count(got.Crown)
		}
		equal(r.t, "a record", r.record(c), career.Player)
	}
	for period, rows := range want.Standings {
		if period.Span == storage.OneDay && facts.Days.Get(storage.DayNumber(period.Number)).Void {
			rows = nil
		}
		equal(r.t, fmt.Sprintf("the standings %+v", period), standingsOf(r.board(period)), rows)
	}
	named := map[storage.Period][]storage.Standing{}
	for _, day := range facts.Days {
		for _, period := range day.Finished {
			named[period] = nil
		}
		for _, c := range must(r.League.Bulletin(guild, league.RecapPost(day.Number))).Recap.Champions {
			named[c.Period] = standingsOf(c.Rows)
			champions++
		}
	}
	equal(r.t, "champions", named, want.Champions)
	r.verify()
	return crowns, champions
}

func TestLiveFiguresAreThoseDerivedFromTheFacts(t *testing.T) {
	t.Parallel()
	passedOn, champions := 0, 0
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 11))
		r := newRig(t, "2026-12-24T09:00:00Z") // a week, a month and a year end soon
		r.setup(league.Settings{})
		for range 150 {
			c := member(1 + random.IntN(4))
			switch n := random.IntN(40); {
			case n < 5:
				r.win(c, 0)
				_, _ = r.sabotage(c, 1+random.IntN(3)) // refused to one who was forgotten
			case n < 20:
				r.win(c, 2*random.IntN(3))
			case n < 22:
				_, _ = r.hint(c, 1+random.IntN(standInHints)) // it may be refused
			case n < 24:
				must(r.League.Preview(c, r.today().Number+1))
			case n < 35:
				r.nextDay()
			case n < 36:
				check(r.League.Skip(admin))
			case n < 37:
				check(r.League.Pause(admin))
				r.pass(time.Duration(random.IntN(100)) * hour)
				check(r.League.Resume(admin))
			case n < 38:
				before, _ := r.derived()
				held := r.record(c).Crowns
				must(r.League.Forget(context.Background(), c))
				after, named := r.derived()
				passedOn, champions = passedOn+after-(before-held), champions+named
			default:
				r.derived()
			}
			r.deliver()
		}
		r.derived()
	}
	if passedOn == 0 || champions == 0 {
		t.Errorf("%d crowns passed on and %d champions were named; the games must have both", passedOn, champions)
	}
}

func TestACrownPassesOnToTheBestWhoHadNotSeenThePuzzle(t *testing.T) {
	r := started(t)
	must(r.League.Preview(admin, 2))
	r.nextDay()
	for c, over := range map[league.Caller]int{ada: 0, bob: 0, admin: 2, cy: 4, dee: 4} {
		r.win(c, over)
	}
	r.nextDay()
	for _, c := range []struct {
		leaves  league.Caller
		holders []string
	}{{ada, []string{bob.Name}}, {bob, []string{cy.Name, dee.Name}}, {cy, []string{dee.Name}}, {dee, nil}} {
		must(r.League.Forget(context.Background(), c.leaves))
		equal(t, "the crown without "+c.leaves.Name, sorted(names(must(r.League.Bulletin(guild, league.RecapPost(2))).Leaders)), c.holders)
		r.derived()
	}
}

func TestACrownThatFormat1LeftVacantIsNoDamage(t *testing.T) {
	r := played(t)
	check(r.db.Update(guild, func(tx *storage.Tx) error {
		alter(tx.Results(), storage.ResultID{Player: ada.Player, Day: 1}, func(r *storage.Result) { r.Crown = false })
		alter(tx.Players(), ada.Player, func(p *storage.Player) { p.Crowns-- })
		return nil
	}))
	r.verify()
}
