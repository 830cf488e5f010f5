package calendar

import (
	"slices"
	"time"
)

// A Gap is a time in which nobody could play. Its To is zero until it ends.
type Gap struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to,omitzero"`
}

// Playable returns how much of the time between two moments lies in no gap.
func Playable(from, to time.Time, gaps []Gap) time.Duration {
	var sum time.Duration
	for _, gap := range slices.SortedFunc(slices.Values(gaps), func(a, b Gap) int { return a.From.Compare(b.From) }) {
		if !gap.From.Before(to) {
			break
		}
		if sum += max(gap.From.Sub(from), 0); gap.To.IsZero() {
			return sum
		}
		from = Later(from, Later(gap.From, gap.To))
	}
	return sum + max(to.Sub(from), 0)
}
