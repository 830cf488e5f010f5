package session

import (
	"context"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles/daily"
)

// A visitor is the zero [league.Caller]. They play the numbered drives and the lessons, with no server, and nothing is stored of them.

func isVisitor(c league.Caller) bool { return c.Player == 0 }

// Numbered names a drive of the calendar.
func Numbered(n daily.Number) Source { return Source{Origin: FromCalendar, Number: uint64(n)} }

// VisitorsToday names the drive of a browser's date or, if that date is nowhere on earth, of the nearest that is.
// Before the calendar's first day it names the first lesson.
func (sv *Service) VisitorsToday(date time.Time) Source {
	const furthestWest = -12 * time.Hour
	now := sv.league.Now()
	n := min(max(daily.On(date), daily.On(now.UTC().Add(furthestWest))), daily.Latest(now))
	if n < 1 {
		return Lesson(1)
	}
	return Numbered(n)
}

// visit finds a drive for a visitor. A number that is live anywhere gives no help, since a server may be scoring it.
func (sv *Service) visit(source Source) (s stage, err error) {
	s = stage{source: source, terms: Terms{Hints: FreeHints, Review: true}}
	now, n := sv.league.Now(), daily.Number(source.Number)
	switch {
	case source.Origin == FromTutorial:
		s.puzzle, err = sv.lesson(source.Number)
	case source.Origin != FromCalendar || n < 1 || n > daily.Latest(now):
		err = league.Refuse("no_such_drive")
	default:
		s.number, s.live = n, n.Live(now)
		s.puzzle, err = sv.league.Numbered(context.Background(), pool.Ticket{}, n)
	}
	if s.live {
		s.terms = Terms{}
	}
	return s, err
}
