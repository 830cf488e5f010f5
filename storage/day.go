package storage

import (
	"errors"
	"time"

	"clonedrive/engine"
)

// A Puzzle is a whole drive with its answer, so that a day outlives its source.
type Puzzle struct {
	Title       string         `json:"title,omitzero"`
	Author      string         `json:"author,omitzero"`
	Set         string         `json:"set,omitzero"` // Set is the name of the set that it came in.
	Lesson      string         `json:"lesson,omitzero"`
	Ending      string         `json:"ending,omitzero"` // Ending is a line of story for its winners. Only an admin's set has one.
	Drive       engine.Drive   `json:"drive"`
	Par         int            `json:"par"`
	Proven      bool           `json:"proven"`
	Solution    string         `json:"solution"` // Solution has moves that reach par.
	Level       int            `json:"level,omitzero"`
	Fingerprint Fingerprint    `json:"fingerprint"`
	Proposal    ProposalNumber `json:"proposal,omitzero"` // Proposal is 0 unless the puzzle came through the sandbox.
}

// Replay plays moves that were stored for the puzzle's drive. The engine wrote them, so they can be read.
func (p Puzzle) Replay(stored string) engine.Run {
	moves, _ := engine.ParseMoves(stored, p.Drive)
	return engine.Replay(p.Drive, moves)
}

// ParRun replays the puzzle's solution.
func (p Puzzle) ParRun() (engine.Run, error) {
	moves, err := engine.ParseMoves(p.Solution, p.Drive)
	if err != nil {
		// The error is not wrapped, since a MoveError would be shown to a player as their own.
		return engine.Run{}, errors.New("the stored solution is damaged: " + err.Error())
	}
	return engine.Replay(p.Drive, moves), nil
}

// A Day is one puzzle's time in a server. Its times are on the game's clock.
type Day struct {
	Number      DayNumber   `json:"number"`
	Puzzle      Puzzle      `json:"puzzle"`
	DriveNumber DriveNumber `json:"drive_number,omitzero"` // DriveNumber is 0 unless the puzzle is a numbered drive.
	Date        Date        `json:"date"`                  // Date is the local date on which it opened.
	Opened      time.Time   `json:"opened"`
	Closes      time.Time   `json:"closes"` // Once the day has closed, this is when it did.

	Posted  time.Time `json:"posted,omitzero"` // Posted says when its post first arrived.
	Channel ChannelID `json:"channel,omitzero"`
	Message MessageID `json:"message,omitzero"`
	Edited  time.Time `json:"edited,omitzero"` // Edited says when its post was last edited, in real time.

	Tried    bool          `json:"tried,omitzero"`    // Tried says that somebody sent a run or took a hint.
	Departed int           `json:"departed,omitzero"` // Departed says how many winners deleted their data before the close.
	Alike    []Fingerprint `json:"alike,omitzero"`    // Alike has the near copies of its drive that players had seen ahead.
	Lounge   ChannelID     `json:"lounge,omitzero"`   // Lounge is the private thread of those at par.

	Postponed Postponement `json:"postponed,omitzero"`

	// Note, Batch, Event and Due are those of the [Queued] puzzle, if it came from a file.
	Note  string      `json:"note,omitzero"`
	Batch Order       `json:"batch,omitzero"`
	Event EventNumber `json:"event,omitzero"`
	Due   Date        `json:"due,omitzero"`

	// Closed, Rest, ServerStreak and Finished are set at the close.
	Closed       bool     `json:"closed,omitzero"`
	Rest         bool     `json:"rest,omitzero"`
	ServerStreak int      `json:"server_streak,omitzero"`
	Finished     []Period `json:"finished,omitzero"` // Finished has the weeks, months and events whose champions its recap names.

	CutShort bool `json:"cut_short,omitzero"` // An admin closed the day before its time.
	Returned bool `json:"returned,omitzero"`  // Returned says that its puzzle went back to the queue.
	Void     bool `json:"void,omitzero"`
	WasRest  bool `json:"was_rest,omitzero"` // WasRest says that it was a rest day before it was voided.
}

// A Postponement is a change of schedule that made a day longer.
type Postponement struct {
	At   time.Time `json:"at"`
	From time.Time `json:"from"` // From is the close before the postponement.
}

var daysTable = declare("days", Testimony, func(d Day) DayNumber { return d.Number }, key32)

// Days holds every day that the server has opened.
func (t GameTables) Days() Table[DayNumber, Day] { return daysTable.in(t.scope) }

// LatestDay returns the zero Day before the first. Every action reads it, so those of one commit
// share one decoding, and must not change what its slices hold.
func (t GameTables) LatestDay() Day {
	b := t.table(daysTable.name)
	if b.latest == nil {
		day, ok := t.Days().Last()
		if !ok {
			return day
		}
		b.latest = &day
	}
	return *b.latest
}

// An EventNumber counts a server's events from 1, as they were loaded.
type EventNumber uint32

// Period names the event's standings.
func (n EventNumber) Period() Period { return Period{Span: OneEvent, Number: uint32(n)} }

// An Event is a set that was loaded with a start.
type Event struct {
	Number      EventNumber `json:"number"`
	Name        string      `json:"name"`
	Description string      `json:"description,omitzero"`
	Epilogue    string      `json:"epilogue,omitzero"`
	Dates       []Date      `json:"dates"`          // The dates are those of its puzzles, played or not, in order.
	First       DayNumber   `json:"first,omitzero"` // First is 0 until it begins.
	Ended       bool        `json:"ended,omitzero"`
}

var eventsTable = declare("events", Fact, func(e Event) EventNumber { return e.Number }, key64)

// Events holds the events that are booked, under way or over.
func (t GameTables) Events() Table[EventNumber, Event] { return eventsTable.in(t.scope) }
