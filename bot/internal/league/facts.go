package league

import (
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// This file reads the facts that [scoring] works from.

func daysOf(tx *storage.Tx) scoring.Days { return slices.Collect(tx.Days().All()) }

func rulingOn(tx *storage.Tx, id storage.PlayerID) storage.Ruling {
	ruling, stored := tx.Rulings().Get(id)
	if !stored {
		ruling.Unranked = deletionOf(tx, id).Unranked
	}
	ruling.Player = id
	return ruling
}

// recordOf returns the facts about a player, and the results that hold their wins.
func (g *Game) recordOf(id storage.PlayerID) (record scoring.Record, won []storage.Result) {
	tx := g.tx
	gains := map[storage.DayNumber]scoring.Total{}
	for s := range tx.Sabotages().Of(id).All() {
		gains[s.Day] = scoring.Total{Score: s.Gain, Order: s.Order}
	}
	record.Ruling = rulingOn(tx, id)
	record.Rating, _ = g.rating(id)
	for r := range tx.Results().Of(id).All() {
		if win := scoring.WinOf(r); r.Won() {
			win.Gain = gains[r.Day]
			record.Wins, won = append(record.Wins, win), append(won, r)
		}
	}
	return record, won
}

func (g *Game) rating(id storage.PlayerID) (scoring.Total, bool) {
	for feature := range g.features {
		if rating, rated := feature.Rating(id); rated {
			return rating, true
		}
	}
	return scoring.Total{}, false
}
