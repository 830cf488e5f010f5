package storage

import "clonedrive/engine/sabotage"

// A Player is one user's record in one server.
type Player struct {
	ID   PlayerID `json:"id"`
	Name string   `json:"name"` // Name is the last known display name.

	Streak     int `json:"streak,omitzero"`
	BestStreak int `json:"best_streak,omitzero"`
	Freezes    int `json:"freezes,omitzero"`

	// Wins, Points, Aces and Crowns are totals over the player's results.
	Wins   int `json:"wins,omitzero"`
	Points int `json:"points,omitzero"`
	Aces   int `json:"aces,omitzero"` // Aces counts the days with par at the first try.
	Crowns int `json:"crowns,omitzero"`
}

// A lost record of a player costs only their name, until their next request.
var playersTable = declare("players", Spare|Roster, func(p Player) PlayerID { return p.ID }, key64).ofPlayers("player")

// Players holds everyone who has played in the server.
func (t GameTables) Players() Table[PlayerID, Player] { return playersTable.in(t.scope) }

// A ResultID names one player's day.
type ResultID struct {
	Player PlayerID  `json:"player"`
	Day    DayNumber `json:"day"`
}

// A Result is what a player did on a day.
type Result struct {
	ResultID
	Date    Date   `json:"date"`             // The date is the day's.
	First   int    `json:"first,omitzero"`   // First is the rounds of the first win, or 0 without one.
	Best    int    `json:"best,omitzero"`    // Best is the rounds of the fastest win.
	Moves   string `json:"moves,omitzero"`   // The moves are those of the fastest win, or else of the last lost run.
	Par     int    `json:"par,omitzero"`     // Par is the day's, and 0 until it is won.
	Streak  int    `json:"streak,omitzero"`  // Streak is the player's streak, with this win.
	Shared  int    `json:"shared,omitzero"`  // Best when the player last shared it
	Insider bool   `json:"insider,omitzero"` // Insider says that the player had seen the puzzle before its day.
	Hints   int    `json:"hints,omitzero"`
	Points  int    `json:"points,omitzero"`
	Order   Order  `json:"order,omitzero"` // Order says when it came to these points.
	Crown   bool   `json:"crown,omitzero"`
}

// Won reports whether the player has won the day.
func (r Result) Won() bool { return r.First > 0 }

var resultsTable = declare("results", Fact, func(r Result) ResultID { return r.ResultID },
	func(id ResultID) []byte { return join(key64(id.Player), key32(id.Day)) }).ofPlayers("results")

// Results holds every result, by player and then by day.
func (t GameTables) Results() PlayerTable[ResultID, Result] { return resultsTable.byPlayer(t.scope) }

// A Trail is the story of a player's day, a letter an event, up to par.
type Trail string

// An Attempt is how a player came to a day's result. The commonest day, a single win, needs none.
type Attempt struct {
	ResultID
	Hinted     string `json:"hinted,omitzero"` // Hinted is the start of a par route, as far as their hints have shown it.
	Unsent     string `json:"unsent,omitzero"` // Unsent is their fastest win on the board, whether or not they then submitted it.
	Trail      Trail  `json:"trail,omitzero"`  // Trail is empty while the result tells it all.
	Lost       string `json:"lost,omitzero"`   // Lost is their last lost run, which counts once however often it is sent.
	SharedGain int    `json:"shared_gain,omitzero"`
	Beaten     int    `json:"beaten,omitzero"`        // Beaten is the time that their best win beat.
	Freeze     bool   `json:"earned_freeze,omitzero"` // Freeze says that their first win earned a freeze.
}

func (id ResultID) wideKey() []byte { return join(key64(id.Player), key64(id.Day)) }

var attemptsTable = declare("attempts", Fact, func(a Attempt) ResultID { return a.ResultID }, ResultID.wideKey).ofPlayers("attempts")

