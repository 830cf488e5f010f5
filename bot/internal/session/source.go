package session

import (
	"clonedrive/bot/internal/league/contest"
	"clonedrive/storage"
)

// An Origin is a place that drives come from. Its value is stored in buttons.
type Origin byte

// The origins.
const (
	FromDay      Origin = 'd'
	FromTutorial Origin = 't'
	FromDeal     Origin = 'p'
	FromSandbox  Origin = 's'
	FromSabotage Origin = 'x' // the drive of a closed day's saboteur
	FromLadder   Origin = 'l'
	FromDuel     Origin = 'u'
)

// A Source names a drive that a player can be on.
type Source struct {
	Origin   Origin
	Number   uint64 // which day (0 for the open one), lesson, deal, proposal, rated drive or duel, from 1
	Revision int    // set only for a proposal
}

// OnDay names a day's drive, or the open day's for 0.
func OnDay(number storage.DayNumber) Source { return Source{Origin: FromDay, Number: uint64(number)} }

// OnLadder names a rated drive.
func OnLadder(order storage.Order) Source { return Source{Origin: FromLadder, Number: uint64(order)} }

// InDuel names a duel's drive.
func InDuel(order storage.Order) Source { return Source{Origin: FromDuel, Number: uint64(order)} }

// Lesson names a drive of the tutorial, from 1.
func Lesson(number uint64) Source { return Source{Origin: FromTutorial, Number: number} }

// Proposed names a proposal's drive, as it is now.
func Proposed(p storage.Proposal) Source {
	return Source{Origin: FromSandbox, Number: uint64(p.Number), Revision: p.Revision}
}

// IsContest reports whether the drive is a rated one or a duel's, open or not.
func (s Source) IsContest() bool { return s.Origin == FromLadder || s.Origin == FromDuel }

func (s Source) contest() contest.ID {
	return contest.ID{Duel: s.Origin == FromDuel, Order: storage.Order(s.Number)}
}
