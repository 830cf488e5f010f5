package storage

import (
	"time"

	"clonedrive/engine"
	"clonedrive/puzzles"
)

// A QueuePosition orders the queue, lowest first. It may be negative.
type QueuePosition int64

// A puzzle with a date waits in the queue like any other, at a position past all of theirs that stands for its date.
const datedPositions QueuePosition = 1 << 62

// QueuePositionOn returns the position of the puzzle for a date.
func QueuePositionOn(date Date) QueuePosition { return datedPositions + QueuePosition(date) }

// Queued is a puzzle that waits for its day.
type Queued struct {
	Position QueuePosition `json:"place"`
	Batch    Order         `json:"batch"`       // Batch is shared by the puzzles that were queued together.
	By       PlayerID      `json:"by,omitzero"` // By says who loaded its file.
	Puzzle   Puzzle        `json:"puzzle"`
	Note     string        `json:"note,omitzero"`
	Event    EventNumber   `json:"event,omitzero"`
}

// Date returns the date that the puzzle was loaded for, or 0.
func (q Queued) Date() Date { return Date(max(q.Position, datedPositions) - datedPositions) }

var queueTable = declare("queue", Fact, func(q Queued) QueuePosition { return q.Position }, func(p QueuePosition) []byte { return key64(uint64(p) ^ 1<<63) })

// Queue holds the loaded puzzles, the next one first.
func (t GameTables) Queue() Table[QueuePosition, Queued] { return queueTable.in(t.scope) }

// A SetFile is a set that is to be queued.
type SetFile struct {
	Set         string       `json:"set"`
	Description string       `json:"description,omitzero"`
	Epilogue    string       `json:"epilogue,omitzero"`
	Event       bool         `json:"event,omitzero"`
	Next        bool         `json:"next,omitzero"` // Next says that it goes first in line.
	Puzzles     []FilePuzzle `json:"puzzles"`
}

// A FilePuzzle is a puzzle of a [SetFile].
type FilePuzzle struct {
	Puzzle
	Date Date   `json:"date,omitzero"`
	Note string `json:"note,omitzero"`

	Line     int `json:"line,omitzero"`
	DateLine int `json:"date_line,omitzero"`
}

// A Replacement is a loaded file that an admin may yet put in the place of a queued set.
type Replacement struct {
	By    PlayerID  `json:"by"`
	Day   DayNumber `json:"day"`   // Day is the latest day when it was loaded.
	Order Order     `json:"order"` // Order names the offer, and is the batch of what has been queued of the file.
	SetFile
}

var replacementsTable = declare("replacements", Fact, func(r Replacement) PlayerID { return r.By }, key64).ofPlayers(withheld)

// Replacements holds the file that each admin loaded last, while it is on offer.
func (t GameTables) Replacements() Table[PlayerID, Replacement] { return replacementsTable.in(t.scope) }

// A Fingerprint identifies a drive.
type Fingerprint string

// Known is a drive that waits in a server or was played there.
type Known struct {
	Fingerprint Fingerprint `json:"fingerprint"`
	Day         DayNumber   `json:"day,omitzero"` // Day is 0 while it waits.
}

var knownDrivesTable = declare("known_drives", Derived, func(k Known) Fingerprint { return k.Fingerprint }, keyText)

// KnownDrives indexes the queue, the stock and the days by drive.
func (t GameTables) KnownDrives() Table[Fingerprint, Known] { return knownDrivesTable.in(t.scope) }

// A Style is which drives are generated for a server.
type Style string

// The styles.
const (
	Varied  Style = "varied"
	Classic Style = "classic" // Classic drives have elevators alone, and may need the crossing.
)

// A Recipe says what to generate. With no style it is a plain drive: elevators alone, and no crossing.
type Recipe struct {
	Level puzzles.Level `json:"level"`
	Style Style         `json:"style,omitzero"`
}

func (r Recipe) key() []byte { return append(key64(r.Level), r.Style...) }

// Stocked is a generated puzzle that is ready for a day with an empty queue.
type Stocked struct {
	Recipe
	Puzzle Puzzle `json:"puzzle"`
}

var stockTable = declare("stock", Spare, func(s Stocked) Recipe { return s.Recipe }, Recipe.key)

// Stock holds at most one puzzle of each recipe.
func (t GameTables) Stock() Table[Recipe, Stocked] { return stockTable.in(t.scope) }

var previewedTable = declareSingle[Recipe]("previewed", Spare)

// Previewed holds the recipe of the stocked puzzle that an admin was shown as the next, if any.
func (t GameTables) Previewed() Single[Recipe] {
	return Single[Recipe]{previewedTable.in(t.scope), previewedTable.name}
}

// A Sighting says that a player saw a drive before its day.
type Sighting struct {
	Player      PlayerID    `json:"player"`
	Fingerprint Fingerprint `json:"fingerprint"`
}

var sightingsTable = declare("sightings", Fact, itself,
	func(s Sighting) []byte { return join(key64(s.Player), keyText(s.Fingerprint)) }).ofPlayers("seen_ahead")

// Sightings holds what each player has seen ahead.
func (t GameTables) Sightings() PlayerTable[Sighting, Sighting] {
	return sightingsTable.byPlayer(t.scope)
}

// A ShownDrive is one that somebody has seen ahead, and that has not had its day.
type ShownDrive struct {
	Fingerprint Fingerprint  `json:"fingerprint"`
	Drive       engine.Drive `json:"drive"`
	Since       time.Time    `json:"since"`
}

var shownDrivesTable = declare("shown_drives", Fact, func(s ShownDrive) Fingerprint { return s.Fingerprint }, keyText)

// ShownDrives holds the drives whose near copies count as seen too.
func (t GameTables) ShownDrives() Table[Fingerprint, ShownDrive] { return shownDrivesTable.in(t.scope) }
