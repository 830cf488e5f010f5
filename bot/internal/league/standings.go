package league

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Scores is what players have achieved.
type Scores struct{ *core }

// PageSize is the number of rows on a page of standings.
const PageSize = 10

// A Row is one player's line in the standings.
type Row struct {
	storage.Standing
	Name           string
	Crown, Insider bool // in the standings of one day
}

// Standings are one page of a period's table.
type Standings struct {
	Period      storage.Period
	Rows        []Row
	Own         Row // the caller's; zero if they have none
	Page, Pages int // from 0
	Players     int
}

// Standings returns a page of a period. A Number of 0 stands for the period that the latest day belongs to.
func (l Scores) Standings(c Caller, period storage.Period, page int) (Standings, error) {
	return ask(l.core, c.Guild, func(g *game) (Standings, error) {
		if g.today.Number == 0 {
			return Standings{}, g.openOrRefuse()
		}
		if period.Number == 0 {
			period = calendar.PeriodOf(period.Span, g.today.Number, g.today.Date)
		}
		return g.standings(c.Player, period, page), nil
	})
}

func (g *game) standings(caller storage.PlayerID, period storage.Period, page int) Standings {
	index, row := g.Standings(period), g.row
	if period.Span == storage.OneDay {
		row = func(s storage.Standing) Row {
			row, _ := g.dayRow(s, storage.DayNumber(period.Number))
			return row
		}
	}
	s := Standings{Period: period, Players: index.Len()}
	s.Pages = max((s.Players+PageSize-1)/PageSize, 1)
	s.Page = max(min(page, s.Pages-1), 0)
	for standing := range index.Rows(s.Page * PageSize) {
		if s.Rows = append(s.Rows, row(standing)); len(s.Rows) == PageSize {
			break
		}
	}
	if own, ok := index.Of(caller); ok {
		s.Own = row(own)
	}
	return s
}

func (g *game) row(s storage.Standing) Row {
	player, _ := g.Players().Get(s.Player)
	return Row{Standing: s, Name: player.Name}
}

func (g *game) dayRow(s storage.Standing, day storage.DayNumber) (Row, storage.Result) {
	row := g.row(s)
	result := g.resultOn(day, s.Player)
	row.Crown, row.Insider = result.Crown, result.Insider
	return row, result
}
