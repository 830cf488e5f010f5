package storage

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
	return Table[PlayerID, Player]{tx: tx, name: "players", encode: key64[PlayerID],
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
	Date   Date   `json:"date"`           // the day's
	First  int    `json:"first,omitzero"` // rounds of the first win; 0 without one
	Best   int    `json:"best,omitzero"`  // rounds of the fastest win
	Moves  string `json:"moves,omitzero"` // of the fastest win
	Hints  int    `json:"hints,omitzero"`
	Points int    `json:"points,omitzero"`
	Order  Order  `json:"order,omitzero"` // when it came to these points
	Crown  bool   `json:"crown,omitzero"`
}

// Won reports whether the player has won the day.
func (r Result) Won() bool { return r.First > 0 }

// Results holds every result, by player and then by day.
func (tx *Tx) Results() Table[ResultID, Result] {
	return Table[ResultID, Result]{tx: tx, name: "results",
		encode: func(id ResultID) []byte { return join(key64(id.Player), key32(id.Day)) },
		keyOf:  func(r Result) ResultID { return r.ResultID }}
}

// ResultsOf is the part of [Tx.Results] that belongs to one player.
func (tx *Tx) ResultsOf(player PlayerID) Table[ResultID, Result] {
	t := tx.Results()
	t.prefix = key64(player)
	return t
}
