package league

import (
	"slices"

	"clonedrive/storage"
)

// What a win is worth.
const (
	MaxPoints = 100
	MinPoints = 10
	HintPrice = 25
	// A round over par costs FirstTryCost + EarnBack at the first win, and a
	// faster win gives EarnBack of that back.
	FirstTryCost = 2
	EarnBack     = 3
)

// How many of a player's best days count towards a week and a month.
const (
	WeekDays  = 5
	MonthDays = 20
)

// OverPar counts the rounds over par. A win under an unproven par counts as par.
func OverPar(rounds, par int) int { return max(rounds-par, 0) }

func points(r storage.Result, par int) int {
	if !r.Won() {
		return 0
	}
	return max(MinPoints, MaxPoints-FirstTryCost*OverPar(r.First, par)-EarnBack*OverPar(r.Best, par)-HintPrice*r.Hints)
}

func (g *game) winners(day storage.DayNumber) storage.Standings {
	return g.Standings(periodOf(storage.OneDay, day, 0))
}

// score stores a result of the open day, and carries any change in its points
// to the player's total and to every table of standings.
func (g *game) score(player *storage.Player, r *storage.Result) {
	gain := points(*r, g.today.Puzzle.Par) - r.Points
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
	recent := g.earnedSince(r.Player, min(firstDate(storage.OneWeek, r.Date), firstDate(storage.OneMonth, r.Date)))
	before := slices.Clone(recent)
	before[0].Points -= gain
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
		period := periodOf(span, r.Day, r.Date)
		table, results := g.Standings(period), recent
		if bestDays(period, before) != table.Score(r.Player) {
			// A day that opened under a clock set back hides the results before it.
			results = slices.Collect(g.EarnedBy(r.Player))
		}
		table.Set(r.Player, bestDays(period, results), r.Order)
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

// bestDays adds up the results that count towards a week or a month.
func bestDays(period storage.Period, results []storage.Earned) int {
	var scores []int
	for _, r := range results {
		if firstDate(period.Span, r.Date) == storage.Date(period.Number) {
			scores = append(scores, r.Points)
		}
	}
	slices.Sort(scores)
	counted := MonthDays
	if period.Span == storage.OneWeek {
		counted = WeekDays
	}
	sum := 0
	for _, s := range scores[max(len(scores)-counted, 0):] {
		sum += s
	}
	return sum
}
