// Package generate makes new puzzles by level. docs/generator.md explains how.
package generate

import (
	"encoding/binary"
	"math/rand/v2"

	"clonedrive/puzzles"
)

// The bounds on a search, which count work and never time.
const (
	maxSketches = 400
	maxEdits    = 1500 // One sketch gets at most so many edits.
	editsAPause = 16
	// crossingThemes are tried before a drive does without the crossing.
	crossingThemes = 4
)

// A Wish says which puzzle to make. The same wish gives the same puzzle on every machine, though not in every release.
type Wish struct {
	Level  puzzles.Level // A Level out of range counts as the nearest.
	Seed   uint64
	Pieces Pieces // The drive holds just these kinds of piece, and with any it needs an idea.
	// Crossing lets a third of the drives without pieces need the crossing, from level 3 up.
	Crossing bool
}

// Puzzle returns a solved and titled puzzle that grades as the wished level. It calls
// pause every few milliseconds of work, and gives up with any error that pause returns.
func Puzzle(w Wish, pause func() error) (puzzles.Puzzle, error) {
	level, pieces := min(max(w.Level, puzzles.MinLevel), puzzles.MaxLevel), w.Pieces&allPieces
	if pieces != 0 {
		return withPieces(pieces, level, w.Seed, pause)
	}
	if random := newRandom(w.Seed, 0); w.Crossing && level >= crossingLevel && random.IntN(3) == 0 {
		for range crossingThemes {
			if c, found, err := crossingTheme(level, random).search(random, pause); found || err != nil {
				return c.Puzzle, err
			}
		}
	}
	return find(level, w.Seed, maxSketches, pause)
}

// withPieces has no bound but its pause. A test shows it to end for every level and set of kinds.
func withPieces(pieces Pieces, level puzzles.Level, seed uint64, pause func() error) (puzzles.Puzzle, error) {
	random := newRandom(seed, byte(pieces)<<3|byte(level))
	for {
		spec := Spec{Level: level, Pieces: pieces, Decoy: random.IntN(4) == 0}
		if c, found, err := Small(spec, random, pause); found || err != nil {
			return c.Puzzle, err
		}
	}
}

// find makes a drive of elevators alone. It falls back on seed 0, which the golden test shows to succeed at every level.
func find(level puzzles.Level, seed uint64, sketches int, pause func() error) (puzzles.Puzzle, error) {
	random := newRandom(seed, byte(level))
	name := Title(random)
	for range sketches {
		if p, err := refine(newBrief(level, random), random, pause); err != nil {
			return p, err
		} else if p.Par > 0 {
			p.Title = name
			return p, nil
		}
	}
	return find(level, 0, maxSketches, pause)
}

// newRandom gives unrelated numbers for each seed and stream, however close.
func newRandom(seed uint64, stream byte) *rand.Rand {
	key := [32]byte{31: stream}
	binary.BigEndian.PutUint64(key[:], seed)
	return rand.New(rand.NewChaCha8(key))
}

// refine edits a random sketch until the critic finds no flaw. It keeps each
// edit that is no worse, and now and then one that is a little worse. It returns the zero Puzzle if it gets stuck.
func refine(b brief, random *rand.Rand, pause func() error) (puzzles.Puzzle, error) {
	c := critic{brief: b}
	s := newSketch(b, random)
	flaws := c.judge(s, 2*hopeless)
	for edits := 0; flaws > 0 && edits < maxEdits; edits++ {
		if edits%editsAPause == 0 {
			if err := pause(); err != nil {
				return puzzles.Puzzle{}, err
			}
		}
		bound := flaws
		if random.IntN(8) == 0 {
			bound += 2
		}
		edited := s.edit(b, random)
		if n := c.judge(edited, bound); n <= bound {
			s, flaws = edited, n
		}
	}
	if flaws > 0 {
		return puzzles.Puzzle{}, nil
	}
	return c.puzzle, nil
}
