package league

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// PageSize is the number of rows on a page of standings.
const PageSize = 10

// A Row is one player's line in the standings.
type Row struct {
	storage.Standing
	Name           string
	Crown, Insider bool // Only a day's standings set these.
	Provisional    bool // Only the ladder's standings set this.
	Gain           int  // Only the standings of a day, a week or a month set this.
}

// Standings are one page of a period's table.
type Standings struct {
	Period      storage.Period
	Rows        []Row
	Own         Row // Own is the caller's row, and zero if they have none.
	Page, Pages int // Pages are numbered from 0.
	Players     int
	Event       string // Event is its name, if the period is one.
	Void        bool   // Void says that the period is a void day, and so has no rows.
	Unranked    bool   // The caller is unranked.
	Recounting  bool   // Recounting says that a correction has yet to reach some players.
}

// Standings returns a page of a period. A Number of 0 stands for the period that the latest day belongs to.
func (l *League) Standings(c Caller, period storage.Period, page int) (Standings, error) {
	return Answer(l.view, c.Guild, func(g *Game) (Standings, error) {
		if g.today.Number == 0 && period.Span != storage.Ratings {
			return Standings{}, g.openOrRefuse()
		}
		if period.Number == 0 {
			var err error
			if period, err = g.periodAgo(period.Span, 0); err != nil {
				return Standings{}, err
			}
		}
		return g.standings(c.Player, period, page), nil
	})
}

// PeriodAgo returns the day, week, month or event that came so many before the latest day's.
func (l *League) PeriodAgo(guild storage.GuildID, span storage.Span, ago int) (storage.Period, error) {
	return Answer(l.view, guild, func(g *Game) (storage.Period, error) {
		if g.today.Number == 0 && span != storage.Ratings {
			return storage.Period{}, g.openOrRefuse()
		}
		return g.periodAgo(span, ago)
	})
}

func (g *Game) periodAgo(span storage.Span, ago int) (storage.Period, error) {
	switch {
	case span == storage.SabotageWeek:
		week, err := g.periodAgo(storage.OneWeek, ago)
		return week.Sabotage(), err
	case span == storage.OneEvent:
		return g.eventAgo(ago)
	case ago == 0:
		return calendar.PeriodOf(span, g.today.Number, g.today.Date), nil
	case span > storage.OneMonth:
		return storage.Period{}, Refuse("ago_has_no_period")
	}
	first, _ := g.tx.Days().First()
	period, earliest := calendar.PeriodOf(span, g.today.Number, g.today.Date), calendar.PeriodOf(span, first.Number, first.Date)
	for ; ago > 0 && period.Number > earliest.Number; ago-- {
		period = calendar.PeriodOf(span, storage.DayNumber(period.Number-1), storage.Date(period.Number-1))
	}
	if ago > 0 {
		return period, Refuse("ago_too_early")
	}
	return period, nil
}

func (g *Game) standings(caller storage.PlayerID, period storage.Period, page int) Standings {
	index, row := g.tx.Standings(period), g.row
	if period.Span == storage.OneDay {
		row = func(s storage.Standing) Row {
			row, _ := g.dayRow(s, storage.DayNumber(period.Number))
			return row
		}
	}
	if period.Span == storage.OneWeek || period.Span == storage.OneMonth {
		row = func(s storage.Standing) Row {
			row := g.row(s)
			row.Gain = g.tx.Standings(period.Sabotage()).Score(s.Player)
			return row
		}
	}
	if period.Span == storage.Ratings {
		row = func(s storage.Standing) Row {
			row := g.row(s)
			row.Provisional, row.Score = s.Score < scoring.SettledBonus, s.Score%scoring.SettledBonus
			return row
		}
	}
	s := Standings{Period: period, Pages: 1, Event: g.eventOf(period).Name, Unranked: g.IsUnranked(caller)}
	s.Void = period.Span == storage.OneDay && g.DayAt(storage.DayNumber(period.Number)).Void
	if s.Void {
		return s
	}
	_, s.Recounting = staleAfter(g.tx)
	s.Players = index.Len()
	s.Pages = max((s.Players+PageSize-1)/PageSize, 1)
	s.Page = max(min(page, s.Pages-1), 0)
	for standing := range index.Rows(s.Page * PageSize) {
		s.Rows = append(s.Rows, row(standing))
		if len(s.Rows) == PageSize {
			break
		}
	}
	if own, ok := index.Of(caller); ok {
		s.Own = row(own)
	}
	return s
}

func (g *Game) row(s storage.Standing) Row { return Row{Standing: s, Name: g.NameOf(s.Player)} }

// NameOf returns the name that the standings have for a player, or "" if they have no record.
func (g *Game) NameOf(id storage.PlayerID) string {
	player, _ := g.tx.Players().Get(id)
	return player.Name
}

func (g *Game) dayRow(s storage.Standing, day storage.DayNumber) (Row, storage.Result) {
	row := g.row(s)
	result := g.ResultOn(day, s.Player)
	row.Crown, row.Insider, row.Gain = result.Crown, result.Insider, g.saboteurs(day).Score(s.Player)
	return row, result
}
