package calendar

import (
	"slices"
	"time"

	"clonedrive/storage"
)

// Playable returns how much of the time between two moments lies in no gap.
func Playable(from, to time.Time, gaps []storage.Gap) time.Duration {
	var sum time.Duration
	for _, gap := range slices.SortedFunc(slices.Values(gaps), func(a, b storage.Gap) int { return a.From.Compare(b.From) }) {
		if !gap.From.Before(to) {
			break
		}
		sum += max(gap.From.Sub(from), 0)
		if gap.To.IsZero() {
			return sum
		}
		from = Later(from, Later(gap.From, gap.To))
	}
	return sum + max(to.Sub(from), 0)
}

// Advance returns a stopwatch as of a later moment.
func Advance(s storage.Stopwatch, now time.Time, gaps []storage.Gap) storage.Stopwatch {
	up := Playable(s.Since, now, gaps)
	return storage.Stopwatch{Since: now, Up: s.Up + up, Down: s.Down + max(now.Sub(s.Since)-up, 0)}
}
