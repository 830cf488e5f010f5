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
	leastWins      int // leastWins counts routes that win within the limits.
	leastScores    int // leastScores counts the different round counts among the wins.
	mostAtPar      int // mostAtPar counts routes that reach par.
	sight          int // Planners who see up to this many floors ahead must miss par.
	leastSurprises int // leastSurprises are counted as a story has them.
	leastForks     int
}

func standardOf(level puzzles.Level) standard {
	return [...]standard{
		{floors: 5, widths: span{13, 15}, leastWins: 12, leastScores: 6, mostAtPar: 1, sight: 1, leastSurprises: 1, leastForks: 2},
		{floors: 6, widths: span{17, 19}, leastWins: 22, leastScores: 8, mostAtPar: 1, sight: 2, leastSurprises: 2, leastForks: 3},
		{floors: 7, widths: span{19, 21}, spares: span{1, 1}, leastWins: 100, leastScores: 10, mostAtPar: 2, sight: 2, leastSurprises: 2, leastForks: 3},
		{floors: 8, widths: span{21, 23}, spares: span{1, 2}, leastWins: 200, leastScores: 10, mostAtPar: 2, sight: 3, leastSurprises: 2, leastForks: 4},
		{floors: 9, widths: span{22, 24}, spares: span{2, 2}, leastWins: 400, leastScores: 10, mostAtPar: 3, sight: 3, leastSurprises: 2, leastForks: 4},
		{floors: 10, widths: span{24, 26}, spares: span{2, 3}, leastWins: 600, leastScores: 10, mostAtPar: 3, sight: 3, leastSurprises: 2, leastForks: 5},
		{floors: 11, widths: span{25, 26}, spares: span{3, 3}, leastWins: 1000, leastScores: 10, mostAtPar: 4, sight: 3, leastSurprises: 2, leastForks: 6},
	}[level-puzzles.MinLevel]
}

// A brief is what one sketch has to become: its level's standard, and some
// choices drawn by lot. Without those the search would settle on the kind of
// map that is easiest to find, and players would learn its habits.
type brief struct {
	standard
	level        puzzles.Level
	width, spare int
	exitFloor    int // An exitFloor below the top floor has elevators that overshoot.
	bareFloor    int // bareFloor has no elevator, so a spare must be saved for it; -1 for none.
	shaft        int // shaft counts the elevators in the tallest stack, and is 1 for no stack.

	// What par must be like; see story.
	leastPar, leastTurns, mostTowers int
	opening                          opening

	extraRounds, extraClones int // These are added to the least rounds and clones that would do.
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
	b.leastTurns = span{1, 3}.draw(random)
	if random.IntN(3) == 0 {
		b.mostTowers = 1
	}
	b.opening = opening{turn: random.IntN(2) == 0, surprise: random.IntN(2) == 0}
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
	case b.spare == 0:
		return span{2, 3}
	}
	return span{1, b.width / 6}
}

// mostElevators keeps a map uncluttered, and its walks long enough for a spare to be worth spending.
func (b brief) mostElevators() int { return b.exitFloor * 8 / 3 }
