package storage

import (
	"iter"

	"github.com/tidwall/gjson"
)

// A Player is one user's record in one server.
type Player struct {
	ID   PlayerID `json:"id"`
	Name string   `json:"name"` // the last known display name

	Streak     int `json:"streak,omitzero"`
	BestStreak int `json:"best_streak,omitzero"`
	Freezes    int `json:"freezes,omitzero"`

	// Totals over the player's results.
	Wins   int `json:"wins,omitzero"`
	Points int `json:"points,omitzero"`
	Aces   int `json:"aces,omitzero"` // days with par at the first try
	Crowns int `json:"crowns,omitzero"`
}

// Players holds everyone who has played in the server.
func (tx *Tx) Players() Table[PlayerID, Player] {
	return Table[PlayerID, Player]{tx: tx, name: "players", pad: "playerpad", encode: key64[PlayerID],
		keyOf: func(p Player) PlayerID { return p.ID }}
}

// A ResultID names one player's day.
type ResultID struct {
	Player PlayerID  `json:"player"`
	Day    DayNumber `json:"day"`
}

// A Result is what a player did on a day.
type Result struct {
	ResultID
	Date    Date   `json:"date"`             // the day's
	First   int    `json:"first,omitzero"`   // rounds of the first win; 0 without one
	Best    int    `json:"best,omitzero"`    // rounds of the fastest win
	Moves   string `json:"moves,omitzero"`   // of the fastest win, or else of the last lost run
	Par     int    `json:"par,omitzero"`     // the day's, once won
	Streak  int    `json:"streak,omitzero"`  // the player's, with this win
	Shared  int    `json:"shared,omitzero"`  // Best when the player last shared it
	Insider bool   `json:"insider,omitzero"` // the player had seen the puzzle before its day
	Hints   int    `json:"hints,omitzero"`
	Points  int    `json:"points,omitzero"`
	Order   Order  `json:"order,omitzero"` // when it came to these points
	Crown   bool   `json:"crown,omitzero"`
}

// Won reports whether the player has won the day.
func (r Result) Won() bool { return r.First > 0 }

// Results holds every result, by player and then by day.
func (tx *Tx) Results() PlayerTable[ResultID, Result] {
	return PlayerTable[ResultID, Result]{Table[ResultID, Result]{tx: tx, name: "results", pad: "resultpad",
		encode: func(id ResultID) []byte { return join(key64(id.Player), key32(id.Day)) },
		keyOf:  func(r Result) ResultID { return r.ResultID }}}
}

// Earned is the part of a result that weeks and months add up.
type Earned struct {
	Date   Date
	Points int
}

// EarnedBy yields a player's results, the latest first. Every win adds up a
// month of them, so they are not decoded whole.
func (tx *Tx) EarnedBy(player PlayerID) iter.Seq[Earned] {
	results := tx.Results()
	return Table[ResultID, Earned]{tx: tx, name: results.name, pad: results.pad, prefix: key64(player), skim: func(data []byte) Earned {
		return Earned{Date(gjson.GetBytes(data, "date").Int()), int(gjson.GetBytes(data, "points").Int())}
	}}.Backward()
}

// A Reminder is a player's wish for a direct message before each close.
type Reminder struct {
	Player PlayerID  `json:"player"`
	Hours  int       `json:"hours"`
	Done   DayNumber `json:"done,omitzero"` // the last day that needs no further message
	// TooLate is a day on which these hours had passed when the player chose them.
	TooLate DayNumber `json:"too_late,omitzero"`
	// Bounced says that it is off because the player's DMs were closed, and that they have not been told.
	Bounced bool `json:"bounced,omitzero"`
}

// Reminders holds the players who opted in.
func (tx *Tx) Reminders() Table[PlayerID, Reminder] {
	return Table[PlayerID, Reminder]{tx: tx, name: "reminders", encode: key64[PlayerID],
		keyOf: func(r Reminder) PlayerID { return r.Player }}
}

// A Hash stands for a player whose data is gone.
type Hash string

// Forgotten holds those who deleted their data after playing the open day.
func (tx *Tx) Forgotten() Table[Hash, Hash] {
	return Table[Hash, Hash]{tx: tx, name: "forgotten", encode: keyText[Hash], keyOf: func(h Hash) Hash { return h }}
}
