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

const mostFriends = 5

// Friends lists the best few of a day's winners, and the caller.
func (sv *Service) Friends(c league.Caller, day storage.DayNumber) (friends []Friend, err error) {
	if c.Outside() {
		table, err := sv.records.Table(c, daily.Number(day))
		for i, row := range table.Day {
			if own := row.Player == c.Player; own || i < mostFriends {
				friends = append(friends, Friend{row.Rank, row.Points, row.Name, own})
			}
		}
		return friends, err
	}
	return league.Answer(sv.actions.View, c.Guild, func(g game) ([]Friend, error) { return g.friends(c.Player, day), nil })
}

func (g game) friends(player storage.PlayerID, day storage.DayNumber) (friends []Friend) {
	if g.DayAt(day).Void {
		return nil
	}
	winners := g.Winners(day)
	var rows []storage.Standing
	for row := range winners.Rows(0) {
		rows = append(rows, row)
		if len(rows) == mostFriends {
			break
		}
	}
	if own, won := winners.Of(player); won && !slices.Contains(rows, own) {
		rows = append(rows, own)
	}
	for _, row := range rows {
		friends = append(friends, Friend{row.Rank, row.Score, g.NameOf(row.Player), row.Player == player})
	}
	return friends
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
