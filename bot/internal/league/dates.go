package league

import (
	"cmp"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A puzzle with a date waits in the queue like any other, in a place past all of theirs that stands for its date.
const datedPlaces storage.Place = 1 << 62

func placeOn(date storage.Date) storage.Place { return datedPlaces + storage.Place(date) }

// Date returns the date that the puzzle was loaded for, or 0.
func (q Queued) Date() storage.Date { return storage.Date(max(q.Place, datedPlaces) - datedPlaces) }

// A line is the queue, or the part of it that decides the next day.
type line struct{ undated, dated []Queued }

func lineOf(queued []Queued) line {
	n, _ := slices.BinarySearchFunc(queued, datedPlaces, byPlace)
	return line{queued[:n], queued[n:]}
}

func byPlace(q Queued, p storage.Place) int { return cmp.Compare(q.Place, p) }

// tail returns the puzzles with dates, the earliest first, and the place of the last that has none.
func (g *game) tail() (dated []Queued, last storage.Place) {
	for q := range queue(g.Tx).Backward() {
		if q.Date() == 0 {
			last = q.Place
			break
		}
		dated = append(dated, q)
	}
	slices.Reverse(dated)
	return dated, last
}

func (g *game) nextInLine() (l line) {
	if first, ok := queue(g.Tx).First(); ok && first.Date() == 0 {
		l.undated = []Queued{first}
	}
	l.dated, _ = g.tail()
	return l
}

// take picks the puzzle of a day: that of its date, else one whose date was missed, else the next without a date.
// A day that closes on the date that it opened leaves that date's puzzle to the next.
func (l *line) take(opens, closes storage.Date) (q Queued, ok bool) {
	switch i, found := slices.BinarySearchFunc(l.dated, placeOn(opens), byPlace); {
	case found && closes > opens:
		q = l.dated[i]
		l.dated = slices.Delete(l.dated, i, i+1)
	case i > 0:
		q, l.dated = l.dated[0], l.dated[1:]
	case len(l.undated) > 0:
		q, l.undated = l.undated[0], l.undated[1:]
	default:
		return q, false
	}
	return q, true
}

// nextOpening is when the next day opens, unless an admin steps in.
func (g *game) nextOpening() time.Time {
	if g.isOpen() {
		return g.today.Closes
	}
	return g.now
}

// dateOf returns the date of a day that opens at some time. A week or month whose champions
// have been named gains no day, even if a new time zone takes the server back into it.
func (g *game) dateOf(s calendar.Schedule, opens time.Time) storage.Date {
	return max(s.Date(opens), calendar.DateAfter(storage.OneWeek, g.server.NamedWeek), calendar.DateAfter(storage.OneMonth, g.server.NamedMonth))
}

// closeOf returns when a day closes. It is short, rather than run over a date that has a puzzle.
func (g *game) closeOf(s calendar.Schedule, opens time.Time) time.Time {
	soon, late := s.Next(opens), s.Close(opens)
	if s.Date(soon) == s.Date(opens) {
		return late
	}
	return g.inTimeForDates(s, soon, late)
}

// inTimeForDates returns the later of two closes, unless only the sooner gives some date's puzzle its day.
func (g *game) inTimeForDates(s calendar.Schedule, soon, late time.Time) time.Time {
	for date := s.Date(soon); date < s.Date(late); date++ {
		if queue(g.Tx).Has(placeOn(date)) {
			return soon
		}
	}
	return late
}

// A Booking is the dates that one set still has.
type Booking struct {
	Set    string
	Event  bool
	Dates  []storage.Date
	Missed int // of them, which wait for a free day
}

// calendar lists the bookings by their first dates.
func (g *game) calendar() (bookings []Booking) {
	dated, _ := g.tail()
	schedule, err := calendar.Of(g.server)
	for _, set := range bySet(dated) {
		b := Booking{Set: set[0].Puzzle.Set, Event: set[0].Event != 0}
		for _, q := range set {
			if b.Dates = append(b.Dates, q.Date()); err == nil && q.Date() < schedule.Date(g.nextOpening()) {
				b.Missed++
			}
		}
		bookings = append(bookings, b)
	}
	return bookings
}
