// Package gait holds the four things that a clone can do among elevators alone.
// Searches that sweep whole floors take their steps from here.
package gait

import "clonedrive/engine"

// A Step is one round of a clone's, measured from its cell along its heading.
type Step struct {
	// Blockers are where they stand, in the order in which they are made.
	Blockers []int
	ahead    int
	turns    bool
}

// The steps. Turn and Cross begin as a clone arrives by an elevator, and Cross gets it over another.
var (
	Walk  = &Step{ahead: 1}
	Ride  = &Step{}
	Turn  = &Step{Blockers: []int{0}, ahead: -1, turns: true}
	Cross = &Step{Blockers: []int{0, -1}, ahead: 1}
)

// From returns where the step leads from a position, which may be into a laser.
func (s *Step) From(pos int, h engine.Direction) (int, engine.Direction) {
	pos += s.ahead * int(h)
	if s.turns {
		h = -h
	}
	return pos, h
}
