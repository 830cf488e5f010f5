package personal

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// OnExport adds a player's results, without the par of a drive that they have not won.
func (g game) OnExport(player storage.PlayerID, d league.Dossier) {
	if !g.outside() {
		return
	}
	results := slices.Collect(g.Results().Of(player).All())
	for i, r := range results {
		results[i] = g.asOfNow(r)
		if !results[i].Won() {
			results[i].Par = 0
		}
	}
	league.AddSection(d, "personal_results", results)
	if activity, known := g.Activities().Get(player); known {
		d["last_played"] = activity.Last
	}
}

// OnForget takes a player off every chat's table, and bars the live numbers on which they had a start. A server's deletion reaches none of that.
func (g game) OnForget(player storage.PlayerID) {
	if !g.outside() {
		return
	}
	lastOver := storage.DriveNumber(max(slices.Min(daily.LiveAt(g.Now()))-1, 0))
	for r := range g.Results().Of(player).After(storage.PersonalResultID{Player: player, Number: lastOver}) {
		if r.Won() || r.Unsent != "" || r.Hints > 0 || r.Insider {
			g.BarEverywhere(player, daily.Number(r.Number))
		}
	}
	for seat := range g.Seats().Of(player).All() {
		g.unseat(seat.SeatID)
	}
	if activity, known := g.Activities().Get(player); known {
		g.IdleMarks().Delete(activity.Mark())
	}
}
