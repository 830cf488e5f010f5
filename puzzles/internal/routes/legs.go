package routes

import (
	"iter"

	"clonedrive/engine"
	"clonedrive/engine/gait"
)

// A Stop is where a route has a choice to make: at the generator, or on
// arriving on a floor. A route's last Stop, on the exit, is Won.
type Stop struct {
	engine.Cell
	Heading engine.Direction
	Played  int // Played counts the rounds so far.
	Won     bool
	left    budget
}

// Start returns the Stop at the generator.
func (c *Chart) Start() Stop {
	return Stop{Cell: c.drive.Generator, Heading: engine.Right, left: budget{c.drive.Clones - 1, c.drive.Spares}}
}

// Spent counts the clones used up on the way to s, and how many of them became elevators.
func (c *Chart) Spent(s Stop) (clones, spares int) {
	return c.drive.Clones - 1 - s.left.clones, c.drive.Spares - s.left.spares
}

// Next yields every Stop that one floor's choices lead to from s: straight on
// before turning, and near before far. Above the exit's floor there are none.
func (c *Chart) Next(s Stop) iter.Seq[Stop] {
	return func(yield func(Stop) bool) {
		if s.Won || s.Floor > c.drive.Exit.Floor || !c.cross(s, yield) || s.left.clones == 0 || s.Cell == c.drive.Exit {
			return
		}
		// The blocker takes the cell of arrival, so nothing can be built there.
		turned := Stop{Cell: s.Cell, Played: s.Played + engine.CloneInterval + 1, left: s.left.turn()}
		turned.Pos, turned.Heading = gait.Turn.From(s.Pos, s.Heading)
		c.cross(turned, yield)
	}
}

// cross yields the ways off a floor that lie ahead of s, and reports whether yield wants more.
func (c *Chart) cross(s Stop, yield func(Stop) bool) bool {
	builds := s.Floor < c.drive.Exit.Floor && s.left.spares > 0 && s.left.clones > 0
	for ; 0 <= s.Pos && s.Pos < c.drive.Width; s.Pos, s.Heading = gait.Walk.From(s.Pos, s.Heading) {
		s.Played++
		switch {
		case s.Cell == c.drive.Exit:
			s.Won = true
			return yield(s)
		case c.elevators[s.Floor][s.Pos]:
			return yield(s.ridden())
		case builds:
			up := s.ridden()
			up.Played += engine.CloneInterval
			up.left = s.left.build()
			if !yield(up) {
				return false
			}
		}
	}
	return true
}

func (s Stop) ridden() Stop {
	s.Floor++
	s.Pos, s.Heading = gait.Ride.From(s.Pos, s.Heading)
	return s
}

// Fastest appends the Stops of one fastest route to route, from Start to the win.
// It appends nothing if there is no route.
func (c *Chart) Fastest(route []Stop) []Stop {
	s := c.Start()
	best := c.From(s).Rounds
	if best == Never {
		return route
	}
	for route = append(route, s); !s.Won; route = append(route, s) {
		for next := range c.Next(s) {
			if c.From(next).Rounds == best {
				s = next
				break
			}
		}
	}
	return route
}

// Wins yields the last Stop of every route that wins by round limit.
func (c *Chart) Wins(limit int) iter.Seq[Stop] {
	return func(yield func(Stop) bool) { c.wins(c.Start(), limit, yield) }
}

func (c *Chart) wins(s Stop, limit int, yield func(Stop) bool) bool {
	if s.Won {
		return yield(s)
	}
	for next := range c.Next(s) {
		if c.From(next).Rounds <= limit && !c.wins(next, limit, yield) {
			return false
		}
	}
	return true
}

// Idle counts the elevators that no route rides by round limit. It follows only
// the earliest arrival on each cell with each heading and number of spares, so
// where clones are short it may count too many, but never too few.
func (c *Chart) Idle(limit int) int {
	idle, stops := len(c.drive.Elevators), []Stop{c.Start()}
	var above []Stop
	index := make([]int, 2*c.drive.Width*(c.drive.Spares+1)) // This indexes above, from 1.
	for floor := 0; len(stops) > 0; floor++ {
		var ridden [engine.MaxWidth]bool
		for _, s := range stops {
			for next := range c.Next(s) {
				if next.Won || next.Played > limit {
					continue
				}
				if c.elevators[floor][next.Pos] && !ridden[next.Pos] {
					ridden[next.Pos] = true
					idle--
				}
				if i := &index[slot(next.Pos, next.Heading)*(c.drive.Spares+1)+next.left.spares]; *i == 0 {
					above = append(above, next)
					*i = len(above)
				} else if next.Played < above[*i-1].Played {
					above[*i-1] = next
				}
			}
		}
		stops, above = above, stops[:0]
		clear(index)
	}
	return idle
}
