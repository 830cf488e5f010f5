package session

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Friend is a winner of a day, with no route and no time.
type Friend struct {
	Rank, Points int
	Name         string
	Own          bool
}

// Friends lists the best few of a day's winners, and the caller.
func (sv *Service) Friends(c league.Caller, day storage.DayNumber) (friends []Friend, err error) {
	const most = 5
	if c.Outside() {
		table, err := sv.records.Table(c, daily.Number(day))
		for i, row := range table.Day {
			if own := row.Player == c.Player; own || i < most {
				friends = append(friends, Friend{row.Rank, row.Points, row.Name, own})
			}
		}
		return friends, err
	}
	standings, err := sv.league.Standings(c, storage.Period{Span: storage.OneDay, Number: uint32(day)}, 0)
	rows := standings.Rows[:min(len(standings.Rows), most)]
	if standings.Own.Rank > 0 && !slices.Contains(rows, standings.Own) {
		rows = append(rows, standings.Own)
	}
	for _, row := range rows {
		friends = append(friends, Friend{row.Rank, row.Score, row.Name, row.Player == c.Player})
	}
	return friends, err
}

// LatestDay is the number of the server's latest day, open or not. Outside a server it is today's number.
func (sv *Service) LatestDay(c league.Caller) (storage.DayNumber, error) {
	if c.Outside() {
		return storage.DayNumber(max(personal.Today(sv.league.Now()), 0)), nil
	}
	return league.Answer(sv.actions.View, c.Guild, func(g game) (storage.DayNumber, error) { return g.Today().Number, nil })
}

// RivalIn names the caller's rival in one of their duels, if the game knows the name.
func (sv *Service) RivalIn(c league.Caller, d Duel) (string, error) {
	rival := d.Sides[1-d.SideOf(c.Player)].Player
	return league.Answer(sv.actions.View, c.Guild, func(g game) (string, error) { return g.NameOf(rival), nil })
}
