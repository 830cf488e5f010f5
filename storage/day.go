package storage

import (
	"time"

	"clonedrive/engine"
)

// A Puzzle is a whole drive with its answer, so that a day outlives its source.
type Puzzle struct {
	Title    string       `json:"title,omitzero"`
	Author   string       `json:"author,omitzero"`
	Set      string       `json:"set,omitzero"` // the name of the set that it came in
	Lesson   string       `json:"lesson,omitzero"`
	Drive    engine.Drive `json:"drive"`
	Par      int          `json:"par"`
	Proven   bool         `json:"proven"`
	Solution string       `json:"solution"` // moves that reach par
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

	// These are fixed at the close.
	Closed       bool `json:"closed,omitzero"`
	Rest         bool `json:"rest,omitzero"`
	ServerStreak int  `json:"server_streak,omitzero"`
}

// Days holds every day that the server has opened.
func (tx *Tx) Days() Table[DayNumber, Day] {
	return Table[DayNumber, Day]{tx: tx, name: "days", encode: key32[DayNumber],
		keyOf: func(d Day) DayNumber { return d.Number }}
}
