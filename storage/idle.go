package storage

import (
	"encoding/binary"
	"maps"
	"slices"
)

// An Activity says when something was last stored for a player in the [PersonalScope].
type Activity struct {
	Player PlayerID `json:"player"`
	Last   Date     `json:"last_played"`
	// Filed is the date of the player's [IdleMark]. It lags behind, so that a day's play need not move the mark.
	Filed Date `json:"filed"`
}

// Mark returns the activity's entry in the index.
func (a Activity) Mark() IdleMark { return IdleMark{a.Filed, a.Player} }

var activitiesTable = declare("activities", Spare, func(a Activity) PlayerID { return a.Player }, key64).ofPlayers(withheld)

// Activities holds one for each player who has a record in the scope.
func (t PersonalTables) Activities() Table[PlayerID, Activity] { return activitiesTable.in(t.scope()) }

// An IdleMark says that a player has been idle since a date at the earliest.
type IdleMark struct {
	Since  Date     `json:"since"`
	Player PlayerID `json:"player"`
}

var idleMarksTable = declare("idle_marks", Derived, itself[IdleMark], func(m IdleMark) []byte { return join(key64(int64(m.Since)), key64(m.Player)) })

// IdleMarks holds the mark of each activity, the oldest first.
func (t PersonalTables) IdleMarks() Table[IdleMark, IdleMark] { return idleMarksTable.in(t.scope()) }

// noteWrite remembers whose personal record an action has written to, so that no table can keep a player who has no [Activity].
func (s *scope) noteWrite(d *declaration, key []byte) {
	if s.guild == PersonalScope && d.collect != nil && d != activitiesTable.declaration {
		s.active = append(s.active, PlayerID(binary.BigEndian.Uint64(key)))
	}
}

// StampWrites dates the activity of each player for whom the action has stored something in the scope.
func (t PersonalTables) StampWrites(today Date) {
	for _, player := range slices.Compact(t.transaction.active) {
		t.Stamp(player, today)
	}
	t.transaction.active = nil
}

// Stamp notes that a player was active on a date.
func (t PersonalTables) Stamp(player PlayerID, today Date) {
	a, known := t.Activities().Get(player)
	if !known {
		a = Activity{Player: player, Filed: today}
		t.IdleMarks().Put(a.Mark())
	}
	if !known || a.Last < today {
		a.Last = today
		t.Activities().Put(a)
	}
}

// Holders lists, in order, the players who have a record in any table of the scope. It reads them all.
func (t PersonalTables) Holders() []PlayerID {
	holders := map[PlayerID]bool{}
	for _, d := range schema {
		if d.collect == nil {
			continue
		}
		for key := range t.scope().scan(d.name, nil, nil) {
			holders[PlayerID(binary.BigEndian.Uint64(key))] = true
		}
	}
	return slices.Sorted(maps.Keys(holders))
}

// Boards opens the tables that boards need outside servers.
func (t PersonalTables) Boards() BoardTables { return BoardTables{t.scope()} }
