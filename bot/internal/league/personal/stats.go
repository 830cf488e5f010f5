package personal

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// recentNumbers is how many a player's stats show.
const recentNumbers = 14

// Stats are a player's own, over the numbered drives in all places.
type Stats struct {
	storage.Player
	Today  daily.Number
	Recent []int // Recent has the points of the latest numbers, with today's last and 0 for one that is not won.
}

// Stats returns the caller's.
func (rs *Records) Stats(c league.Caller) (Stats, error) {
	return league.Answer(rs.actions.View, storage.PersonalScope, func(g game) (Stats, error) {
		s := Stats{Player: g.career(c.Player), Today: Today(g.Now())}
		s.Name = c.Name
		for n := max(s.Today-recentNumbers+1, 1); n <= s.Today; n++ {
			s.Recent = append(s.Recent, playOf(g.stored(c.Player, n)).Points())
		}
		return s, nil
	})
}

// LastPlayed returns the latest number before another on which a player made a run, and their play. It is 0 if there is none.
func (rs *Records) LastPlayed(in *league.Game, player storage.PlayerID, before daily.Number) (daily.Number, scoring.Play) {
	g := rs.actions.In(in)
	for r := range g.Results().Of(player).Backward() {
		if daily.Number(r.Number) < before && (r.Moves != "" || r.Unsent != "") {
			return daily.Number(r.Number), playOf(g.asOfNow(r))
		}
	}
	return 0, scoring.Play{}
}
