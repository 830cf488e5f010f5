package league

import "clonedrive/storage"

// PageSize is the number of rows on a page of standings.
const PageSize = 10

// A Row is one player's line in the standings.
type Row struct {
	storage.Standing
	Name string
}

// Standings are one page of a period's table.
type Standings struct {
	Period      storage.Period
	Rows        []Row
	Own         Row // the caller's; zero if they have none
	Page, Pages int // from 0
	Players     int
}

// Standings returns a page of the span that the latest day belongs to.
func (l *League) Standings(c Caller, span storage.Span, page int) (Standings, error) {
	return ask(l, c.Guild, func(g *game) (Standings, error) {
		if g.today.Number == 0 {
			return Standings{}, g.openOrRefuse()
		}
		return g.standings(c.Player, periodOf(span, g.today.Number, g.today.Date), page), nil
	})
}

func (g *game) standings(caller storage.PlayerID, period storage.Period, page int) Standings {
	index := g.Standings(period)
	s := Standings{Period: period, Players: index.Len()}
	s.Pages = max((s.Players+PageSize-1)/PageSize, 1)
	s.Page = max(min(page, s.Pages-1), 0)
	for row := range index.Rows(s.Page * PageSize) {
		if s.Rows = append(s.Rows, g.row(row)); len(s.Rows) == PageSize {
			break
		}
	}
	if own, ok := index.Of(caller); ok {
		s.Own = g.row(own)
	}
	return s
}

func (g *game) row(s storage.Standing) Row {
	player, _ := g.Players().Get(s.Player)
	return Row{s, player.Name}
}
