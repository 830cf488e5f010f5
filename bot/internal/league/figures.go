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

// score stores a result of the open day and, if it is a win, its player. It carries any change in its points to the player's total and the day's standings.
func (g *game) score(player *storage.Player, r *storage.Result) {
	before := r.Points
	if r.Points = scoring.WinOf(*r).Points(g.today.Puzzle.Par); r.Points == before {
		g.store(*player, *r)
		return
	}
	r.Order = g.NextOrder()
	if player.Points += r.Points - before; before == 0 {
		scoring.Credit(player, r.Points)
	}
	if g.unranked(r.Player) {
		g.recallRuling(r.Player)
		g.store(*player, *r)
		return
	}
	g.Results().Jot(*r)
	g.Players().Jot(*player)
	g.outdate(storage.EditID{Day: r.Day})
	g.winners(r.Day).Set(r.Player, r.Points, r.Order)
	g.scored = true
}

func (g *game) store(player storage.Player, r storage.Result) {
	if g.Results().Put(r); r.Won() {
		g.Players().Put(player)
	}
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

// frozenDays counts the days before a win, and since the player's last, that a freeze carried their streak over.
func (g *game) frozenDays(win storage.Result) (frozen int) {
	for n := win.Day - 1; win.Streak > 1 && n > 0 && !g.won(n, win.Player); n-- {
		if day, _ := g.Days().Get(n); !day.Rest && !rulingOn(g.Tx, win.Player).Excuses(n) {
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
	for _, r := range won {
		g.outdateDay(r.Day) // its post counts the winners
		if r.Crown {
			g.startRecount()
		}
	}
}
