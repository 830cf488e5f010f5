package session

import (
	"regexp"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/engine"
	"clonedrive/engine/digits"
	"clonedrive/puzzles/daily"
)

// namedDrive matches a number before the first move, behind whatever marks a pasted text.
var namedDrive = regexp.MustCompile(`^([^\pL\pN#]*)(?i:clonedrive ?)?# ?(\d{1,9})\b:?`)

// TypedFor names the drive for moves that come without a board: today's, unless outside a server they name the one before while that is scored.
func (sv *Service) TypedFor(c league.Caller, typed string) Source {
	if !c.Outside() {
		return OnDay(0)
	}
	if n, _, named := cutNumber(typed); named && n == personal.Today(sv.league.Now())-1 {
		if last, err := sv.find(c, Numbered(n)); err == nil && last.live {
			return last.source
		}
	}
	return OnDay(0)
}

// ReadMoves reads moves that were typed for the board. They may begin with its number, such as #214, and with no other.
func (b Board) ReadMoves(typed string) (engine.Moves, error) {
	return readMoves(typed, b.Drive, b.Number)
}

func readMoves(typed string, d engine.Drive, number daily.Number) (engine.Moves, error) {
	n, moves, named := cutNumber(typed)
	switch {
	case !named:
	case number == 0:
		return nil, league.Refuse("number_none", "Number", n)
	case n < number:
		return nil, league.Refuse("number_past", "Number", n, "Open", number)
	case n > number:
		return nil, league.Refuse("number_to_come", "Number", n, "Open", number)
	}
	return engine.ParseMoves(moves, d)
}

// cutNumber returns the number with which some typed moves begin, if they do, and the moves without it.
func cutNumber(typed string) (n daily.Number, moves string, named bool) {
	plain := digits.Plain(norm.NFKC.String(typed))
	m := namedDrive.FindStringSubmatch(plain)
	if m == nil {
		return 0, typed, false
	}
	number, _ := strconv.Atoi(m[2]) // It has at most nine digits.
	return daily.Number(number), m[1] + plain[len(m[0]):], true
}
