package league

import (
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// This file reads the facts that [scoring] works from.

func daysOf(tx *storage.Tx) scoring.Days {
	days := scoring.Days(slices.Collect(storage.TableIn(tx, "days", nil, func(d scoring.Day) storage.DayNumber { return d.Number }).All()))
	for note := range footnotes(tx).All() {
		if days.Get(note.Day).Number != 0 {
			days[note.Day-1].Void, days[note.Day-1].Event = note.Void, note.Event
		}
	}
	return days
}

func rulingOn(tx *storage.Tx, id storage.PlayerID) scoring.Ruling {
	ruling, stored := rulings(tx).Get(id)
	if !stored {
		ruling.Unranked = deletionOf(tx, id).Unranked
	}
	ruling.Player = id
	return ruling
}

// recordOf returns the facts about a player, and the results that hold their wins.
func recordOf(tx *storage.Tx, id storage.PlayerID) (record scoring.Record, won []storage.Result) {
	gains := map[storage.DayNumber]scoring.Place{}
	for s := range sabotages(tx).Of(id).All() {
		gains[s.Day] = scoring.Place{Score: s.Gain, Order: s.Order}
	}
	record.Ruling = rulingOn(tx, id)
	if c, ok := climbers(tx).Get(id); ok {
		record.Rating = c.place()
	}
	for r := range tx.Results().Of(id).All() {
		if win := scoring.WinOf(r); r.Won() {
			win.Gain = gains[r.Day]
			record.Wins, won = append(record.Wins, win), append(won, r)
		}
	}
	return record, won
}
