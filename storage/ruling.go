package storage

import (
	"slices"
)

// A Ruling is what admins have decided about one player.
type Ruling struct {
	Player   PlayerID  `json:"player"`
	Unranked bool      `json:"unranked,omitzero"`
	Excused  []Stretch `json:"excused,omitzero"` // The stretches are kept as they were given, so they may overlap.
}

// A Stretch is some days in a row, both ends included.
type Stretch struct {
	From DayNumber `json:"from"`
	To   DayNumber `json:"to"`
}

// Excuses reports whether a day is a rest day for this player alone.
func (r Ruling) Excuses(day DayNumber) bool {
	return slices.ContainsFunc(r.Excused, func(s Stretch) bool { return s.From <= day && day <= s.To })
}

// Without returns the excuses less one of them or, if it is none of them, less its days.
func (r Ruling) Without(gone Stretch) (left []Stretch) {
	if i := slices.Index(r.Excused, gone); i >= 0 {
		return slices.Concat(r.Excused[:i], r.Excused[i+1:])
	}
	for _, s := range r.Excused {
		if s.From < gone.From {
			left = append(left, Stretch{s.From, min(s.To, gone.From-1)})
		}
		if s.To > gone.To {
			left = append(left, Stretch{max(s.From, gone.To+1), s.To})
		}
	}
	return left
}

var rulingsTable = declare("rulings", Fact, func(r Ruling) PlayerID { return r.Player }, key64).ofPlayers("rulings")

// Rulings holds the players who are unranked or excused.
func (t GameTables) Rulings() Table[PlayerID, Ruling] { return rulingsTable.in(t.scope) }

// A Recount is under way after a correction. The figures of the players after Done may be stale; each day's own standings never are.
type Recount struct {
	Done PlayerID `json:"done"`
}

var recountTable = declareSingle[Recount]("recount", Derived)

// Recount holds the recount that is under way, if any.
func (t GameTables) Recount() Single[Recount] {
	return Single[Recount]{recountTable.in(t.scope), recountTable.name}
}
