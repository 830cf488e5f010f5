package league

import (
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A Recap is how a closed day went.
type Recap struct {
	Rows       []Row       // Rows has every winner, best first.
	OverPar    map[int]int // OverPar counts the winners by the rounds that their best run was over par.
	Milestones []Row       // Milestones are scored by their streaks, longest first.
	Champions  []Champions
	Improved   []Row            // Improved has those whose best win was furthest ahead of their first, scored by that.
	CameBack   []Row            // These reached par after a slower win.
	Debuts     []Row            // These won their first day.
	Sabotage   storage.Sabotage // The sabotage is that of the first of the day's saboteurs.
	Tally      storage.Tally    // The tally is that of the day's number so far, and zero while it is too small to be shown.
}

// Champions are those who lead a week, month or event that has ended.
type Champions struct {
	Period     storage.Period
	Event      string // Event is its name, if the period is one.
	Rows       []Row
	BySabotage bool // BySabotage says that others had as many points.
}

func milestone(streak int) bool {
	return slices.Contains([]int{7, 14, 30, 50}, streak) || streak%100 == 0 || streak%365 == 0
}

func (g *Game) recap(day storage.Day) Recap {
	recap := Recap{OverPar: map[int]int{}}
	recap.Sabotage, _ = g.TopSabotage(day.Number)
	for standing := range g.winners(day.Number).Rows(0) {
		row, result := g.dayRow(standing, day.Number)
		recap.Rows = append(recap.Rows, row)
		recap.OverPar[scoring.OverPar(result.Best, result.Par)]++
		recap.honour(row, result, result.Streak == 1 && g.firstWin(row.Player) == day.Number)
		if milestone(result.Streak) {
			row.Score, row.Insider = result.Streak, false
			recap.Milestones = append(recap.Milestones, row)
		}
	}
	slices.SortStableFunc(recap.Milestones, func(a, b Row) int { return b.Score - a.Score })
	for _, period := range day.Finished {
		if champions := g.champions(period); len(champions.Rows) > 0 {
			recap.Champions = append(recap.Champions, champions)
		}
	}
	g.callFeatures(func(f Hooks) { f.OnRecap(day, &recap) })
	return recap
}

func (g *Game) championsOf(period storage.Period) []storage.Standing {
	return scoring.Champions(g.tx.Standings(period).Rows(0), g.tx.Standings(period.Sabotage()).Score)
}

func (g *Game) champions(period storage.Period) Champions {
	champions := Champions{Period: period, Event: g.eventOf(period).Name}
	for _, standing := range g.championsOf(period) {
		champions.Rows = append(champions.Rows, g.row(standing))
	}
	for next := range g.tx.Standings(period).Rows(len(champions.Rows)) {
		champions.BySabotage = next.Rank == 1
		break
	}
	return champions
}

func (r *Recap) honour(row Row, result storage.Result, debut bool) {
	row.Insider = false
	if debut {
		r.Debuts = append(r.Debuts, row)
	}
	if result.First > result.Par && result.Best <= result.Par {
		r.CameBack = append(r.CameBack, row)
	}
	row.Score = result.First - result.Best
	switch {
	case row.Score == 0:
	case len(r.Improved) == 0 || row.Score > r.Improved[0].Score:
		r.Improved = []Row{row}
	case row.Score == r.Improved[0].Score:
		r.Improved = append(r.Improved, row)
	}
}

func (g *Game) firstWin(player storage.PlayerID) storage.DayNumber {
	for r := range g.tx.Results().Of(player).All() {
		if r.Won() {
			return r.Day
		}
	}
	return 0
}

// finishPeriods returns the weeks and months that are over on the date of a
// close, and that no recap has named. The day before counts too, since a pause
// can close the last day of a week before the week ends.
func (g *Game) finishPeriods(date storage.Date) []storage.Period {
	days := []storage.Day{g.today}
	if before, ok := g.tx.Days().Get(g.today.Number - 1); ok {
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
