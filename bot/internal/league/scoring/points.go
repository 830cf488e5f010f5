// Package scoring says what follows from the facts of a game: points, ranks,
// crowns, streaks, freezes and champions. It is pure.
//
// [Record.Career] is the definition, and works them out for a player from nothing. The other
// functions are its steps, with which the league keeps its stored figures up to date.
package scoring

import (
	"cmp"
	"iter"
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

// A Win is the facts of one player's day.
type Win struct {
	storage.ResultID
	First, Best, Hints int
	Insider            bool
	Order              storage.Order // Order says when it came to its points.
	Gain               Total         // Gain is that of the player's best sabotage on the day.
}

// WinOf picks the facts out of a result.
func WinOf(r storage.Result) Win {
	return Win{ResultID: r.ResultID, First: r.First, Best: r.Best, Hints: r.Hints, Insider: r.Insider, Order: r.Order}
}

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

// countedDays is how many of a player's best days count towards a week or a month.
func countedDays(span storage.Span) int {
	if span == storage.OneWeek {
		return WeekDays
	}
	return MonthDays
}

// BestDays adds up those of a player's days that count towards a week or a month. Of equal days the earlier count.
func BestDays(span storage.Span, days []Total) (sum Total) {
	days = slices.DeleteFunc(slices.Clone(days), func(day Total) bool { return day.Score == 0 })
	slices.SortFunc(days, func(a, b Total) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Order, b.Order)) })
	var parts []int
	for _, day := range days[:min(len(days), countedDays(span))] {
		sum, parts = sum.plus(day), append(parts, day.Score)
	}
	sum.Parts = parts
	return sum
}

// RaiseDay returns the parts of a week or a month after one day's points have risen, from 0 if the day is new.
// A day that did not count may have had the same points as the last that did. Taking that one's place comes to the same.
func RaiseDay(span storage.Span, parts []int, from, to int) []int {
	parts = append(slices.Clone(parts), to)
	if i := slices.Index(parts, from); i >= 0 {
		parts = slices.Delete(parts, i, i+1)
	}
	slices.SortFunc(parts, func(a, b int) int { return b - a })
	return parts[:min(len(parts), countedDays(span))]
}

// Sum adds up some parts.
func Sum(parts []int) (sum int) {
	for _, part := range parts {
		sum += part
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
			best = row.Score
			if !yield(row) {
				return
			}
		}
	}
}
