package league

import (
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A Recap is how a closed day went.
type Recap struct {
	Rows       []Row       // every winner, best first
	OverPar    map[int]int // winners by the rounds that their best run was over par
	Milestones []Row       // scored by their streaks, longest first
	Champions  []Champions
}

// Champions are those who share rank 1 of a week or month that has ended.
type Champions struct {
	Period storage.Period
	Rows   []Row
}

func milestone(streak int) bool {
	return slices.Contains([]int{7, 14, 30, 50}, streak) || streak%100 == 0 || streak%365 == 0
}

func (g *game) recap(day storage.Day) Recap {
	recap := Recap{OverPar: map[int]int{}}
	for standing := range g.winners(day.Number).Rows(0) {
		row, result := g.dayRow(standing, day.Number)
		recap.Rows = append(recap.Rows, row)
		recap.OverPar[scoring.OverPar(result.Best, result.Par)]++
		if milestone(result.Streak) {
			row.Score, row.Insider = result.Streak, false
			recap.Milestones = append(recap.Milestones, row)
		}
	}
	slices.SortStableFunc(recap.Milestones, func(a, b Row) int { return b.Score - a.Score })
	for _, period := range day.Finished {
		champions := Champions{Period: period}
		for _, standing := range scoring.Champions(g.Standings(period).Rows(0)) {
			champions.Rows = append(champions.Rows, g.row(standing))
		}
		if len(champions.Rows) > 0 {
			recap.Champions = append(recap.Champions, champions)
		}
	}
	return recap
}

// finishPeriods returns the weeks and months that are over on the date of a
// close, and that no recap has named. The day before counts too, since a pause
// can close the last day of a week before the week ends.
func (g *game) finishPeriods(date storage.Date) []storage.Period {
	days := []storage.Day{g.today}
	if before, ok := g.Days().Get(g.today.Number - 1); ok {
		days = []storage.Day{before, g.today}
	}
	var finished []storage.Period
	finish := func(span storage.Span, named *storage.Date) {
		for _, day := range days {
			if first := calendar.FirstDate(span, day.Date); *named < first && first < calendar.FirstDate(span, date) {
				*named = first
				finished = append(finished, calendar.PeriodOf(span, day.Number, day.Date))
			}
		}
	}
	finish(storage.OneWeek, &g.server.NamedWeek)
	finish(storage.OneMonth, &g.server.NamedMonth)
	return finished
}
