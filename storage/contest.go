package storage

import (
	"slices"
	"time"

	"clonedrive/puzzles/ideas"
)

// ContestTables are the tables of the ladder and of duels.
type ContestTables struct{ scope *scope }

// Contests opens the tables of the ladder and of duels.
func (tx *Tx) Contests() ContestTables { return ContestTables{tx.scope} }

// A Fresh drive is one for a contest, which nobody has seen before.
type Fresh struct {
	Puzzle Puzzle       `json:"puzzle"`
	Ideas  []ideas.Idea `json:"ideas,omitzero"`
}

// A StockSlot is one of the places for the fresh drives of a recipe.
type StockSlot struct {
	Recipe
	Index int `json:"index"`
}

// A StockedFresh is a fresh drive that waits to be dealt.
type StockedFresh struct {
	StockSlot
	Fresh
}

var contestStockTable = declare("contest_stock", Spare, func(s StockedFresh) StockSlot { return s.StockSlot },
	func(s StockSlot) []byte { return append(s.key(), byte(s.Index)) })

// Stock holds, in the [BotScope], the fresh drives that all servers deal from.
func (t ContestTables) Stock() Table[StockSlot, StockedFresh] { return contestStockTable.in(t.scope) }

// An Ending is how a rated drive, a duel or one side of a duel ended. It is empty until then.
type Ending string

// The endings of a [Try].
const (
	Submitted   Ending = "won"
	Unsubmitted Ending = "won_unsent" // A win was still on the board at the deadline.
	GaveUp      Ending = "gave_up"
	Left        Ending = "left" // The player began, and did not win in time.
)

// The endings of a [Duel].
const (
	DuelDecided   Ending = "decided" // Both players began the duel.
	DuelDeclined  Ending = "declined"
	DuelWithdrawn Ending = "withdrawn"
	DuelLapsed    Ending = "lapsed"
)

// A Try is a player's one go at a rated drive or a duel.
type Try struct {
	Ending Ending `json:"ending,omitzero"`
	// Time and Moves are those of the win that counted.
	Time  int    `json:"time,omitzero"`
	Moves string `json:"winning_moves,omitzero"`
	// Unsent is their fastest win on the board, which counts at the deadline, and Last their latest finished run.
	Unsent string `json:"unsent,omitzero"`
	Last   string `json:"last_run,omitzero"`
}

// Won reports whether a win has counted.
func (t Try) Won() bool { return t.Ending == Submitted || t.Ending == Unsubmitted }

// A Stopwatch splits the time since it was started into that in which people could play, and the rest.
type Stopwatch struct {
	Since time.Time     `json:"counted_until"`
	Up    time.Duration `json:"up_time,omitzero"`
	Down  time.Duration `json:"down_time,omitzero"`
}

// Reaches returns when so much time will have been playable, if no gap comes.
func (s Stopwatch) Reaches(up time.Duration) time.Time { return s.Since.Add(up - s.Up) }

// A Deadline is when to look at an open contest again. Each has one.
type Deadline struct {
	At      time.Time `json:"at"`
	Order   Order     `json:"order"`
	Climber PlayerID  `json:"player,omitzero"` // Climber is 0 for a duel.
}

var deadlinesTable = declare("deadlines", Derived, itself, func(d Deadline) []byte { return join(keyTime(d.At), key64(d.Order)) })

// Deadlines indexes the open contests, the most urgent first.
func (t ContestTables) Deadlines() Table[Deadline, Deadline] { return deadlinesTable.in(t.scope) }

// A Climb is one rated drive.
type Climb struct {
	EntryID
	Fresh
	Watch Stopwatch `json:"open_for"`
	Due   time.Time `json:"due"`
	Try
	Change int `json:"change,omitzero"` // Change is what the drive did to the rating.
}

// Deadline returns the climb's entry in [ContestTables.Deadlines], which it has while it is open.
func (c Climb) Deadline() Deadline { return Deadline{c.Due, c.Order, c.Player} }

// Found reports whether the win shows the drive's ideas, without which every route is slower.
func (c Climb) Found() bool { return c.Won() && c.Time < c.Puzzle.Par+ideas.Margin }

var climbsTable = declare("climbs", Fact, func(c Climb) EntryID { return c.EntryID }, EntryID.key).ofPlayers(withheld)

// Climbs holds each player's latest rated drives.
func (t ContestTables) Climbs() PlayerTable[EntryID, Climb] { return climbsTable.byPlayer(t.scope) }

