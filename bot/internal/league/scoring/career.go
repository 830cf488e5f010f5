package scoring

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Days are all of a server's, in order.
type Days []storage.Day

// Get returns the zero Day for one that has not come.
func (ds Days) Get(n storage.DayNumber) storage.Day {
	if n < 1 || int(n) > len(ds) {
		return storage.Day{}
	}
	return ds[n-1]
}

// A Record is the facts about one player.
type Record struct {
	storage.Ruling
	Wins   []Win // The wins are in the order of their days.
	Rating Total
}

// A Career is what follows from a player's record.
type Career struct {
	Player storage.Player // The player's name is left empty.
	Wins   []Worth
	Totals map[storage.Period]Total // Totals has every period that the player has played in, even with a score of 0.
}

// Worth is what follows for one win.
type Worth struct {
	Points int
	Streak int // Streak is the player's streak, with this win.
	Crown  bool
}

// A Total is a score, and when it was reached.
type Total struct {
	Score int
	Order storage.Order
	Parts []int // Parts has the points of the days that count towards a week or a month, best first.
}

// SettledBonus is more than any rating. The ladder's standings add it to the settled ones, which so rank above all that are provisional.
const SettledBonus = 1 << 16

func (p Total) plus(q Total) Total {
	if q.Score == 0 {
		return p
	}
	return Total{Score: p.Score + q.Score, Order: max(p.Order, q.Order)}
}

// Career works out all of a player's figures but the crowns, which alone depend on other players.
//
// A void day keeps its own standings, so that the void can be undone, and counts towards no others.
// A win on it is worth nothing, but carries a streak on, as on any rest day.
func (r Record) Career(days Days) Career {
	c := Career{Player: Newcomer(r.Player), Wins: make([]Worth, 0, len(r.Wins)), Totals: map[storage.Period]Total{}}
	add := func(period storage.Period, total Total) { c.Totals[period] = c.Totals[period].plus(total) }
	earned := map[storage.Period][]Total{}
	for i, win := range r.Wins {
		day := days.Get(win.Day)
		points, gain := Total{Score: win.Points(day.Puzzle.Par), Order: win.Order}, win.Gain
		add(calendar.PeriodOf(storage.OneDay, win.Day, day.Date), points)
		if day.Void {
			points, gain = Total{}, Total{}
		}
		if win.Gain.Score > 0 {
			for _, period := range SabotagePeriods(win.Day, day.Date, win.Insider) {
				add(period, gain)
			}
		}
		Credit(&c.Player, points.Score)
		c.Player.Points += points.Score
		c.Wins = append(c.Wins, Worth{Points: points.Score, Streak: c.Player.Streak})
		add(storage.Period{Span: storage.AllTime}, points)
		if day.Event != 0 {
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
		c.Totals[storage.Period{Span: storage.Streaks}] = Total{Score: c.Player.Streak, Order: win.Order}
	}
	c.Totals[storage.Period{Span: storage.Ratings}] = r.Rating
	for period, results := range earned {
		c.Totals[period] = BestDays(period.Span, results)
	}
	for period := range c.Totals {
		if r.Unranked {
			c.Totals[period] = Total{}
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
