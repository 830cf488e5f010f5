// Package calendar says when a server's days turn, and which week and month each
// counts towards. It is pure: the time is always an argument.
package calendar

import (
	"fmt"
	"time"
	_ "time/tzdata" // Hosts without zone files, such as Windows, need the zones too.

	"clonedrive/storage"
)

const shortestDay = 6 * time.Hour

// A Schedule is a server's post time in its zone.
type Schedule struct {
	postTime int // postTime is in minutes after midnight.
	zone     *time.Location
}

// Of returns a server's schedule.
func Of(s storage.Server) (Schedule, error) {
	zone, err := time.LoadLocation(s.Zone)
	if err != nil {
		return Schedule{}, fmt.Errorf("the server's time zone: %w", err)
	}
	return Schedule{s.PostTime, zone}, nil
}

// Date returns the server's date at t.
func (s Schedule) Date(t time.Time) storage.Date { return storage.DateOf(t.In(s.zone)) }

// Close returns when a day closes that opens at t.
func (s Schedule) Close(opens time.Time) time.Time { return s.firstPostTime(opens.Add(shortestDay)) }

// Next returns the first post time after t.
func (s Schedule) Next(t time.Time) time.Time { return s.firstPostTime(t.Add(time.Nanosecond)) }

// CloseAfter returns when a day closes that is still open at now, and comes under this schedule only then.
func (s Schedule) CloseAfter(opened, now time.Time) time.Time {
	return Later(s.Close(opened), s.Next(now))
}

// IsPostTime reports whether a day that closes at t is on this schedule.
func (s Schedule) IsPostTime(t time.Time) bool { return s.firstPostTime(t).Equal(t) }

// firstPostTime returns the first post time that is not before t.
func (s Schedule) firstPostTime(t time.Time) time.Time {
	y, m, d := t.In(s.zone).Date()
	for d--; ; d++ {
		if post := wallClock(time.Date(y, m, d, 0, s.postTime, 0, 0, time.UTC), s.zone); !post.Before(t) {
			return post.UTC()
		}
	}
}

// wallClock returns when the clocks of zone show what wall shows in UTC. A time
// that a clock change skips comes as much later as the gap is long.
func wallClock(wall time.Time, zone *time.Location) time.Time {
	y, m, d := wall.Date()
	t := time.Date(y, m, d, wall.Hour(), wall.Minute(), 0, 0, zone)
	_, offset := t.Zone()
	if early := wall.Sub(t) - time.Duration(offset)*time.Second; early > 0 {
		return t.Add(early)
	}
	return t
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Sooner returns the sooner of two times, and takes the zero time for never.
func Sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
