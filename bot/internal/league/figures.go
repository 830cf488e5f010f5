package league

import (
	"iter"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// The stored figures are a cache of what [scoring.Record.Career] gives. This file keeps
// them up to date, by the same steps and without reading more than a change touches.

func (g *Game) streaks() storage.Standings {
	return g.tx.Standings(storage.Period{Span: storage.Streaks})
}

func (g *Game) winners(day storage.DayNumber) storage.Standings {
	return g.tx.Standings(calendar.PeriodOf(storage.OneDay, day, 0))
}

// winnerCount includes those who deleted their data before the close.
func (g *Game) winnerCount(day storage.DayNumber) int {
	return g.winners(day).Len() + g.DayAt(day).Departed
}

// HasWon reports whether a player has won a day, ranked or not.
func (g *Game) HasWon(day storage.DayNumber, id storage.PlayerID) bool {
	return g.ResultOn(day, id).Won()
}

// score stores a result of the open day and, if it is a win, its player. It carries any change in its points to the player's totals and to every standing.
func (g *Game) score(player *storage.Player, r *storage.Result) {
	before := r.Points
	r.Points = scoring.WinOf(*r).Points(g.today.Puzzle.Par)
	if r.Points != before {
		r.Order = g.NextOrder()
		player.Points += r.Points - before
		if before == 0 {
			scoring.Credit(player, r.Points)
		}
	}
	g.tx.Results().Put(*r)
	if r.Won() {
		g.tx.Players().Put(*player)
	}
	switch {
	case r.Points == before:
	case g.IsUnranked(r.Player):
		g.recallRuling(r.Player)
	default:
		g.Outdate(storage.EditID{Day: r.Day})
		g.rank(*player, *r, before)
	}
}

// rank carries a change in a result's points to the standings. It reads none of the player's other results, unless it has to.
func (g *Game) rank(player storage.Player, r storage.Result, before int) {
	g.winners(r.Day).Set(player.ID, r.Points, r.Order)
	if r.Points < before { // A hint has cost points, so a day that did not count may do so now.
		g.rankFromFacts(player.ID)
		return
	}
	g.tx.Standings(storage.Period{Span: storage.AllTime}).Set(player.ID, player.Points, r.Order)
	if before > 0 { // The streak is the same, but takes the result's new order.
		g.streaks().Set(player.ID, 0, 0)
	}
	g.streaks().Set(player.ID, player.Streak, r.Order)
	if g.today.Event != 0 {
		table := g.tx.Standings(g.today.Event.Period())
		table.Set(player.ID, table.Score(player.ID)+r.Points-before, r.Order)
	}
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
		table := g.tx.Standings(calendar.PeriodOf(span, r.Day, r.Date))
		score, parts := table.Parts(player.ID)
		if scoring.Sum(parts) != score { // The score was stored without its parts.
			g.rankFromFacts(player.ID)
			return
		}
		parts = scoring.RaiseDay(span, parts, before, r.Points)
		table.Set(player.ID, scoring.Sum(parts), r.Order, parts...)
	}
}

// rankFromFacts puts a player where all their results have them, in the longer periods that the open day counts towards.
func (g *Game) rankFromFacts(id storage.PlayerID) {
	record, _ := g.recordOf(id)
	totals := record.Career(daysOf(g.tx)).Totals
	periods := []storage.Period{g.today.Event.Period()}
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth, storage.AllTime, storage.Streaks} {
		periods = append(periods, calendar.PeriodOf(span, g.today.Number, g.today.Date))
	}
	for _, period := range periods {
		g.reposition(period, id, totals[period])
	}
}

// reposition gives a player a total, and its order even if the score is the one that they have.
func (g *Game) reposition(period storage.Period, id storage.PlayerID, total scoring.Total) {
	g.tx.Standings(period).Set(id, 0, 0)
	g.tx.Standings(period).Set(id, total.Score, total.Order, total.Parts...)
}

// SetRating puts a player in the ladder's standings, unless they are unranked.
func (g *Game) SetRating(id storage.PlayerID, rating scoring.Total) {
	if !g.IsUnranked(id) {
		g.reposition(storage.Period{Span: storage.Ratings}, id, rating)
	}
}

// settleStreaks charges a closing day to those who missed it. It looks only at
// running streaks, so players who have drifted away cost nothing.
func (g *Game) settleStreaks(day storage.Day) {
	if day.Rest {
		return
	}
	winners := g.winners(day.Number)
	missed := slices.DeleteFunc(g.unrankedPlayers(), func(id storage.PlayerID) bool { return g.HasWon(day.Number, id) })
	for row := range g.streaks().Rows(0) {
		if winners.Score(row.Player) == 0 {
			missed = append(missed, row.Player)
		}
	}
	for _, id := range missed {
		if p, _ := g.tx.Players().Get(id); p.Streak > 0 && !rulingOn(g.tx, id).Excuses(day.Number) {
			scoring.Charge(&p)
			if p.Streak == 0 {
				g.streaks().Set(id, 0, 0)
			}
			g.tx.Players().Put(p)
		}
	}
}

// countServerStreak adds a closed day to the server's streak.
func (g *Game) countServerStreak(won, rest bool) {
	if won {
		g.server.Streak++
		g.server.BestStreak = max(g.server.BestStreak, g.server.Streak)
	} else if !rest {
		g.server.Streak = 0
	}
}

// FrozenDays counts the days before a win, and since the player's last, that a freeze carried their streak over.
func (g *Game) FrozenDays(win storage.Result) (frozen int) {
	for n := win.Day - 1; win.Streak > 1 && n > 0 && !g.HasWon(n, win.Player); n-- {
		if day, _ := g.tx.Days().Get(n); !day.Rest && !rulingOn(g.tx, win.Player).Excuses(n) {
			frozen++
		}
	}
	return frozen
}

// leaders yields those who take a day's crown, or would if it closed now.
func (g *Game) leaders(day storage.DayNumber) iter.Seq[storage.Standing] {
	return scoring.Crowned(g.winners(day).Rows(0), func(id storage.PlayerID) bool { return g.ResultOn(day, id).Insider })
}

// awardCrowns crowns the leaders of a closing day.
func (g *Game) awardCrowns(day storage.DayNumber) {
	if g.DayAt(day).Void {
		return
	}
	for _, row := range slices.Collect(g.leaders(day)) {
		result := g.ResultOn(day, row.Player)
		result.Crown = true
		g.tx.Results().Put(result)
		player, _ := g.tx.Players().Get(result.Player)
		player.Crowns++
		g.tx.Players().Put(player)
	}
}

// forgetStandings takes a player out of every table of standings. A crown that they held alone passes on.
func (g *Game) forgetStandings(id storage.PlayerID) {
	record, won := g.recordOf(id)
	for period := range record.Career(daysOf(g.tx)).Totals {
		g.tx.Standings(period).Set(id, 0, 0)
	}
	for _, r := range won {
		g.outdateDay(r.Day) // The day's post counts the winners.
		if r.Crown {
			g.StartRecount()
		}
	}
}
