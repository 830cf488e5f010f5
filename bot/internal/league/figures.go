package league

import (
	"iter"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// The stored figures are a cache of what [scoring.Derive] gives. This file keeps
// them up to date, by the same steps and without reading more than a change touches.

func (g *game) streaks() storage.Standings { return g.Standings(storage.Period{Span: storage.Streaks}) }

func (g *game) winners(day storage.DayNumber) storage.Standings {
	return g.Standings(calendar.PeriodOf(storage.OneDay, day, 0))
}

// winnerCount includes those who deleted their data before the close.
func (g *game) winnerCount(day storage.DayNumber) int {
	return g.winners(day).Len() + g.footnote(day).Departed
}

// score stores a result of the open day, and carries any change in its points
// to the player's total and to every table of standings.
func (g *game) score(player *storage.Player, r *storage.Result) {
	gain := scoring.WinOf(*r).Points(g.today.Puzzle.Par) - r.Points
	if gain == 0 {
		g.Results().Put(*r)
		return
	}
	r.Points += gain
	r.Order = g.NextOrder()
	g.Results().Put(*r)
	player.Points += gain
	g.outdate(storage.EditID{Day: r.Day})

	g.winners(r.Day).Set(r.Player, r.Points, r.Order)
	g.Standings(storage.Period{Span: storage.AllTime}).Set(r.Player, player.Points, r.Order)
	recent := g.earnedSince(r.Player, min(calendar.FirstDate(storage.OneWeek, r.Date), calendar.FirstDate(storage.OneMonth, r.Date)))
	before := slices.Clone(recent)
	before[0].Points -= gain
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
		period := calendar.PeriodOf(span, r.Day, r.Date)
		table, results := g.Standings(period), recent
		if scoring.BestDays(period, before) != table.Score(r.Player) {
			// A day that opened under a clock set back hides the results before it.
			results = slices.Collect(g.EarnedBy(r.Player))
		}
		table.Set(r.Player, scoring.BestDays(period, results), r.Order)
	}
}

// earnedSince returns a player's points from a date on, and perhaps a few
// before, the latest first.
func (g *game) earnedSince(player storage.PlayerID, since storage.Date) []storage.Earned {
	const zoneShift = 2 // a change of zone can set the next day's date back by this much
	var results []storage.Earned
	for r := range g.EarnedBy(player) {
		if r.Date < since-zoneShift {
			break
		}
		results = append(results, r)
	}
	return results
}

// settleStreaks charges a closing day to those who missed it. It looks only at
// running streaks, so players who have drifted away cost nothing.
func (g *game) settleStreaks(day storage.Day) {
	winners := g.winners(day.Number)
	var missed []storage.PlayerID
	for row := range g.streaks().Rows(0) {
		if winners.Score(row.Player) == 0 {
			missed = append(missed, row.Player)
		}
	}
	for _, id := range missed {
		before, _ := g.Players().Get(id)
		p := before
		if scoring.Charge(&p, day); p != before {
			g.streaks().Set(id, p.Streak, 0)
			g.Players().Put(p)
		}
	}
}

// frozenDays counts the days since a player's last win that a freeze has carried their streak over.
func (g *game) frozenDays(p storage.Player) (frozen int) {
	for n := g.today.Number - 1; p.Streak > 0 && n > 0 && g.winners(n).Score(p.ID) == 0; n-- {
		if day, _ := g.Days().Get(n); !day.Rest {
			frozen++
		}
	}
	return frozen
}

// leaders yields those who take a day's crown, or would if it closed now.
func (g *game) leaders(day storage.DayNumber) iter.Seq[storage.Standing] {
	return scoring.Crowned(g.winners(day).Rows(0), func(id storage.PlayerID) bool { return g.resultOn(day, id).Insider })
}

// awardCrowns crowns the leaders of a closed day, unless they have been.
func (g *game) awardCrowns(day storage.DayNumber) {
	var heirs []storage.Result
	for row := range g.leaders(day) {
		result := g.resultOn(day, row.Player)
		if result.Crown {
			return
		}
		heirs = append(heirs, result)
	}
	for _, result := range heirs {
		result.Crown = true
		g.Results().Put(result)
		player, _ := g.Players().Get(result.Player)
		player.Crowns++
		g.Players().Put(player)
	}
}

// forgetStandings takes a player out of every table of standings. A crown that they held alone passes on.
func (g *game) forgetStandings(id storage.PlayerID) {
	for r := range g.Results().Of(id).All() {
		for span := storage.OneDay; span <= storage.Streaks; span++ {
			g.Standings(calendar.PeriodOf(span, r.Day, r.Date)).Set(id, 0, 0)
		}
		for _, period := range scoring.SabotagePeriods(r.Day, r.Date, r.Insider) {
			g.Standings(period).Set(id, 0, 0)
		}
		if r.Crown {
			g.awardCrowns(r.Day)
		}
	}
}
