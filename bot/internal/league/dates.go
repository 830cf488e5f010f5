package league

import (
	"cmp"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A line is the queue, or the part of it that decides the next day.
type line struct{ undated, dated []storage.Queued }

func lineOf(queued []storage.Queued) line {
	n, _ := slices.BinarySearchFunc(queued, storage.QueuePositionOn(0), byPosition)
	return line{queued[:n], queued[n:]}
}

func byPosition(q storage.Queued, p storage.QueuePosition) int { return cmp.Compare(q.Position, p) }

// tail returns the puzzles with dates, the earliest first, and the position of the last that has none.
func (g *Game) tail() (dated []storage.Queued, last storage.QueuePosition) {
	for q := range g.tx.Queue().Backward() {
		if q.Date() == 0 {
			last = q.Position
			break
		}
		dated = append(dated, q)
	}
	slices.Reverse(dated)
	return dated, last
}

func (g *Game) nextInLine() (l line) {
	if first, ok := g.tx.Queue().First(); ok && first.Date() == 0 {
		l.undated = []storage.Queued{first}
	}
	l.dated, _ = g.tail()
	return l
}

// take picks the puzzle of a day: that of its date, else one whose date was missed, else the next without a date.
// A day that closes on the date that it opened leaves that date's puzzle to the next.
func (l *line) take(opens, closes storage.Date) (q storage.Queued, ok bool) {
	switch i, found := slices.BinarySearchFunc(l.dated, storage.QueuePositionOn(opens), byPosition); {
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
func (g *Game) nextOpening() time.Time {
	if g.IsOpen() {
		return g.today.Closes
	}
	return g.now
}

// dateOf returns the date of a day that opens at some time. A week or month whose champions
// have been named gains no day, even if a new time zone takes the server back into it.
func (g *Game) dateOf(s calendar.Schedule, opens time.Time) storage.Date {
	return max(s.Date(opens), calendar.DateAfter(storage.OneWeek, g.server.NamedWeek), calendar.DateAfter(storage.OneMonth, g.server.NamedMonth))
}

// closeOf returns when a day closes. It is short, rather than run over a date that has a puzzle.
func (g *Game) closeOf(s calendar.Schedule, opens time.Time) time.Time {
	soon, late := s.Next(opens), s.Close(opens)
	if s.Date(soon) == s.Date(opens) {
		return late
	}
	return g.inTimeForDates(s, soon, late)
}

// inTimeForDates returns the later of two closes, unless only the sooner gives some date's puzzle its day.
func (g *Game) inTimeForDates(s calendar.Schedule, soon, late time.Time) time.Time {
	for date := s.Date(soon); date < s.Date(late); date++ {
		if g.tx.Queue().Has(storage.QueuePositionOn(date)) {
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
	Missed int // Missed counts the dates that have passed, whose puzzles wait for a free day.
}

// calendar lists the bookings by their first dates.
func (g *Game) calendar() (bookings []Booking) {
	dated, _ := g.tail()
	schedule, err := calendar.Of(g.server)
	for _, set := range bySet(dated) {
		b := Booking{Set: set[0].Puzzle.Set, Event: set[0].Event != 0}
		for _, q := range set {
			b.Dates = append(b.Dates, q.Date())
			if err == nil && q.Date() < schedule.Date(g.nextOpening()) {
				b.Missed++
			}
		}
		bookings = append(bookings, b)
	}
	return bookings
}
