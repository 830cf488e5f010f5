package league

import (
	"encoding/binary"

	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Play is what a player does on a drive.
type Play struct{ *core }

// An Origin is a place that drives come from. Its value is stored in buttons.
type Origin byte

// The origins.
const (
	FromDay      Origin = 'd'
	FromTutorial Origin = 't'
	FromDeal     Origin = 'p'
	FromSandbox  Origin = 's'
)

// A Source names a drive that a player can be on.
type Source struct {
	Origin   Origin
	Number   uint64 // of the day (0 for the open one), lesson, deal or proposal, from 1
	Revision int    // of a proposal
}

// OnDay names a day's drive, or the open day's for 0.
func OnDay(number storage.DayNumber) Source { return Source{Origin: FromDay, Number: uint64(number)} }

// A Stage is a drive as one player finds it now.
type Stage struct {
	Source Source
	Puzzle storage.Puzzle
	// Live says that it is the open day's. Anything else is practice.
	Live bool
	// These are set for a day.
	Day    storage.Day
	Result storage.Result
	// Forgotten says that the player deleted their result of the open day, which scores no more.
	Forgotten bool
}

// Lessons counts the drives of the tutorial.
func (l Play) Lessons() int { return len(l.tutorial()) }

// Stage finds a drive for the caller.
func (l Play) Stage(c Caller, source Source) (Stage, error) {
	return ask(l.core, c.Guild, func(g *game) (Stage, error) { return l.stage(g, c, source) })
}

func (l *core) stage(g *game, c Caller, source Source) (s Stage, err error) {
	s.Source = source
	switch source.Origin {
	case FromDay:
		if s.Day, err = g.day(storage.DayNumber(source.Number)); err != nil {
			return Stage{}, err
		}
		s.Source, s.Puzzle, s.Live = OnDay(s.Day.Number), s.Day.Puzzle, !s.Day.Closed
		s.Result = g.resultOn(s.Day.Number, c.Player)
		s.Forgotten = s.Live && g.forgotten(c.Player)
	case FromTutorial:
		if source.Number < 1 || source.Number > uint64(len(l.tutorial())) {
			return Stage{}, refuse("That lesson is gone. `/help` starts the tutorial.")
		}
		s.Puzzle = l.tutorial()[source.Number-1]
	case FromSandbox:
		p, err := g.proposal(storage.ProposalNumber(source.Number), source.Revision)
		if err != nil {
			return Stage{}, err
		}
		if !g.Playtests().Has(storage.PlaytestID{Player: c.Player, Proposal: p.Number}) {
			return Stage{}, refuse("That board is gone. **Playtest** on the proposal's card opens a new one.")
		}
		s.Puzzle = p.Puzzle
	default:
		deal, ok := g.Deals().Get(storage.KeptID{Player: c.Player, Order: storage.Order(source.Number)})
		if !ok {
			return Stage{}, refuse("That practice drive is gone. `/practice` deals another.")
		}
		s.Puzzle = deal.Value
	}
	if g.spoilsToday(s) {
		return Stage{}, refuse("That drive is so like today's that it would give par away. It is back when day %d closes.", g.today.Number)
	}
	return s, nil
}

// How many of a player's practice drives and long boards keep working.
const (
	keptDeals  = 10
	keptBoards = 50
)

// Deal generates a practice drive for the caller. Its seed owes nothing to the server's.
func (l Play) Deal(c Caller, level puzzles.Level) (Source, error) {
	seed, err := l.random(8)
	if err != nil {
		return Source{}, err
	}
	p := l.generate(level, binary.BigEndian.Uint64(seed))
	return act(l.core, c.Guild, func(g *game) (Source, error) {
		return Source{Origin: FromDeal, Number: uint64(keep(g, g.Deals(), c.Player, p, keptDeals))}, nil
	})
}

// KeepBoard stores actions that are too many for a button, and returns their name.
func (l Play) KeepBoard(c Caller, actions string) (storage.Order, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Order, error) {
		return keep(g, g.Boards(), c.Player, actions, keptBoards), nil
	})
}

// KeptBoard returns what [Play.KeepBoard] stored.
func (l Play) KeptBoard(c Caller, name storage.Order) (string, error) {
	return ask(l.core, c.Guild, func(g *game) (string, error) {
		board, ok := g.Boards().Get(storage.KeptID{Player: c.Player, Order: name})
		if !ok {
			return "", refuse("That board is gone. `/puzzle` opens a new one.")
		}
		return board.Value, nil
	})
}

func keep[V any](g *game, table storage.PlayerTable[storage.KeptID, storage.Kept[V]], player storage.PlayerID, value V, most int) storage.Order {
	id := storage.KeptID{Player: player, Order: g.NextOrder()}
	table.Put(storage.Kept[V]{KeptID: id, Value: value})
	table.Of(player).Trim(most)
	return id.Order
}
