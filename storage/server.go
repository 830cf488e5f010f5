package storage

import "time"

// A Server is one Discord server's settings and the state of its game.
type Server struct {
	Channel  ChannelID `json:"channel,omitzero"` // 0 until the first setup
	PostTime int       `json:"post_time"`        // minutes after midnight
	Zone     string    `json:"zone,omitzero"`    // an IANA name
	Role     RoleID    `json:"role,omitzero"`    // pinged by the daily post
	Sandbox  ChannelID `json:"sandbox,omitzero"` // 0 while the sandbox is off
	Paused   bool      `json:"paused,omitzero"`

	Secret    string    `json:"secret,omitzero"`    // keys its generated puzzles and its hashes
	Generated uint64    `json:"generated,omitzero"` // how many seeds were drawn from Secret
	RemindAt  time.Time `json:"remind_at,omitzero"` // no reminder is due before this; zero if none will be

	RatingsAged time.Time `json:"ratings_aged,omitzero"` // the date for which the ladder's standings know who is provisional

	Fault   Fault     `json:"fault,omitzero"`
	Removed time.Time `json:"removed,omitzero"` // when the bot was removed from the server
	// Restored keeps days from opening until the channel has shown which have had their recap since the backup.
	Restored bool `json:"restored,omitzero"`

	Streak     int `json:"streak,omitzero"` // as of the last closed day
	BestStreak int `json:"best_streak,omitzero"`

	// The first dates of the last week and month whose champions were named.
	NamedWeek  Date `json:"named_week,omitzero"`
	NamedMonth Date `json:"named_month,omitzero"`
}

// A Fault is why a server's channel is known to be unusable.
type Fault string

// The faults of a channel. The zero Fault is none.
const (
	ChannelForbidden Fault = "forbidden"
	ChannelDeleted   Fault = "deleted"
	ChannelRefusing  Fault = "refusing" // even the plainest post
)

func (tx *Tx) serverTable() Table[string, Server] {
	return Table[string, Server]{tx: tx, name: "server", memo: tx.lastServer,
		encode: keyText[string],
		keyOf:  func(Server) string { return "server" }}
}

// Server returns the zero Server until one is put.
func (tx *Tx) Server() Server {
	s, _ := tx.serverTable().First()
	return s
}

// PutServer stores s.
func (tx *Tx) PutServer(s Server) { tx.serverTable().Put(s) }

// A Change is something that an admin did.
type Change struct {
	Order Order     `json:"order"`
	At    time.Time `json:"at"`
	By    PlayerID  `json:"by,omitzero"` // 0 once they have deleted their data
	What  string    `json:"what"`        // plain text, which may quote a set's name
}

// Changes holds the latest changes, oldest first.
func (tx *Tx) Changes() Table[Order, Change] {
	return Table[Order, Change]{tx: tx, name: "changes", encode: key64[Order],
		keyOf: func(c Change) Order { return c.Order }}
}
