// Package scoring says what follows from the facts of a game: points, ranks,
// crowns, streaks, freezes and champions. It is pure.
//
// [Derive] is the definition, and works them all out from nothing. The other
// functions are its steps, with which the league keeps its stored figures up to date.
package scoring

import (
	"cmp"
	"iter"
	"slices"

	"clonedrive/bot/internal/league/calendar"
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

// A Win is the facts of one player's day.
type Win struct {
	storage.ResultID
	First, Best, Hints int
	Insider            bool
}

// WinOf picks the facts out of a result.
func WinOf(r storage.Result) Win { return Win{r.ResultID, r.First, r.Best, r.Hints, r.Insider} }

// OverPar counts the rounds over par. A win under an unproven par counts as par.
func OverPar(rounds, par int) int { return max(rounds-par, 0) }

// Points is 0 for a day that is not won yet.
func (w Win) Points(par int) int {
	if w.First == 0 {
		return 0
	}
	return max(MinPoints, MaxPoints-FirstTryCost*OverPar(w.First, par)-EarnBack*OverPar(w.Best, par)-HintPrice*w.Hints)
}

// Reach is what the day would be worth after a win at par.
func (w Win) Reach(par int) int {
	w.First, w.Best = cmp.Or(w.First, par), par
	return w.Points(par)
}

// BestDays adds up those of a player's results that count towards a week or a month.
func BestDays(period storage.Period, results []storage.Earned) int {
	var scores []int
	for _, r := range results {
		if calendar.FirstDate(period.Span, r.Date) == storage.Date(period.Number) {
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

// Crowned yields who takes a day's crown: the best of those who had not seen the
// puzzle before. It reads the day's standings, best first, no further than it must.
func Crowned(rows iter.Seq[storage.Standing], insider func(storage.PlayerID) bool) iter.Seq[storage.Standing] {
	return func(yield func(storage.Standing) bool) {
		best := 0
		for row := range rows {
			if row.Score < best {
				return
			}
			if insider(row.Player) {
				continue
			}
			if best = row.Score; !yield(row) {
				return
			}
		}
	}
}
