package personal

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// OnAudit holds the careers and the indexes to the results and the seats. Nothing in it depends on the time.
func (g game) OnAudit(report league.Report) {
	if !g.outside() {
		return
	}
	holders := g.Holders()
	for _, player := range holders {
		g.auditCareer(player, report)
		if activity, known := g.Activities().Get(player); !known || !g.IdleMarks().Has(activity.Mark()) {
			report("the record of player %v would never expire", player)
		}
	}
	if g.IdleMarks().Len() > len(holders) {
		report("the index of idle records has players who are gone")
	}
	g.auditChats(report)
	for tally := range g.Tallies().All() {
		players := 0
		for _, n := range tally.OverPar {
			players += n
		}
		if players != tally.Players || tally.AtParFirst > tally.OverPar[0] {
			report("the tally of #%d does not add up", tally.Number)
		}
	}
}

// auditCareer leaves streaks out, which were charged by what was known of the bot's outages at the time.
func (g game) auditCareer(player storage.PlayerID, report league.Report) {
	career, want := g.storedCareer(player), scoring.Newcomer(player)
	for r := range g.Results().Of(player).All() {
		if r.Best > r.First || r.Won() != r.Tallied || r.ChatGain > r.Sabotage.Gain {
			report("the result of player %v on #%d contradicts itself", player, r.Number)
		}
		if r.Won() && r.Number <= career.Until {
			scoring.Credit(&want, playOf(r).Points())
			want.Points += playOf(r).Points()
		}
	}
	if career.Wins != want.Wins || career.Points != want.Points || career.Aces != want.Aces || career.BestStreak > want.BestStreak {
		report("player %v has the totals %+v, but the results give %+v", player, career.Player, want)
	}
}

func (g game) auditChats(report league.Report) {
	listed := 0
	for chat := range g.Chats().All() {
		listed += len(chat.Players)
		if len(chat.Players) > MostSeats || len(g.seatsAt(chat.ID)) != len(chat.Players) {
			report("the table of chat %v differs from its seats", chat.ID)
		}
	}
	if listed != g.Seats().Len() {
		report("the chats' tables differ from the seats")
	}
}

// OnRepair makes the indexes again. A repair has dropped the careers, which are added up anew as they are read.
func (g game) OnRepair() {
	if !g.outside() {
		return
	}
	for chat := range g.Chats().All() {
		g.putChat(chat.ID, slices.DeleteFunc(chat.Players, func(player storage.PlayerID) bool {
			return !g.Seats().Has(storage.SeatID{Player: player, Chat: chat.ID})
		}))
	}
	for seat := range g.Seats().All() {
		if chat, _ := g.Chats().Get(seat.Chat); !slices.Contains(chat.Players, seat.Player) {
			g.list(seat.SeatID)
		}
	}
	for _, player := range g.Holders() {
		if activity, known := g.Activities().Get(player); known {
			g.IdleMarks().Put(activity.Mark())
		} else {
			g.Stamp(player, storage.DateOf(g.Now()))
		}
	}
}
