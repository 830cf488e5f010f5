package league

import (
	"time"
	_ "time/tzdata" // hosts without zone files, such as Windows, need the zones too

	"clonedrive/storage"
)

const (
	shortestDay = 6 * time.Hour
	// A day that players had for less than this is a rest day.
	fairDay = 18 * time.Hour
	// A close that is found later than this means that the bot was down.
	outage = time.Hour
	// A day that opens this soon after its time opens at its time, so that a
	// post time of 23:59 never slips into the next date.
	punctual = time.Minute
)

// closeOf returns when a day closes that opens at t.
func closeOf(s storage.Server, zone *time.Location, t time.Time) time.Time {
	return firstPostTime(s, zone, t.Add(shortestDay))
}

// firstPostTime returns the first of a server's post times that is not before t.
func firstPostTime(s storage.Server, zone *time.Location, t time.Time) time.Time {
	y, m, d := t.In(zone).Date()
	for d--; ; d++ {
		if post := wallClock(time.Date(y, m, d, 0, s.PostTime, 0, 0, time.UTC), zone); !post.Before(t) {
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

// weekday counts from 0 on Monday.
func weekday(d storage.Date) int { return (int(d.Time().Weekday()) + 6) % 7 }

// firstDate returns the date on which the week or month of d began.
func firstDate(span storage.Span, d storage.Date) storage.Date {
	if span == storage.OneWeek {
		return d - storage.Date(weekday(d))
	}
	return d - storage.Date(d.Time().Day()-1)
}

// periodOf returns the standings of a span that a day counts towards.
// Weeks and months are numbered by their first date.
func periodOf(span storage.Span, day storage.DayNumber, date storage.Date) storage.Period {
	p := storage.Period{Span: span}
	switch span {
	case storage.OneDay:
		p.Number = uint32(day)
	case storage.OneWeek, storage.OneMonth:
		p.Number = uint32(firstDate(span, date))
	}
	return p
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
