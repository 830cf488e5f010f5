package storage

// BoardTables are the tables that only boards need.
type BoardTables struct{ scope *scope }

// Boards opens the tables that only boards need.
func (tx *Tx) Boards() BoardTables { return BoardTables{tx.scope} }

// An EntryID names one of a player's records by when it was made.
type EntryID struct {
	Player PlayerID `json:"player"`
	Order  Order    `json:"order"`
}

func (id EntryID) key() []byte { return join(key64(id.Player), key64(id.Order)) }

// Saved is a value that a player's buttons refer to.
type Saved[V any] struct {
	EntryID
	Value V `json:"value"`
}

func (s Saved[V]) id() EntryID { return s.EntryID }

var dealsTable = declare("deals", Fact, Saved[Puzzle].id, EntryID.key).ofPlayers("practice_drives")

// Deals holds the practice drives that were dealt to each player.
func (t BoardTables) Deals() PlayerTable[EntryID, Saved[Puzzle]] { return dealsTable.byPlayer(t.scope) }

var longBoardsTable = declare("boards", Spare, Saved[string].id, EntryID.key).ofPlayers("boards")

// LongBoards holds the boards that are too long for a button's id, as a letter a round.
func (t BoardTables) LongBoards() PlayerTable[EntryID, Saved[string]] {
	return longBoardsTable.byPlayer(t.scope)
}

// A LessonID names one lesson of one player.
type LessonID struct {
	Player PlayerID `json:"player"`
	Lesson uint64   `json:"tutorial_drive"`
}

// A LessonMet says that a player has opened a lesson, if its fingerprint is that of the lesson's own drive.
type LessonMet struct {
	LessonID
	Fingerprint Fingerprint `json:"fingerprint"`
}

var lessonsMetTable = declare("lessons_met", Fact, func(m LessonMet) LessonID { return m.LessonID },
	func(id LessonID) []byte { return join(key64(id.Player), key64(id.Lesson)) }).ofPlayers("pieces_met")

// LessonsMet holds what each player has met.
func (t BoardTables) LessonsMet() PlayerTable[LessonID, LessonMet] {
	return lessonsMetTable.byPlayer(t.scope)
}
