package calendar

import (
	"slices"
	"time"
)

// A Gap is a time in which nobody could play. Its To is zero until it ends.
type Gap struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to,omitzero"`
	// PostGone says that the day's post went with its channel. Otherwise the bot or the server was down.
	PostGone bool `json:"post_gone,omitzero"`
	// Duelling says that a duel's clock had lately been started when the gap began.
	Duelling bool `json:"duelling,omitzero"`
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

// A Stopwatch splits the time since it was started into that in which people could play, and the rest.
type Stopwatch struct {
	Since time.Time     `json:"counted_until"`
	Up    time.Duration `json:"up_time,omitzero"`
	Down  time.Duration `json:"down_time,omitzero"`
}

// At returns the stopwatch as of a later moment.
func (s Stopwatch) At(now time.Time, gaps []Gap) Stopwatch {
	up := Playable(s.Since, now, gaps)
	return Stopwatch{now, s.Up + up, s.Down + max(now.Sub(s.Since)-up, 0)}
}

// Reaches returns when so much time will have been playable, if no gap comes.
func (s Stopwatch) Reaches(up time.Duration) time.Time { return s.Since.Add(up - s.Up) }
