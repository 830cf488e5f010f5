package storage

import "time"

// A LoginID names a link or a login by the hash of its token.
type LoginID struct {
	Player PlayerID `json:"player"`
	Hash   Hash     `json:"hash"`
}

// A Login lets a browser play for a member until it is due. A personal link is one that has yet to be spent.
type Login struct {
	LoginID
	Name   string    `json:"name"`
	Locale Locale    `json:"locale,omitzero"`
	Due    time.Time `json:"due"`
	Opens  string    `json:"board,omitzero"` // Opens names the drive of a link, and is empty for a login.
}

// IsLink reports whether the record is that of an unused link.
func (l Login) IsLink() bool { return l.Opens != "" }

// LoginsSection names a player's links and logins in their export.
const LoginsSection = "logins"

var loginsTable = declare("logins", Spare|Fleeting, func(l Login) LoginID { return l.LoginID },
	func(id LoginID) []byte { return join(key64(id.Player), keyText(id.Hash)) }).ofPlayers(LoginsSection)

// Logins holds the links and logins of the web board.
func (t BoardTables) Logins() PlayerTable[LoginID, Login] { return loginsTable.byPlayer(t.scope) }

// A PlanID names one player's board on one drive.
type PlanID struct {
	Player PlayerID `json:"player"`
	Board  string   `json:"board"`
}

// A Plan is what a player last had on a board.
type Plan struct {
	PlanID
	Order Order  `json:"order"`
	Moves string `json:"plan"`
}

var plansTable = declare("plans", Spare, func(p Plan) PlanID { return p.PlanID },
	func(id PlanID) []byte { return join(key64(id.Player), keyText(id.Board)) }).ofPlayers("plans")

// Plans holds each player's latest plans, which the chat and the web board share.
func (t BoardTables) Plans() PlayerTable[PlanID, Plan] { return plansTable.byPlayer(t.scope) }
