package generate

import (
	"math/rand/v2"
	"slices"

	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// A Spec says which small drive to look for.
type Spec struct {
	Level  puzzles.Level // With no pieces it must be 1 or 2.
	Pieces Pieces
	// OrHarder lets the drive have any higher level, which is found sooner.
	OrHarder bool
	// NearMisses is the least number of those. There is always one.
	NearMisses int
	// Decoy has par ignore a kind of piece that a tempting route meets. It takes two kinds or more.
	Decoy bool
	// Allows, if set, says which sets of ideas the drive may need.
	Allows func([]ideas.Idea) bool
}

func (s Spec) levels() span {
	if s.OrHarder {
		return span{int(s.Level), int(puzzles.MaxLevel)}
	}
	return span{int(s.Level), int(s.Level)}
}

// A Candidate is a solved and titled puzzle that keeps every promise of a small drive.
type Candidate struct {
	puzzles.Puzzle
	Ideas []ideas.Idea
	Merit int // More merit is better.
}

// Small makes one bounded try at a spec, and reports whether it found a drive. It calls pause as [Puzzle] does.
func Small(spec Spec, random *rand.Rand, pause func() error) (c Candidate, found bool, err error) {
	return newTheme(spec, random).search(random, pause)
}

// The bounds on the search for one theme, in plots.
const (
	// A theme gets several climbs, or the ideas that are easy to come by would crowd out the rest.
	climbsPerTheme = 3
	startingPlots  = 20
	patience       = 800 // A climb ends after so many plots without progress.
	polishingEdits = 600
	mostDoubts     = 4 // A doubt is a plot that is flawless in a draft, but not in a full study.
)

// A hillClimb is one search for a theme.
type hillClimb struct {
	judge
	random *rand.Rand
	pause  func() error
	plots  int   // plots counts those weighed so far.
	err    error // err comes from pause, and ends the search.
}

func (t *theme) search(random *rand.Rand, pause func() error) (Candidate, bool, error) {
	c := hillClimb{judge: judge{theme: t}, random: random, pause: pause}
	for range climbsPerTheme {
		candidate, found := c.from(c.start())
		if c.err != nil {
			return Candidate{}, false, c.err
		}
		if found {
			candidate.Title = Title(random)
			return candidate, true, nil
		}
	}
	return Candidate{}, false, nil
}

// try weighs a plot, and pauses now and then.
func (c *hillClimb) try(p plot, bound int) verdict {
	if c.plots%editsAPause == 0 && c.err == nil {
		c.err = c.pause()
	}
	c.plots++

	return c.weigh(p, bound)
}

// start returns the best of several random plots, since edits seldom bring an idea in.
func (c *hillClimb) start() verdict {
	best := c.try(c.newPlot(c.random), 2*hopeless)
	for i := 0; i < startingPlots && c.err == nil; i++ {
		if other := c.try(c.newPlot(c.random), best.flaws); other.flaws < best.flaws {
			best = other
		}
	}
	return best
}

// from edits a plot until it has no flaw, polishes it, and returns the best version that a full study confirms.
func (c *hillClimb) from(start verdict) (Candidate, bool) {

	mended := c.mend(start)
	if mended.flaws > 0 {

		return Candidate{}, false
	}

	versions := c.polish(mended)
	for _, v := range slices.Backward(versions[max(0, len(versions)-mostDoubts):]) {
		if c.err != nil {
			break
		}

		if candidate, confirmed := c.confirm(v.plot); confirmed {
			return candidate, true
		}
		c.err = c.pause()
	}
	return Candidate{}, false
}

// mend keeps each edit that is no worse, and now and then one that is a little worse, until it has no flaw or gets stuck.
func (c *hillClimb) mend(v verdict) verdict {
	for fewest, idle := v.flaws, 0; v.flaws > 0 && idle < patience && c.err == nil; idle++ {
		if fewest > 2*unproved && idle > patience/4 {
			break
		}
		bound := v.flaws + max(0, c.random.IntN(12)-9)
		if edited := c.try(c.edit(v.plot, v.route, c.random), bound); edited.flaws <= bound {
			v = edited
		}
		if v.flaws < fewest {
			fewest, idle = v.flaws, 0
		}
	}
	return v
}

// polish keeps each edit that brings no flaw and loses no merit, and then takes off what
// it can. It returns a version for each merit reached, the best last.
func (c *hillClimb) polish(v verdict) []verdict {
	versions := []verdict{v}
	offer := func(p plot) {
		edited := c.try(p, 0)
		if edited.flaws > 0 || edited.merit < v.merit {
			return
		}
		if edited.merit > v.merit {
			versions = append(versions, edited)
		}
		v = edited
	}
	for i := 0; i < polishingEdits && c.err == nil; i++ {
		offer(c.edit(v.plot, v.route, c.random))
	}
	for _, cell := range v.plot.things() {
		if bare := v.plot; c.canSpare(&bare, *bare.at(cell)) {
			*bare.at(cell) = 0
			offer(bare)
		}
	}
	return versions
}
