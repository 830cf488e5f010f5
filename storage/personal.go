package storage

// PersonalTables are the tables of what belongs to players wherever they play.
type PersonalTables struct{ scope *scope }

// Personal opens the [PersonalScope] within the same action, so that both scopes change or neither does.
// Erasing a server, or restoring one, leaves that scope as it is. Damage in it fails only the actions that open it.
func (tx *Tx) Personal() PersonalTables { return PersonalTables{tx.enter(PersonalScope)} }

// A PersonalResultID names what one player did on one numbered drive.
type PersonalResultID struct {
	Player PlayerID    `json:"player"`
	Number DriveNumber `json:"number"`
}

// A PersonalResult is what a player did on a numbered drive.
type PersonalResult struct {
	PersonalResultID
	First int `json:"first,omitzero"` // First is the rounds of the first win, or 0 without one.
	Best  int `json:"best,omitzero"`  // Best is the rounds of the fastest win.
}

var personalResultsTable = declare("personal_results", Fact, func(r PersonalResult) PersonalResultID { return r.PersonalResultID },
	func(id PersonalResultID) []byte { return join(key64(id.Player), key32(uint32(id.Number))) }).ofPlayers(withheld)

// Results holds every personal result, by player and then by number.
func (t PersonalTables) Results() PlayerTable[PersonalResultID, PersonalResult] {
	return personalResultsTable.byPlayer(t.scope)
}
