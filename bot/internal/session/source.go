package session

import (
	"fmt"
	"strconv"
	"strings"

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
	FromSabotage Origin = 'x' // The drive is that of a closed day's saboteur.
	FromLadder   Origin = 'l'
	FromDuel     Origin = 'u'
	FromCalendar Origin = 'n' // A drive goes by its number outside a server, and for a visitor.
)

// A Source names a drive that a player can be on.
type Source struct {
	Origin   Origin
	Number   uint64 // Number says which day (0 for the open one), lesson, deal, proposal, rated drive or duel, from 1.
	Revision int    // Revision is set only for a proposal.
}

// OnDay names a day's drive, or the open day's for 0. Outside a server a day goes by its drive's number.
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

// IsDaily reports whether the drive is a day's, in a server or outside one.
func (s Source) IsDaily() bool { return s.Origin == FromDay || s.Origin == FromCalendar }

// IsContest reports whether the drive is a rated one or a duel's, open or not.
func (s Source) IsContest() bool { return s.Origin == FromLadder || s.Origin == FromDuel }

func (s Source) contest() contest.ID {
	return contest.ID{Duel: s.Origin == FromDuel, Order: storage.Order(s.Number)}
}

// String writes a source for a button's id or for the page.
func (s Source) String() string {
	text := fmt.Sprintf("%c%d", s.Origin, s.Number)
	if s.Revision > 0 {
		text += fmt.Sprint(".", s.Revision)
	}
	return text
}

// ParseSource reads what [Source.String] wrote. The open day has to be named by its number.
func ParseSource(text string) (s Source, ok bool) {
	if text == "" {
		return s, false
	}
	s.Origin = Origin(text[0])
	n, revision, _ := strings.Cut(text[1:], ".")
	s.Number, _ = strconv.ParseUint(n, 10, 64)
	s.Revision, _ = strconv.Atoi(revision)
	return s, s.Number != 0 && s.String() == text
}
