package discord

import (
	"strconv"
)

// Discord's ids. Zero means none.
type (
	// GuildID names a server.
	GuildID uint64
	// ChannelID names a channel or a thread.
	ChannelID uint64
	// UserID names a user.
	UserID uint64
	// RoleID names a role. A server's @everyone role has the server's id.
	RoleID uint64
	// MessageID names a message.
	MessageID uint64
	// InteractionID names one use of a command, component or form.
	InteractionID uint64
)

func (id GuildID) String() string       { return decimal(id) }
func (id ChannelID) String() string     { return decimal(id) }
func (id UserID) String() string        { return decimal(id) }
func (id RoleID) String() string        { return decimal(id) }
func (id MessageID) String() string     { return decimal(id) }
func (id InteractionID) String() string { return decimal(id) }

func decimal[ID ~uint64](id ID) string { return strconv.FormatUint(uint64(id), 10) }

// parseID reads an id from Discord, and gives zero for anything else.
func parseID[ID ~uint64](s string) ID {
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		return 0
	}
	return ID(n)
}
