// Package gait holds the four things that a clone can do among elevators alone, as the
// engine plays them. Searches that sweep whole floors take their steps from here.
package gait

import "clonedrive/engine"

// A Step is one round of a clone's, measured from its cell along its heading.
type Step struct {
	// Blockers are where they stand, in the order in which they are made.
	Blockers []int
	ahead    int
	heading  engine.Direction
}

// The steps. Turn and Cross begin as a clone arrives by an elevator, and Cross gets it over another.
var (
	Walk  = measure(false)
	Ride  = measure(true)
	Turn  = measure(true, 0)
	Cross = measure(true, 0, -1)
)

// From returns where the step leads from a position, which may be into a laser.
func (s *Step) From(pos int, h engine.Direction) (int, engine.Direction) {
	return pos + s.ahead*int(h), s.heading * h
}

func measure(rides bool, blockers ...int) *Step {
	const middle = 2
	c := engine.Clone{Cell: engine.Cell{Pos: middle}, Heading: engine.Right}
	t := engine.NewTerrain(engine.Drive{Floors: 3, Width: 2*middle + 1})
	t.Set(engine.Elevator, c.Cell, rides)
	for _, ahead := range blockers {
		t.Set(engine.Block, engine.Cell{Floor: 1, Pos: middle + ahead}, true)
	}
	if c = t.Move(c); len(blockers) > 0 {
		c = t.Move(c)
	}
	return &Step{blockers, c.Pos - middle, c.Heading}
}
