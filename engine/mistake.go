package engine

import "fmt"

// A MoveError is typed text that cannot be read as moves. The catalogue words it for players, under "moves." and its Kind.
type MoveError struct {
	Text string // Text is the part of the input at fault, or empty when that is all of it.

	kind string
	args []any
}

// Kind names the mistake, and gives the numbers that its sentence needs, as names and values in turn.
func (e *MoveError) Kind() (kind string, args []any) { return e.kind, e.args }

func (e *MoveError) Error() string { return fmt.Sprintf("unreadable moves (%s): %q", e.kind, e.Text) }

func mistake(kind, text string, args ...any) error { return &MoveError{text, kind, args} }

func tooLong(length int) error {
	return mistake("too_long", "", "Length", length, "Most", MaxMovesLength)
}

func outside(text string, last Cell) error {
	return mistake("outside", text, "Top", last.Floor, "Right", last.Pos)
}

func noMoves() error                { return mistake("empty", "") }
func notAMove(text string) error    { return mistake("unknown", text) }
func loneNumber(text string) error  { return mistake("lone_number", text) }
func brokenPlace(text string) error { return mistake("broken_place", text) }
func badCount(text string) error    { return mistake("bad_count", text, "Most", MaxRounds) }
func strayNumber(text string) error { return mistake("stray_number", text) }
func vagueWait(text string) error   { return mistake("vague_wait", text) }
