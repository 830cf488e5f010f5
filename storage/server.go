package storage

import "time"

// A Server is one Discord server's settings and the state of its game.
type Server struct {
	Channel  ChannelID `json:"channel,omitzero"` // 0 until the first setup
	PostTime int       `json:"post_time"`        // minutes after midnight
	Zone     string    `json:"zone,omitzero"`    // an IANA name
	Role     RoleID    `json:"role,omitzero"`    // pinged by the daily post

	Fault   Fault     `json:"fault,omitzero"`
	Removed time.Time `json:"removed,omitzero"` // when the bot was removed from the server

	Streak     int `json:"streak,omitzero"` // as of the last closed day
	BestStreak int `json:"best_streak,omitzero"`
}

// A Fault is why a server's channel is known to be unusable.
type Fault string

// The faults of a channel. The zero Fault is none.
const (
	ChannelForbidden Fault = "forbidden"
	ChannelDeleted   Fault = "deleted"
)

func (tx *Tx) serverTable() Table[string, Server] {
	return Table[string, Server]{tx: tx, name: "server",
		encode: func(k string) []byte { return []byte(k) },
		keyOf:  func(Server) string { return "server" }}
}

// Server returns the zero Server until one is put.
func (tx *Tx) Server() Server {
	s, _ := tx.serverTable().First()
	return s
}

// PutServer stores s.
func (tx *Tx) PutServer(s Server) { tx.serverTable().Put(s) }
