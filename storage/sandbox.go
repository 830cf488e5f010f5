package storage

import "time"

// SandboxTables are the tables of the sandbox.
type SandboxTables struct{ scope *scope }

// Sandbox opens the tables of the sandbox.
func (tx *Tx) Sandbox() SandboxTables { return SandboxTables{tx.scope} }

// A ProposalNumber counts a server's proposals from 1.
type ProposalNumber uint32

// A Decision is how a proposal ended. The zero Decision is an open proposal.
type Decision string

// The decisions.
const (
	Withdrawn Decision = "withdrawn"
	Declined  Decision = "declined"
	Promoted  Decision = "promoted"
)

// A Proposal is a player's puzzle in the sandbox.
type Proposal struct {
	Number   ProposalNumber `json:"number"`
	Author   PlayerID       `json:"author,omitzero"` // Author is 0, and Puzzle empty, once they have deleted their data.
	Puzzle   Puzzle         `json:"puzzle,omitzero"`
	Revision int            `json:"revision"` // Revisions are numbered from 1.
	Decision Decision       `json:"decision,omitzero"`

	// Channel and Message are those of its card.
	Channel ChannelID `json:"channel,omitzero"`
	Message MessageID `json:"message,omitzero"`

	// Tests, Up and Down are totals over the playtests of this revision.
	Tests int `json:"tests,omitzero"`
	Up    int `json:"up,omitzero"`
	Down  int `json:"down,omitzero"`
}

var proposalsTable = declare("proposals", Fact, func(p Proposal) ProposalNumber { return p.Number }, key32)

// Proposals holds the sandbox, oldest first.
func (t SandboxTables) Proposals() Table[ProposalNumber, Proposal] { return proposalsTable.in(t.scope) }

// A PlaytestID names one player's test of a proposal.
type PlaytestID struct {
	Player   PlayerID       `json:"player"`
	Proposal ProposalNumber `json:"proposal"`
}

// A Playtest says that a player opened a proposal's board.
type Playtest struct {
	PlaytestID
	Revision int `json:"revision"`      // Revision is the last that they opened.
	Vote     int `json:"vote,omitzero"` // The vote on that revision is +1, -1 or none.
}

var playtestsTable = declare("playtests", Fact, func(p Playtest) PlaytestID { return p.PlaytestID },
	func(id PlaytestID) []byte { return join(key64(id.Player), key32(id.Proposal)) }).ofPlayers("playtests_and_votes")

// Playtests holds every test, by player.
func (t SandboxTables) Playtests() PlayerTable[PlaytestID, Playtest] {
	return playtestsTable.byPlayer(t.scope)
}

// A DueCard is a proposal's card that is not yet known to have arrived, with its thread.
type DueCard struct {
	Proposal ProposalNumber `json:"proposal"`
	// Channel and FirstTry are recorded before the first send to a channel.
	Channel  ChannelID `json:"channel,omitzero"`
	FirstTry time.Time `json:"first_try,omitzero"` // FirstTry is in real time, and a search of the channel starts there.
}

var dueCardsTable = declare("due_cards", Fact, func(c DueCard) ProposalNumber { return c.Proposal }, key64)

// DueCards holds the cards that are to be sent.
func (t SandboxTables) DueCards() Table[ProposalNumber, DueCard] { return dueCardsTable.in(t.scope) }
