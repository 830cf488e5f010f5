package storage

import "time"

// A PostKind is one of the messages that a day puts in the channel.
type PostKind uint8

// The kinds, in the order in which a day's posts are sent.
const (
	PuzzlePost PostKind = iota + 1
	RecapPost
)

// A PostID names one post of one server.
type PostID struct {
	Day  DayNumber `json:"day"`
	Kind PostKind  `json:"kind"`
}

// A Post is a message that is not yet known to have arrived.
type Post struct {
	PostID
	// The rest is recorded before each send, and is zero before the first.
	Channel  ChannelID `json:"channel,omitzero"`
	FirstTry time.Time `json:"first_try,omitzero"` // real time, to search the channel from
	LastTry  time.Time `json:"last_try,omitzero"`  // on the game's clock
}

// Outbox holds the server's posts in the order in which to send them.
func (tx *Tx) Outbox() Table[PostID, Post] {
	return Table[PostID, Post]{tx: tx, name: "outbox",
		encode: func(id PostID) []byte { return append(key32(id.Day), byte(id.Kind)) },
		keyOf:  func(p Post) PostID { return p.PostID }}
}

// An EditID names a message that the bot keeps up to date. One of its fields is set.
type EditID struct {
	Day      DayNumber      `json:"day,omitzero"`      // that day's post
	Proposal ProposalNumber `json:"proposal,omitzero"` // that proposal's card
}

// An Edit is a message that is behind the records.
type Edit struct {
	EditID
	Sending bool `json:"sending,omitzero"` // nothing has changed since the last try began
}

// Edits holds the messages that need editing.
func (tx *Tx) Edits() Table[EditID, Edit] {
	return Table[EditID, Edit]{tx: tx, name: "edits",
		encode: func(id EditID) []byte { return join(key32(id.Day), key32(id.Proposal)) },
		keyOf:  func(e Edit) EditID { return e.EditID }}
}
