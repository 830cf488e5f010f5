package storage

import "time"

// A PostKind is one of the messages that a day puts in the channel.
type PostKind uint8

// The kinds, in the order in which a day's posts are sent.
const (
	PuzzlePost PostKind = iota + 1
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
