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

// won reports whether a player has won a day, ranked or not.
func (g *game) won(day storage.DayNumber, id storage.PlayerID) bool {
	return g.Results().Has(storage.ResultID{Player: id, Day: day}) && g.resultOn(day, id).Won()
}

// score stores a result of the open day, and carries any change in its points
// to the player's total and to every table of standings.
func (g *game) score(player *storage.Player, r *storage.Result) {
	first, gain := r.Points == 0, scoring.WinOf(*r).Points(g.today.Puzzle.Par)-r.Points
	if gain == 0 {
		g.Results().Put(*r)
		return
	}
	r.Points += gain
	r.Order = g.NextOrder()
	g.Results().Put(*r)
	if player.Points += gain; first {
		scoring.Credit(player, r.Points)
	}
	if g.unranked(r.Player) {
		return
	}
	g.outdate(storage.EditID{Day: r.Day})
	g.winners(r.Day).Set(r.Player, r.Points, r.Order)
	g.Standings(storage.Period{Span: storage.AllTime}).Set(r.Player, player.Points, r.Order)
	if !first {
		g.streaks().Set(r.Player, 0, 0)
	}
	g.streaks().Set(r.Player, player.Streak, r.Order)
	if event := g.footnote(r.Day).Event; event != 0 {
		table := g.Standings(event.Period())
		table.Set(r.Player, table.Score(r.Player)+gain, r.Order)
	}
	recent := g.earnedSince(r.Player, min(calendar.FirstDate(storage.OneWeek, r.Date), calendar.FirstDate(storage.OneMonth, r.Date)))
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
		period := calendar.PeriodOf(span, r.Day, r.Date)
		table, days := g.Standings(period), placesIn(period, recent)
		now := scoring.BestDays(span, days).Score
		// Only the whole record knows the order of a score that fell, and the results behind a day that opened under a clock set back.
		if days[0].Score -= gain; gain < 0 || scoring.BestDays(span, days).Score != table.Score(r.Player) {
			record, _ := recordOf(g.Tx, r.Player)
			place := record.Career(daysOf(g.Tx)).Places[period]
			table.Set(r.Player, place.Score, place.Order)
		} else {
			table.Set(r.Player, now, r.Order)
		}
	}
}

func placesIn(period storage.Period, results []storage.Earned) (days []scoring.Place) {
	for _, r := range results {
		if calendar.FirstDate(period.Span, r.Date) == storage.Date(period.Number) {
			days = append(days, scoring.Place{Score: r.Points})
		}
	}
	return days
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
	if day.Rest {
		return
	}
	winners := g.winners(day.Number)
	missed := slices.DeleteFunc(g.unrankedPlayers(), func(id storage.PlayerID) bool { return g.won(day.Number, id) })
	for row := range g.streaks().Rows(0) {
		if winners.Score(row.Player) == 0 {
			missed = append(missed, row.Player)
		}
	}
	for _, id := range missed {
		if p, _ := g.Players().Get(id); p.Streak > 0 && !rulingOn(g.Tx, id).Excuses(day.Number) {
			if scoring.Charge(&p); p.Streak == 0 {
				g.streaks().Set(id, 0, 0)
			}
			g.Players().Put(p)
		}
	}
}

// countServerStreak adds a closed day to the server's streak.
func (g *game) countServerStreak(won, rest bool) {
	if won {
		g.server.Streak++
		g.server.BestStreak = max(g.server.BestStreak, g.server.Streak)
	} else if !rest {
		g.server.Streak = 0
	}
}

// frozenDays counts the days since a player's last win that a freeze has carried their streak over.
func (g *game) frozenDays(p storage.Player) (frozen int) {
	for n := g.today.Number - 1; p.Streak > 0 && n > 0 && !g.won(n, p.ID); n-- {
		if day, _ := g.Days().Get(n); !day.Rest && !rulingOn(g.Tx, p.ID).Excuses(n) {
			frozen++
		}
	}
	return frozen
}

// leaders yields those who take a day's crown, or would if it closed now.
func (g *game) leaders(day storage.DayNumber) iter.Seq[storage.Standing] {
	return scoring.Crowned(g.winners(day).Rows(0), func(id storage.PlayerID) bool { return g.resultOn(day, id).Insider })
}

// awardCrowns crowns the leaders of a closing day.
func (g *game) awardCrowns(day storage.DayNumber) {
	if g.footnote(day).Void {
		return
	}
	for _, row := range slices.Collect(g.leaders(day)) {
		result := g.resultOn(day, row.Player)
		result.Crown = true
		g.Results().Put(result)
		player, _ := g.Players().Get(result.Player)
		player.Crowns++
		g.Players().Put(player)
	}
}

// forgetStandings takes a player out of every table of standings. A crown that they held alone passes on.
func (g *game) forgetStandings(id storage.PlayerID) {
	record, won := recordOf(g.Tx, id)
	for period := range record.Career(daysOf(g.Tx)).Places {
		g.Standings(period).Set(id, 0, 0)
	}
	for i, r := range won {
		if r.Crown || record.Wins[i].Gain.Score > 0 {
			g.outdateDay(r.Day)
		}
		if r.Crown {
			g.startRecount()
		}
	}
}
