package scoring

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// OneEvent is the span of an event's standings, in which all its days count.
const OneEvent storage.Span = 8

// Ratings is the span of the ladder's standings.
const Ratings storage.Span = 9

// An EventNumber counts a server's events from 1, as they were loaded.
type EventNumber uint32

// Period names the event's standings.
func (n EventNumber) Period() storage.Period {
	return storage.Period{Span: OneEvent, Number: uint32(n)}
}

// A Day is as much of a [storage.Day] as figures follow from, with what admins have made of it.
type Day struct {
	Number       storage.DayNumber
	Date         storage.Date
	Puzzle       struct{ Par int }
	Closed, Rest bool
	Finished     []storage.Period
	Void         bool        `json:"-"`
	Event        EventNumber `json:"-"`
}

// Periods are those that the day's points count towards, but for all time.
func (d Day) Periods() []storage.Period {
	return []storage.Period{calendar.PeriodOf(storage.OneDay, d.Number, d.Date), calendar.PeriodOf(storage.OneWeek, d.Number, d.Date),
		calendar.PeriodOf(storage.OneMonth, d.Number, d.Date), d.Event.Period()}
}

// Days are all of a server's, in order.
type Days []Day

// Get returns the zero Day for one that has not come.
func (ds Days) Get(n storage.DayNumber) Day {
	if n < 1 || int(n) > len(ds) {
		return Day{}
	}
	return ds[n-1]
}

// A Record is the facts about one player.
type Record struct {
	Ruling
	Wins   []Win // by day
	Rating Place
}

// A Career is what follows from a player's record.
type Career struct {
	Player storage.Player // without a name
	Wins   []Worth
	Places map[storage.Period]Place // in every period that the player has played in, even if with a score of 0
}

// Worth is what follows for one win.
type Worth struct {
	Points int
	Streak int // the player's, with this win
	Crown  bool
}

// A Place is a score, and when it was reached.
type Place struct {
	Score int
	Order storage.Order
}

func (p Place) plus(q Place) Place {
	if q.Score == 0 {
		return p
	}
	return Place{p.Score + q.Score, max(p.Order, q.Order)}
}

// Career works out all of a player's figures but the crowns, which alone depend on other players.
//
// A void day keeps its own standings, so that the void can be undone, and counts towards no others.
// A win on it is worth nothing, but carries a streak on, as on any rest day.
func (r Record) Career(days Days) Career {
	c := Career{Player: Newcomer(r.Player), Wins: make([]Worth, 0, len(r.Wins)), Places: map[storage.Period]Place{}}
	add := func(period storage.Period, place Place) { c.Places[period] = c.Places[period].plus(place) }
	earned := map[storage.Period][]Place{}
	for i, win := range r.Wins {
		day := days.Get(win.Day)
		points, gain := Place{win.Points(day.Puzzle.Par), win.Order}, win.Gain
		add(calendar.PeriodOf(storage.OneDay, win.Day, day.Date), points)
		if day.Void {
			points, gain = Place{}, Place{}
		}
		if win.Gain.Score > 0 {
			for _, period := range SabotagePeriods(win.Day, day.Date, win.Insider) {
				add(period, gain)
			}
		}
		Credit(&c.Player, points.Score)
		c.Player.Points += points.Score
		c.Wins = append(c.Wins, Worth{Points: points.Score, Streak: c.Player.Streak})
		if add(storage.Period{Span: storage.AllTime}, points); day.Event != 0 {
			add(day.Event.Period(), points)
		}
		for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
			period := calendar.PeriodOf(span, win.Day, day.Date)
			earned[period] = append(earned[period], points)
		}
		next := storage.DayNumber(len(days) + 1)
		if i+1 < len(r.Wins) {
			next = r.Wins[i+1].Day
		}
		for missed := win.Day + 1; missed < next && c.Player.Streak > 0; missed++ {
			if day := days.Get(missed); day.Closed && !day.Rest && !r.Excuses(missed) {
				Charge(&c.Player)
			}
		}
		c.Places[storage.Period{Span: storage.Streaks}] = Place{c.Player.Streak, win.Order}
	}
	c.Places[storage.Period{Span: Ratings}] = r.Rating
	for period, results := range earned {
		c.Places[period] = BestDays(period.Span, results)
	}
	for period := range c.Places {
		if r.Unranked {
			c.Places[period] = Place{}
		}
	}
	return c
}

// Crown adds the crowns, given each day's top score among the ranked players who had not seen its puzzle.
func (c *Career) Crown(r Record, days Days, top func(storage.DayNumber) int) {
	for i, win := range r.Wins {
		if day := days.Get(win.Day); day.Closed && !day.Void && !r.Unranked && !win.Insider && c.Wins[i].Points == top(win.Day) {
			c.Wins[i].Crown = true
			c.Player.Crowns++
		}
	}
}
