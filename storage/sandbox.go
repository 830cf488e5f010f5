package storage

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
	Author   PlayerID       `json:"author,omitzero"` // 0, like Puzzle, once they have deleted their data
	Puzzle   Puzzle         `json:"puzzle,omitzero"`
	Revision int            `json:"revision"` // from 1
	Decision Decision       `json:"decision,omitzero"`

	// Its card.
	Channel ChannelID `json:"channel,omitzero"`
	Message MessageID `json:"message,omitzero"`

	// Totals over the playtests of this revision.
	Tests int `json:"tests,omitzero"`
	Up    int `json:"up,omitzero"`
	Down  int `json:"down,omitzero"`
}

// Proposals holds the sandbox, oldest first.
func (tx *Tx) Proposals() Table[ProposalNumber, Proposal] {
	return Table[ProposalNumber, Proposal]{tx: tx, name: "proposals", encode: key32[ProposalNumber],
		keyOf: func(p Proposal) ProposalNumber { return p.Number }}
}

// A PlaytestID names one player's test of a proposal.
type PlaytestID struct {
	Player   PlayerID       `json:"player"`
	Proposal ProposalNumber `json:"proposal"`
}

// A Playtest says that a player opened a proposal's board.
type Playtest struct {
	PlaytestID
	Revision int `json:"revision"`      // the last that they opened
	Vote     int `json:"vote,omitzero"` // on that revision: +1, -1 or none
}

// Playtests holds every test, by player.
func (tx *Tx) Playtests() PlayerTable[PlaytestID, Playtest] {
	return PlayerTable[PlaytestID, Playtest]{Table[PlaytestID, Playtest]{tx: tx, name: "playtests",
		encode: func(id PlaytestID) []byte { return join(key64(id.Player), key32(id.Proposal)) },
		keyOf:  func(p Playtest) PlaytestID { return p.PlaytestID }}}
}
