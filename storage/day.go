package storage

import (
	"time"

	"clonedrive/engine"
)

// A Puzzle is a whole drive with its answer, so that a day outlives its source.
type Puzzle struct {
	Title       string         `json:"title,omitzero"`
	Author      string         `json:"author,omitzero"`
	Set         string         `json:"set,omitzero"` // the name of the set that it came in
	Lesson      string         `json:"lesson,omitzero"`
	Drive       engine.Drive   `json:"drive"`
	Par         int            `json:"par"`
	Proven      bool           `json:"proven"`
	Solution    string         `json:"solution"` // moves that reach par
	Level       int            `json:"level,omitzero"`
	Fingerprint Fingerprint    `json:"fingerprint"`
	Proposal    ProposalNumber `json:"proposal,omitzero"` // if it came through the sandbox
}

// A Day is one puzzle's time in a server. Its times are on the game's clock.
type Day struct {
	Number DayNumber `json:"number"`
	Puzzle Puzzle    `json:"puzzle"`
	Date   Date      `json:"date"` // the local date on which it opened
	Opened time.Time `json:"opened"`
	Closes time.Time `json:"closes"` // once closed, when it did

	Posted  time.Time `json:"posted,omitzero"` // when its post first arrived
	Channel ChannelID `json:"channel,omitzero"`
	Message MessageID `json:"message,omitzero"`
	Edited  time.Time `json:"edited,omitzero"` // when its post was last edited, in real time

	Tried bool `json:"tried,omitzero"` // somebody sent a run or took a hint
	// Noted says that the day has listed its players' wins on the board since it opened. One that an earlier release opened has not.
	Noted bool `json:"noted,omitzero"`

	// These are fixed at the close.
	Closed       bool     `json:"closed,omitzero"`
	Rest         bool     `json:"rest,omitzero"`
	ServerStreak int      `json:"server_streak,omitzero"`
	Finished     []Period `json:"finished,omitzero"` // the weeks and months whose champions its recap names
}

// Days holds every day that the server has opened. The slices in a day that
// it returns are shared, and must not be changed.
func (tx *Tx) Days() Table[DayNumber, Day] {
	return Table[DayNumber, Day]{tx: tx, name: "days", encode: key32[DayNumber], memo: tx.lastDay,
		keyOf: func(d Day) DayNumber { return d.Number }}
}
