package storage

import (
	"math"
	"strconv"
	"time"
)

// Discord's ids, by what they name.
type (
	// GuildID names a server.
	GuildID uint64
	// PlayerID names a user.
	PlayerID uint64
	// ChannelID names a channel.
	ChannelID uint64
	// RoleID names a role.
	RoleID uint64
	// MessageID names a message.
	MessageID uint64
	// RequestID names a request. It is the same if Discord delivers the request again, and greater for a later one.
	RequestID uint64
)

// Two scopes stand beside the servers, under ids that Discord gives to none.
const (
	// BotScope holds what the bot keeps for all servers.
	BotScope GuildID = 0
	// PersonalScope holds the records that belong to players wherever they play. See [Tx.Personal].
	PersonalScope GuildID = math.MaxUint64
)

// IsServer is false for [BotScope] and [PersonalScope].
func (id GuildID) IsServer() bool { return id != BotScope && id != PersonalScope }

// Describe names a scope in an error.
func (id GuildID) Describe() string {
	switch id {
	case BotScope:
		return "the bot's own part"
	case PersonalScope:
		return "the players' own part"
	}
	return "server " + id.String()
}

func (id GuildID) String() string  { return strconv.FormatUint(uint64(id), 10) }
func (id PlayerID) String() string { return strconv.FormatUint(uint64(id), 10) }

// A DayNumber counts a server's days from 1. It is never a date.
type DayNumber uint32

// A Date is a day of the calendar in no zone, counted from 1 January 1970.
type Date int32

const secondsADay = 24 * 60 * 60

// DateOf returns the date that t shows in its own zone.
func DateOf(t time.Time) Date {
	y, m, d := t.Date()
	return Date(time.Date(y, m, d, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

// Time returns the start of the date in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsADay, 0).UTC() }

// String writes the date as 2026-12-25.
func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// RequestAt is the id that Discord would give a request at a time, for a face that has no ids of its own.
func RequestAt(t time.Time) RequestID {
	const epoch, timeShift = 1420070400000, 22 // Discord counts milliseconds from 2015.
	return RequestID(t.UnixMilli()-epoch) << timeShift
}