// A Rating is a player's strength, and how sure that is, as Glicko-2 has them.
type Rating struct {
	Value      float64 `json:"rating"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
}

// A Climber is a player's record on the ladder.
type Climber struct {
	Player PlayerID `json:"player"`
	Rating
	Drives  int         `json:"drives"`
	At      time.Time   `json:"at"` // At says when the last drive ended.
	Order   Order       `json:"order"`
	History []int       `json:"ratings"` // History has the oldest rating first, and the present one last.
	Ideas   []IdeaCount `json:"ideas_met,omitzero"`
	Settled bool        `json:"settled,omitzero"` // Settled says that the rating was not provisional when the standings last looked at it.
}

// An IdeaCount is how a player has done on the drives that need an idea.
type IdeaCount struct {
	Idea  ideas.Idea `json:"idea"`
	Met   int        `json:"met"`
	Found int        `json:"found"`
}

var climbersTable = declare("climbers", Fact, func(c Climber) PlayerID { return c.Player }, key64).ofPlayers("ladder")

// Climbers holds those who have finished a rated drive.
func (t ContestTables) Climbers() Table[PlayerID, Climber] { return climbersTable.in(t.scope) }

var ratingsAgedTable = declareSingle[Date]("ratings_aged", Derived)

// RatingsAged holds the date, in UTC, for which the ladder's standings know who is provisional.
func (t ContestTables) RatingsAged() Single[Date] {
	return Single[Date]{ratingsAgedTable.in(t.scope), ratingsAgedTable.name}
}

// A Duel is two players on one fresh drive.
type Duel struct {
	Order Order `json:"order"`
	Fresh
	Sides   [2]Side   `json:"sides"` // The challenger comes first.
	At      time.Time `json:"at"`
	Watch   Stopwatch `json:"open_for"`
	Due     time.Time `json:"due"`
	Ending  Ending    `json:"ending,omitzero"`
	Channel ChannelID `json:"channel"`
	Card    MessageID `json:"card,omitzero"` // Card is 0 until Discord has told it.
}

// A Side is one player's part in a duel.
type Side struct {
	Player PlayerID  `json:"player"`
	Began  RequestID `json:"began,omitzero"`
	Watch  Stopwatch `json:"open_for,omitzero"`
	Try
	Took time.Duration `json:"took,omitzero"` // Took is how long they took to submit.
}

// Begun reports whether the player has seen the drive.
func (s Side) Begun() bool { return !s.Watch.Since.IsZero() }

// Playing reports whether the player's clock runs.
func (s Side) Playing() bool { return s.Begun() && s.Ending == "" }

// Deadline returns the duel's entry in [ContestTables.Deadlines], which it has while it is open.
func (d Duel) Deadline() Deadline { return Deadline{At: d.Due, Order: d.Order} }

// SideOf returns the index of a player's side, or -1.
func (d Duel) SideOf(id PlayerID) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.Player == id })
}

// Fought reports whether the duel is over, and both players began it. No other has a winner or a loser.
func (d Duel) Fought() bool {
	return d.Ending == DuelDecided && d.Sides[0].Begun() && d.Sides[1].Begun()
}

// MayDecline reports whether a side can still end the duel at no cost: the challenged player until they begin, and the challenger until either does.
func (d Duel) MayDecline(side int) bool {
	return d.Ending == "" && !d.Sides[side].Begun() && !d.Sides[1].Begun()
}

// Lost reports whether a side has lost the duel, as both can.
func (d Duel) Lost(side int) bool {
	own, other := d.Sides[side], d.Sides[1-side]
	switch {
	case !d.Fought():
		return false
	case !own.Won() || !other.Won():
		return !own.Won()
	case own.Time != other.Time:
		return own.Time > other.Time
	case own.Ending != other.Ending:
		return own.Ending == Unsubmitted
	}
	return own.Took > other.Took
}

var duelsTable = declare("duels", Fact, func(d Duel) Order { return d.Order }, key64)

// Duels holds the latest duels, oldest first.
func (t ContestTables) Duels() Table[Order, Duel] { return duelsTable.in(t.scope) }

var duelIndexTable = declare("duel_index", Derived, itself, EntryID.key).ofPlayers(withheld)

// DuelIndex indexes the duels by player.
func (t ContestTables) DuelIndex() PlayerTable[EntryID, EntryID] {
	return duelIndexTable.byPlayer(t.scope)
}

// A DueDuel is a duel whose card has fallen behind.
type DueDuel struct {
	Duel    Order     `json:"duel"`
	Since   Order     `json:"since"` // Since tells a later change from the one that is being sent.
	Channel ChannelID `json:"channel"`
	Card    MessageID `json:"card,omitzero"`
}

var dueDuelsTable = declare("due_duels", Spare, func(d DueDuel) Order { return d.Duel }, key64)

// DueDuels holds the cards that need editing.
func (t ContestTables) DueDuels() Table[Order, DueDuel] { return dueDuelsTable.in(t.scope) }

// Rivals are two players, as the first sees them.
type Rivals struct {
	Player PlayerID `json:"player"`
	Rival  PlayerID `json:"rival"`
}

// A Rivalry is one player's tally of duels with another.
type Rivalry struct {
	Rivals
	Wins   int `json:"duels_won,omitzero"`
	Losses int `json:"duels_lost,omitzero"`
	Ties   int `json:"duels_tied,omitzero"`
}

var rivalriesTable = declare("rivalries", Fact, func(r Rivalry) Rivals { return r.Rivals },
	func(r Rivals) []byte { return join(key64(r.Player), key64(r.Rival)) }).ofPlayers("duel_tallies")

// Rivalries holds two tallies for each pair who have fought, one for each.
func (t ContestTables) Rivalries() PlayerTable[Rivals, Rivalry] {
	return rivalriesTable.byPlayer(t.scope)
}
