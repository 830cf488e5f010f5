package generate

import (
	"math/rand/v2"

	"clonedrive/puzzles"
)

// Pieces is a set of kinds of piece.
type Pieces uint8

// The kinds. A portal comes with its landing, and a key with its doors.
const (
	Walls Pieces = 1 << iota
	Chutes
	Portal
	Key
	Coins
	allPieces = Walls | Chutes | Portal | Key | Coins
)

// compose has no bound but its pause. A test shows it to end for every level and set of kinds.
func compose(pieces Pieces, level puzzles.Level, seed uint64, pause func() error) (puzzles.Puzzle, error) {
	random := newRandom(seed, byte(pieces)<<3|byte(level))
	name, t := title(random), theme{}
	for i := 0; ; i++ {
		// A theme gets several tries, or the ideas that are easy to come by would crowd out the rest.
		if i%triesPerTheme == 0 {
			t = newTheme(pieces, level, random)
		}
		if p, err := t.develop(random, pause); err != nil {
			return p, err
		} else if p.Par > 0 {
			p.Title = name
			return p, nil
		}
	}
}

// The bounds on these searches.
const (
	crossingPlots = 8
	triesPerTheme = 4
	startingPlots = 80
	editsAPause   = 16
	patience      = 300 // edits without progress
	mostDoubts    = 8
)

// develop edits a random plot until the judge finds no flaw, as [refine] does. It returns the zero Puzzle if it gets stuck.
func (t *theme) develop(random *rand.Rand, pause func() error) (puzzles.Puzzle, error) {
	j := judge{theme: t}
	p := t.newPlot(random)
	flaws, route := j.weigh(p, 3*hopeless), j.route()
	// Edits seldom bring an idea in, so they start from the best of several plots.
	for i := 0; i < startingPlots && flaws > 2*unproved; i++ {
		if i%editsAPause == 0 {
			if err := pause(); err != nil {
				return puzzles.Puzzle{}, err
			}
		}
		other := t.newPlot(random)
		if n := j.weigh(other, flaws); n < flaws {
			p, flaws, route = other, n, j.route()
		}
	}
	for least, idle := flaws, 0; flaws > 0; idle++ {
		if idle > patience || least > 2*unproved && idle > patience/3 || j.doubts > mostDoubts {
			return puzzles.Puzzle{}, nil
		}
		if idle%editsAPause == 0 {
			if err := pause(); err != nil {
				return puzzles.Puzzle{}, err
			}
		}
		bound := flaws + max(0, random.IntN(12)-10)
		edited := t.edit(p, route, random)
		if n := j.weigh(edited, bound); n <= bound {
			p, flaws, route = edited, n, j.route()
		}
		if flaws < least {
			least, idle = flaws, 0
		}
	}
	return j.tidy(p), nil
}
