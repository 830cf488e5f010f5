package league

import (
	"iter"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

func (g *Game) saboteurs(day storage.DayNumber) storage.Standings {
	return g.tx.Standings(calendar.PeriodOf(storage.OneDay, day, 0).Sabotage())
}

// TopSaboteurs yields those with a day's highest gain, the earliest first. As with its crown, having seen the drive ahead rules a player out.
func (g *Game) TopSaboteurs(day storage.DayNumber) iter.Seq[storage.Standing] {
	return scoring.Crowned(g.saboteurs(day).Rows(0), func(id storage.PlayerID) bool { return g.ResultOn(day, id).Insider })
}

// TopSabotage returns the change of the first of them.
func (g *Game) TopSabotage(day storage.DayNumber) (storage.Sabotage, bool) {
	for row := range g.TopSaboteurs(day) {
		return g.tx.Sabotages().Get(storage.ResultID{Player: row.Player, Day: day})
	}
	return storage.Sabotage{}, false
}

// Saboteurs ranks a day's saboteurs by their gains.
func (g *Game) Saboteurs(day storage.DayNumber) Ranking { return g.saboteurs(day) }

// SabotageOn returns a player's best change to a day's drive, or the zero Sabotage.
func (g *Game) SabotageOn(day storage.DayNumber, player storage.PlayerID) storage.Sabotage {
	s, _ := g.tx.Sabotages().Get(storage.ResultID{Player: player, Day: day})
	return s
}

// keepSabotage stores a try on the open day if it gains more than the player's best, and adds the difference to their standings.
func (g *Game) keepSabotage(player storage.PlayerID, try storage.SabotageTry) {
	day := g.today
	more := try.Gain - g.SabotageOn(day.Number, player).Gain
	if more <= 0 {
		return
	}
	best := storage.Sabotage{ResultID: storage.ResultID{Player: player, Day: day.Number}, SabotageTry: try, Order: g.NextOrder()}
	g.tx.Sabotages().Put(best)
	if g.IsUnranked(player) {
		return
	}
	for _, period := range scoring.SabotagePeriods(day.Number, day.Date, g.ResultOn(day.Number, player).Insider) {
		table := g.tx.Standings(period)
		table.Set(player, table.Score(player)+more, best.Order)
	}
	g.Outdate(storage.EditID{Day: day.Number})
}
