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
	maxEdits    = 1500 // to one sketch
	// crossingLevel is the lowest that may need two blockers for one purpose, or one for two.
	crossingLevel = 3
	// twoIdeasLevel is the lowest at which a drive with pieces needs two.
	twoIdeasLevel = 5
)

// Puzzle returns a solved and titled puzzle that grades as level. A level out
// of range counts as the nearest one. The same level and seed give the same
// puzzle on every machine, though not in every release.
func Puzzle(level puzzles.Level, seed uint64) puzzles.Puzzle {
	return find(min(max(level, puzzles.MinLevel), puzzles.MaxLevel), seed, maxSketches)
}

// find falls back on seed 0, which the golden test shows to succeed at every level.
func find(level puzzles.Level, seed uint64, sketches int) puzzles.Puzzle {
	random := newRandom(seed, byte(level))
	name := title(random)
	for range sketches {
		if p, ok := refine(newBrief(level, random), random); ok {
			p.Title = name
			return p
		}
	}
	return find(level, 0, maxSketches)
}

// newRandom gives unrelated numbers for each seed and stream, however close.
func newRandom(seed uint64, stream byte) *rand.Rand {
	key := [32]byte{31: stream}
	binary.BigEndian.PutUint64(key[:], seed)
	return rand.New(rand.NewChaCha8(key))
}

// refine edits a random sketch until the critic finds no flaw. It keeps each
// edit that is no worse, and now and then one that is a little worse.
func refine(b brief, random *rand.Rand) (puzzles.Puzzle, bool) {
	c := critic{brief: b}
	s := newSketch(b, random)
	flaws := c.judge(s, 2*hopeless)
	for edits := 0; flaws > 0 && edits < maxEdits; edits++ {
		bound := flaws
		if random.IntN(8) == 0 {
			bound += 2
		}
		edited := s.edit(b, random)
		if n := c.judge(edited, bound); n <= bound {
			s, flaws = edited, n
		}
	}
	return c.puzzle, flaws == 0
}
