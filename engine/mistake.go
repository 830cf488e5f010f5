package engine

import "fmt"

const (
	howToMove  = "Write B 0:1 to block on floor 0 at position 1, E 0:1 to build an elevator there, or 5W to wait 5 rounds."
	howToPlace = "A place is floor:position after B or E, like B 0:1."
	howToCount = "Only waits take a count, one each: 5W B waits 5 rounds and blocks. To block on a cell, write floor:position, like B 0:1."
)

// A MoveError is typed text that cannot be read as moves. Only Text comes from the player.
type MoveError struct {
	Text    string // the part at fault; empty when it is the whole input
	Problem string // follows Text, or stands alone without it
	Fix     string // a form that works

	kind string
	args *[]any // a pointer keeps the error comparable
}

func (e *MoveError) Error() string {
	if e.Text == "" {
		return e.Problem + ". " + e.Fix
	}
	return fmt.Sprintf("%q %s. %s", e.Text, e.Problem, e.Fix)
}

// Kind names the mistake, for a program that words it in another language. The
// numbers in Problem and Fix come with it, as names and values in turn.
func (e *MoveError) Kind() (kind string, args []any) {
	if e.args != nil {
		args = *e.args
	}
	return e.kind, args
}

func mistake(kind, text, problem, fix string, args ...any) error {
	return &MoveError{text, problem, fix, kind, &args}
}

func tooLong(length int) error {
	return mistake("too_long", "", fmt.Sprintf("That is %d characters, and the most is %d", length, MaxMovesLength), howToMove,
		"Length", length, "Most", MaxMovesLength)
}

func noMoves() error { return mistake("empty", "", "There are no moves to play", howToMove) }

func notAMove(text string) error { return mistake("unknown", text, "is not a move", howToMove) }

func loneNumber(text string) error {
	return mistake("lone_number", text, "is a number without a move", howToMove)
}

func brokenPlace(text string) error {
	return mistake("broken_place", text, "is not a whole place after B or E", howToPlace)
}

func outside(text string, last Cell) error {
	return mistake("outside", text, "is outside the drive",
		fmt.Sprintf("Floors run from 0 to %d and positions from 0 to %d. The floor comes first, like B 0:1.", last.Floor, last.Pos),
		"Top", last.Floor, "Right", last.Pos)
}

func badCount(text string) error {
	return mistake("bad_count", text, "is not a number of rounds to wait", fmt.Sprintf("A count runs from 1 to %d, like 5W.", MaxRounds), "Most", MaxRounds)
}

func strayNumber(text string) error {
	return mistake("stray_number", text, "has a number that is neither a count nor a place", howToCount)
}

func vagueWait(text string) error {
	return mistake("vague_wait", text, "does not say how far", "Give the next move its place, like block at 0:1.")
}