// Attempts holds every attempt, by player and then by day.
func (t GameTables) Attempts() PlayerTable[ResultID, Attempt] { return attemptsTable.byPlayer(t.scope) }

// Progress is what a player has done on the open day short of submitting.
type Progress struct {
	Player PlayerID `json:"player"`
	Name   string   `json:"name"`
	Runs   []string `json:"runs,omitzero"`  // Runs may be finished or not; none is the start of another.
	Won    Order    `json:"order,omitzero"` // Won says when they made the win that is their attempt's Unsent.
	// Insider says that the player has had free help elsewhere, which their first win here is to be marked for.
	Insider bool `json:"insider,omitzero"`
}

var progressTable = declare("progress", Fact, func(p Progress) PlayerID { return p.Player }, key64).ofPlayers("progress")

// Progress holds those who have played the open day on a board, or entered it if it is numbered. The close empties it, so that
// its work follows the day's players and not the server's history.
func (t GameTables) Progress() Table[PlayerID, Progress] { return progressTable.in(t.scope) }

// A SabotageTry is a change to a drive, and what came of it.
type SabotageTry struct {
	Gain  int    `json:"gain"`
	Cells string `json:"cells"`
	// Par and Solution are those of the changed drive, so that it can be played without solving.
	Par      int    `json:"changed_par"`
	Solution string `json:"changed_route"`
}

// A Sabotage is a player's best change to the drive of a day that was open.
type Sabotage struct {
	ResultID
	SabotageTry
	Order Order `json:"order,omitzero"`
}

// Changed returns the cells that a sabotage names on its day's puzzle. They were checked before they were stored.
func (s SabotageTry) Changed(p Puzzle) sabotage.Cells {
	cells, _ := sabotage.Parse(s.Cells, p.Drive)
	return cells
}

// Puzzle returns the drive that a sabotage makes of its day's.
func (s SabotageTry) Puzzle(p Puzzle) Puzzle {
	return Puzzle{Title: p.Title, Set: p.Set, Drive: sabotage.Apply(p.Drive, s.Changed(p)), Par: s.Par, Solution: s.Solution}
}

var sabotagesTable = declare("sabotages", Fact, func(s Sabotage) ResultID { return s.ResultID }, ResultID.wideKey).ofPlayers("sabotages")

// Sabotages holds every sabotage, by player and then by day.
func (t GameTables) Sabotages() PlayerTable[ResultID, Sabotage] {
	return sabotagesTable.byPlayer(t.scope)
}

// Preferences are what a player has chosen.
type Preferences struct {
	Player  PlayerID `json:"player"`
	Text    bool     `json:"text_board"`
	NoDuels bool     `json:"challenges_off,omitzero"`
}

var preferencesTable = declare("preferences", Fact, func(p Preferences) PlayerID { return p.Player }, key64).ofPlayers("preferences")

// Preferences holds those of the players who do not keep to the defaults.
func (t GameTables) Preferences() Table[PlayerID, Preferences] { return preferencesTable.in(t.scope) }

// A Play is what a player has done on a drive, apart from what any place makes of it.
// A server has it spread over a [Result], an [Attempt], a [Progress] and a [Sabotage], whose fields of the same names say more.
type Play struct {
	First   int    `json:"first,omitzero"`
	Best    int    `json:"best,omitzero"`
	Moves   string `json:"moves,omitzero"`
	Hints   int    `json:"hints,omitzero"`
	Insider bool   `json:"insider,omitzero"`

	Hinted string   `json:"hinted,omitzero"`
	Unsent string   `json:"unsent,omitzero"`
	Trail  Trail    `json:"trail,omitzero"`
	Lost   string   `json:"lost,omitzero"`
	Beaten int      `json:"beaten,omitzero"`
	Runs   []string `json:"runs,omitzero"`

	Sabotage SabotageTry `json:"sabotage,omitzero"`
}

// Won reports whether the player has won the drive.
func (p Play) Won() bool { return p.First > 0 }
