package daily

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
)

// A history is the drives from #1 on, which the next should differ from.
type history []Drive

// freshDays must pass before a set of two or more ideas comes again.
const freshDays = 14

func (h history) recent() history { return h[max(0, len(h)-freshDays):] }

func (h history) needing(idea ideas.Idea) (days int) {
	for i := range h {
		if slices.Contains(h[i].Ideas, idea) {
			days++
		}
	}
	return days
}

// allowed returns the test for the ideas of the next drive: none goes over its share of days, and their set is fresh.
func (h history) allowed() func([]ideas.Idea) bool {
	// The first weeks count as four, or no idea would have room on the first days.
	days := max(len(h)+1, 28)
	var spent []ideas.Idea
	for _, idea := range ideas.All() {
		percent := 40
		if idea == ideas.Crossing {
			percent = 15
		}
		if 100*(h.needing(idea)+1) > percent*days {
			spent = append(spent, idea)
		}
	}
	return func(needed []ideas.Idea) bool {
		repeats := len(needed) > 1 && slices.ContainsFunc(h.recent(), func(d Drive) bool { return slices.Equal(d.Ideas, needed) })
		return !repeats && !slices.ContainsFunc(needed, func(idea ideas.Idea) bool { return slices.Contains(spent, idea) })
	}
}

// admits reports whether a candidate may be the next drive.
func (h history) admits(c generate.Candidate) bool {
	return h.allowed()(c.Ideas) && !slices.ContainsFunc(h, func(d Drive) bool { return alike(d.Puzzle.Drive, c.Drive) })
}

// appeal is a candidate's merit, less a little for each of the last days that had its ideas.
func (h history) appeal(c generate.Candidate) int {
	appeal := 2 * c.Merit
	for _, idea := range c.Ideas {
		appeal -= h.recent().needing(idea) + 4*h[max(0, len(h)-2):].needing(idea)
		if idea == ideas.SteppingOff || idea == ideas.Crossing {
			// To a player these two are much the same trick.
			appeal -= h.recent().needing(ideas.SteppingOff) + h.recent().needing(ideas.Crossing)
		}
	}
	return appeal
}

// alike reports whether two maps have two thirds of their things on the same cells, once one is moved sideways or mirrored.
func alike(a, b engine.Drive) bool {
	type overlay struct {
		mirrored bool
		shift    int
	}
	shared, ours, theirs := map[overlay]int{}, things(a), things(b)
	for _, our := range ours {
		for _, their := range theirs {
			if our.Glyph == their.Glyph && our.At.Floor == their.At.Floor {
				shared[overlay{false, our.At.Pos - their.At.Pos}]++
				shared[overlay{true, our.At.Pos + their.At.Pos}]++
			}
		}
	}
	for _, n := range shared {
		if 3*n >= len(ours)+len(theirs) {
			return true
		}
	}
	return false
}

func things(d engine.Drive) []engine.Piece {
	all := append([]engine.Piece{{Glyph: 'S', At: d.Generator}, {Glyph: 'X', At: d.Exit}}, d.Pieces...)
	for _, c := range d.Elevators {
		all = append(all, engine.Piece{Glyph: '^', At: c})
	}
	return all
}

// title draws one that no drive has had.
func (h history) title(n Number) string {
	for random := lots(n, titleStream); ; {
		title := generate.Title(random)
		if !slices.ContainsFunc(h, func(d Drive) bool { return d.Puzzle.Title == title }) {
			return title
		}
	}
}
