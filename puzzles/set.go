// Package puzzles reads, checks and writes sets of puzzles, and holds the tutorial.
package puzzles

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"clonedrive/engine"
	"clonedrive/engine/solver"
)

// The limits of a set file.
const (
	MaxFileSize   = 1 << 20 // MaxFileSize is in bytes.
	MaxPuzzles    = 1000
	MaxNameLength = 80 // MaxNameLength bounds the characters in a name, a title or an author.
)

// The most characters in a puzzle's note or ending, and in a set's description or epilogue.
const maxNote, maxDescription = 200, 500

// A Set is the puzzles of one file, in its order.
type Set struct {
	Name, Author string
	Puzzles      []Puzzle

	Start       time.Time // Start makes the set an event, whose puzzles all have a Date.
	Description string    // Description is shown with an event's first post.
	Epilogue    string    // Epilogue is shown with an event's last recap.
}

// A Puzzle is a drive with its credits and its best solution. Title and Author
// come from users: each is one line without control characters, but any markup is as typed.
type Puzzle struct {
	Title    string // Title is empty if untitled.
	Author   string // Author is the set's, unless the puzzle names its own.
	Lesson   string // Lesson is what a tutorial drive teaches, and empty elsewhere.
	Drive    engine.Drive
	Par      int  // Par is 0 if there is no way to win, or before solving.
	Proven   bool // Proven says that no run beats Par.
	Solution engine.Moves
	Level    Level // Level is 0 whenever Par is.
	Line     int   // Line is where the puzzle starts in its file.
	// Warnings are what [Puzzle.Check] found. Only [Load] sets them.
	Warnings []string

	Note     string    // Note is a line of story for its post.
	Ending   string    // Ending is a line of story for its winners and its recap.
	Date     time.Time // Date is a server's local date, as its midnight in UTC, or zero for any day.
	DateLine int       // DateLine is that of the key that gives Date, or that it follows from.
}

// Solved returns p with its Par, Proven, Solution and Level, and with a round limit if it had none.
func (p Puzzle) Solved() Puzzle {
	open := p.Drive.Rounds == 0
	if open {
		p.Drive.Rounds = engine.MaxRounds
	}
	s := solver.Solve(p.Drive)
	p.Par, p.Proven, p.Solution = s.Par, s.Proven, s.Moves
	if open && p.Par > 0 {
		p.Drive.Rounds = roundLimit(p.Drive, p.Par)
	}
	p.Level = 0
	if p.Par > 0 {
		p.Level = grade(p)
	}
	return p
}

// roundLimit is par plus a slack that depends on the drive, rounded up so that
// even someone who works out the slack is left with several possible pars.
func roundLimit(d engine.Drive, par int) int {
	const least, step = 2 * engine.CloneInterval, 5
	digest := Fingerprint(d)
	slack := least + int(binary.BigEndian.Uint16(digest[:]))%max(12, par/2)
	return min((par+slack+step-1)/step*step, engine.MaxRounds)
}

// A Digest identifies a drive. See [Fingerprint].
type Digest [16]byte

// Fingerprint is the same for drives with the same map, clones and spare
// elevators, whatever their round limit or the order of their elevators and pieces.
// Digests are stored, so the result for a drive never changes.
func Fingerprint(d engine.Drive) Digest {
	cell := func(c engine.Cell) int { return c.Floor<<8 | c.Pos }
	numbers := []int{d.Floors, d.Width, d.Clones, d.Spares, cell(d.Generator), cell(d.Exit)}
	fixed := len(numbers)
	for _, c := range d.Elevators {
		numbers = append(numbers, cell(c))
	}
	slices.Sort(numbers[fixed:])
	var data []byte
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint16(data, uint16(n))
	}
	if len(d.Pieces) > 0 {
		data = append(data, strings.Join(d.Rows(), "\n")...)
	}
	sum := sha256.Sum256(data)
	return Digest(sum[:len(Digest{})])
}
