package storage

// PersonalTables are the tables of what belongs to players wherever they play.
type PersonalTables struct{ transaction *transaction }

// Personal opens the [PersonalScope] within the same action, so that both scopes change or neither does.
// Erasing a server, or restoring one, leaves that scope as it is. Damage in it fails only the actions that open one of its tables.
func (tx *Tx) Personal() PersonalTables { return PersonalTables{tx.transaction} }

// Damaged reports whether the scope is shut off, so that opening a table would fail the action.
func (t PersonalTables) Damaged() bool { return t.transaction.isShutOff(PersonalScope) }

func (t PersonalTables) scope() *scope { return t.transaction.enter(PersonalScope) }

// A PersonalResultID names what one player did on one numbered drive.
type PersonalResultID struct {
	Player PlayerID    `json:"player"`
	Number DriveNumber `json:"number"`
}

// A PersonalResult is what a player did on a numbered drive, in all places together.
type PersonalResult struct {
	PersonalResultID
	Play
	Par        int `json:"par"`
	UnsentTime int `json:"unsent_time,omitzero"` // UnsentTime is the rounds of the unsent win.

	Servers []GuildID `json:"servers,omitzero"` // Servers has those that the player has entered, while the number is live.
	InChat  bool      `json:"in_chat,omitzero"` // InChat says that they have entered a place outside a server.
	// ChatPoints and ChatGain are what chats' tables show. They stop following the play when the number closes outside servers.
	ChatPoints int `json:"chat_points,omitzero"`
	ChatGain   int `json:"chat_gain,omitzero"`

	Warned   bool `json:"warned,omitzero"`   // Warned says that they were told what help on this live number would cost.
	Reviewed bool `json:"reviewed,omitzero"` // Reviewed says that they have seen par's route, outside a server and after a win.
	Tallied  bool `json:"tallied,omitzero"`  // Tallied says that their first win has been offered to the number's tally.
}

var personalResultsTable = declare("personal_results", Fact, func(r PersonalResult) PersonalResultID { return r.PersonalResultID },
	func(id PersonalResultID) []byte { return join(key64(id.Player), key32(uint32(id.Number))) }).ofPlayers(withheld)

// Results holds every personal result, by player and then by number.
func (t PersonalTables) Results() PlayerTable[PersonalResultID, PersonalResult] {
	return personalResultsTable.byPlayer(t.scope())
}

// A Career adds up a player's personal results as far as a number, so that their streak takes no reading of those.
type Career struct {
	Player             // The player has no name here, and no crowns.
	Until  DriveNumber `json:"until"` // No number up to this one was live any more when it was added.
}

var careersTable = declare("careers", Derived, func(c Career) PlayerID { return c.ID }, key64).ofPlayers("career")

// PersonalCareers holds those of the players who have a personal result. One that is missing is added up again.
func (t PersonalTables) PersonalCareers() Table[PlayerID, Career] { return careersTable.in(t.scope()) }

// A Chat is a place outside a server: a DM, a group DM, or a channel of a server where the game is not set up.
type Chat struct {
	ID      ChannelID  `json:"id"`
	Players []PlayerID `json:"players"` // Players has those at its table, with the latest to enter last.
}

var chatsTable = declare("chats", Spare, func(c Chat) ChannelID { return c.ID }, key64)

// Chats holds those with somebody at their table.
func (t PersonalTables) Chats() Table[ChannelID, Chat] { return chatsTable.in(t.scope()) }

// A SeatID names one player at one chat's table.
type SeatID struct {
	Player PlayerID  `json:"player"`
	Chat   ChannelID `json:"chat"`
}

// A Seat is a player's place at a chat's table.
type Seat struct {
	SeatID
	Name    string        `json:"name"`
	Numbers []DriveNumber `json:"numbers"` // Numbers has the recent ones that they entered there.
}

var seatsTable = declare("seats", Spare, func(s Seat) SeatID { return s.SeatID },
	func(id SeatID) []byte { return join(key64(id.Player), key64(id.Chat)) }).ofPlayers("tables")

// Seats holds every seat, by player and then by chat.
func (t PersonalTables) Seats() PlayerTable[SeatID, Seat] { return seatsTable.byPlayer(t.scope()) }

// A Tally counts the first wins of a numbered drive. It names nobody.
type Tally struct {
	Number     DriveNumber `json:"number"`
	Players    int         `json:"players"`
	AtParFirst int         `json:"at_par_first"` // AtParFirst counts those who were at par without a hint.
	// OverPar counts the players by how many rounds their first win was over par.
	OverPar map[int]int `json:"over_par"`
}

// ParShare is the percentage who were at par first. It is not 0 if anyone was.
func (t Tally) ParShare() int { return max(100*t.AtParFirst/t.Players, min(t.AtParFirst, 1)) }

var talliesTable = declare("tallies", Spare, func(t Tally) DriveNumber { return t.Number }, key64)

// Tallies holds those of the numbers that somebody has won.
func (t PersonalTables) Tallies() Table[DriveNumber, Tally] { return talliesTable.in(t.scope()) }

var restNumbersTable = declare("rest_numbers", Spare, itself[DriveNumber], key64)

// RestNumbers holds those on whose date the bot was down for so long that missing them costs no streak.
func (t PersonalTables) RestNumbers() Table[DriveNumber, DriveNumber] {
	return restNumbersTable.in(t.scope())
}
