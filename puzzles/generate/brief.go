package generate

import (
	"math/rand/v2"

	"clonedrive/puzzles"
)

// A span is the whole numbers from least to most.
type span struct{ least, most int }

func (s span) draw(random *rand.Rand) int { return s.least + random.IntN(s.most-s.least+1) }

// miss is how far n lies outside s.
func (s span) miss(n int) int { return max(0, s.least-n, n-s.most) }

// A standard is what a level asks of all its puzzles.
type standard struct {
	floors         int
	widths, spares span
	leastWins      int // routes that win within the limits
	leastScores    int // different round counts among them
	mostAtPar      int // routes that reach par
	sight          int // planners who see up to this many floors ahead must miss par
	leastSurprises int // floors on which par shuns the nearest elevator
	leastForks     int // floors on which the other direction misses par only narrowly
}

func standardOf(level puzzles.Level) standard {
	return [...]standard{
		{5, span{13, 15}, span{0, 0}, 12, 6, 1, 1, 1, 2},
		{6, span{17, 19}, span{0, 0}, 22, 8, 1, 2, 2, 3},
		{7, span{19, 21}, span{1, 1}, 80, 8, 2, 2, 1, 3},
		{8, span{21, 23}, span{1, 2}, 200, 9, 2, 2, 1, 4},
		{9, span{22, 24}, span{2, 2}, 400, 10, 2, 3, 1, 5},
		{10, span{24, 26}, span{2, 3}, 600, 10, 2, 3, 2, 6},
		{11, span{25, 26}, span{3, 3}, 1000, 10, 3, 3, 2, 7},
	}[level-puzzles.MinLevel]
}

// A brief is what one sketch has to become: its level's standard, and some
// choices drawn by lot so that the search does not settle on one kind of map.
type brief struct {
	standard
	level        puzzles.Level
	width, spare int
	exitFloor    int // below the top floor, it has elevators that overshoot
	bareFloor    int // has no elevator, so one spare must be saved for it; -1 for none
	shaft        int // elevators in the tallest stack; 1 for no stack
	leastPar     int
	extraRounds  int
	extraClones  int
}

func newBrief(level puzzles.Level, random *rand.Rand) brief {
	b := brief{standard: standardOf(level), level: level, bareFloor: -1}
	b.width, b.spare, b.exitFloor = b.widths.draw(random), b.spares.least, b.floors-1
	if b.spare > 0 && random.IntN(3) == 0 {
		// One floor fewer to climb leaves fewer routes, and a further spare makes up for it.
		b.exitFloor, b.spare = b.floors-2, b.spares.most
	}
	if b.spare > 1 && b.spare == b.spares.most && random.IntN(4) == 0 {
		b.bareFloor = span{2, b.exitFloor - 1}.draw(random)
	}
	b.shaft = span{1, min(3, b.floors-3)}.draw(random)
	b.leastPar = span{4 * b.exitFloor, 5*b.exitFloor + 6}.draw(random)
	b.extraRounds = span{0, 14 + b.floors}.draw(random)
	b.extraClones = span{1, 6}.draw(random)
	return b
}

// elevatorsOn is how many elevators a floor may hold.
func (b brief) elevatorsOn(floor int) span {
	switch {
	case floor == b.bareFloor || floor == b.floors-1:
		return span{0, 0}
	case floor == 0:
		return span{2, 2}
	case floor == b.exitFloor:
		return span{1, 2}
	case b.width < 21:
		return span{2, 3}
	}
	return span{2, 4}
}
