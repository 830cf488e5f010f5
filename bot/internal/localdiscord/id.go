package localdiscord

import (
	"bytes"
	"fmt"
	"strconv"
	"time"
)

// An ID is a snowflake, and a string in JSON.
//
// Guilds, channels, roles and users are numbered by order of creation, so the
// same set-up gives the same ids in every run, and guild n (from 0) is on shard
// n % shards for up to 16 shards. Other ids follow Options.Now, and only grow.
type ID uint64

// ParseID reads an id in decimal.
func ParseID(text string) (ID, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not an id", text)
	}
	return ID(n), nil
}

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the id in decimal.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalJSON takes a string or a number, as Discord does.
func (id *ID) UnmarshalJSON(data []byte) (err error) {
	if string(data) != "null" {
		*id, err = ParseID(string(bytes.Trim(data, `"`)))
	}
	return err
}

func (id ID) shard(of int) int { return int(uint64(id>>timeShift) % uint64(of)) }

// A snowflake is milliseconds since 2015 (42 bits) | anything (22 bits).
const (
	timeShift    = 22
	discordEpoch = 1420070400000
	// fixedEpoch is late in 2019, and a multiple of every number up to 16.
	fixedEpoch = 720720 * 218900
)

type idKind int

const (
	guildID idKind = iota
	channelID
	roleID
	builtInRoleID
	userID
	idKinds
)

type idSource struct {
	made [idKinds]ID
	last ID
}

func (s *idSource) fixed(kind idKind) ID {
	n := s.made[kind]
	s.made[kind]++
	return (fixedEpoch+n)<<timeShift | ID(kind)<<17
}

func (s *idSource) at(now time.Time) ID {
	s.last = max(s.last+1, ID(max(now.UnixMilli()-discordEpoch, 1))<<timeShift)
	return s.last
}

func (s *Server) newID() ID { return s.ids.at(s.opts.Now()) }
