package calendar

import "clonedrive/storage"

// Weekday counts from 0 on Monday.
func Weekday(d storage.Date) int { return (int(d.Time().Weekday()) + 6) % 7 }

// FirstDate returns the date on which the week or month of d began.
func FirstDate(span storage.Span, d storage.Date) storage.Date {
	if span == storage.OneWeek {
		return d - storage.Date(Weekday(d))
	}
	return d - storage.Date(d.Time().Day()-1)
}

// DateAfter returns the date on which the week or month after that of d begins.
func DateAfter(span storage.Span, d storage.Date) storage.Date {
	first := FirstDate(span, d)
	if span == storage.OneWeek {
		return first + 7
	}
	return storage.DateOf(first.Time().AddDate(0, 1, 0))
}

// PeriodOf returns the standings of a span that a day counts towards.
// Weeks and months are numbered by their first date.
func PeriodOf(span storage.Span, day storage.DayNumber, date storage.Date) storage.Period {
	p := storage.Period{Span: span}
	switch span {
	case storage.OneDay:
		p.Number = uint32(day)
	case storage.OneWeek, storage.OneMonth:
		p.Number = uint32(FirstDate(span, date))
	}
	return p
}
