package board

import (
	"slices"

	"clonedrive/engine"
)

// This file finds the choices on a route. The leader stops
//
//   - where it has come to a floor, if turning round there would lead somewhere;
//   - where it begins a stretch that ends in a laser;
//   - one step past a key or a coin, where a block fetches that;
//   - once it has gone round a loop.

// CarryOn walks the leader to its next choice, or until the game is over.
func (b Decisions) CarryOn() Decisions {
	inLoop, seen, doomed := b.Loops(), map[engine.Clone]bool{}, false
	var earlier engine.Clone
	for g, waits := b.game, 0; ; waits++ {
		before, _ := g.Leader()
		next := g.Step(engine.Wait)
		after, walking := next.Leader()
		seen[before] = true
		stops := false
		switch {
		case next.Over():
			stops = true
		case doomed || !walking:
		case after.Number != before.Number:
			// A clone that only follows the last into the same laser is no news.
			route, _ := walkAlone(next, after)
			end := route[len(route)-1]
			doomed = end.Floor == before.Floor && end.Pos == before.Pos+int(before.Heading)
			stops = !doomed
		case seen[after]:
			stops = !inLoop
		case earlier.Number == before.Number && earlier.Load != before.Load:
			stops = true
		case rode(g, before):
			stops = facesLaser(next, after) || forks(next, after)
		case after.Heading != before.Heading:
			stops = facesLaser(next, after)
		}
		if stops {
			return b.Do(waits, engine.Wait)
		}
		g, earlier = next, before
	}
}

// onward walks on after an action, unless the new leader has a choice where it stands.
func (b Decisions) onward() Decisions {
	leader, _ := b.game.Leader()
	if b.game.Over() || facesLaser(b.game, leader) || b.justArrived() && forks(b.game, leader) {
		return b
	}
	return b.CarryOn()
}

// justArrived reports whether the leader came by a lift in the last round.
func (b Decisions) justArrived() bool {
	route := b.Route()
	return len(route) > 1 && rode(b.rounds[len(b.rounds)-1].Game, route[len(route)-2])
}

// rode reports whether a clone leaves its cell by a lift, in a game's next round.
func rode(g engine.Game, c engine.Clone) bool {
	terrain := g.Terrain()
	_, lifts := terrain.Lift(c.Cell)
	return lifts && !g.HasBlocker(c.Cell)
}

// An end is what a clone meets if it walks straight on.
type end int

const (
	laser end = iota
	obstacle
	somewhere // It meets a lift, the exit or something to pick up.
)

func straightOn(g engine.Game, c engine.Clone) end {
	for terrain := g.Terrain(); !terrain.Bars(c); {
		next := engine.Clone{Cell: engine.Cell{Floor: c.Floor, Pos: c.Pos + int(c.Heading)}, Heading: c.Heading, Load: c.Load}
		if !g.Drive().Contains(next.Cell) {
			return laser
		}
		piece := terrain.PieceOn(next.Cell)
		gains := (piece == engine.Key || piece == engine.Coin) && (rode(g, c) || terrain.Move(c).Load != c.Load)
		if gains || next.Cell == g.Drive().Exit || rode(g, next) {
			return somewhere
		}
		c = next
	}
	return obstacle
}

func facesLaser(g engine.Game, c engine.Clone) bool {
	return c.Cell != g.Drive().Exit && !rode(g, c) && straightOn(g, c) == laser
}

// forks reports whether a block under the leader would send the rest somewhere.
func forks(g engine.Game, leader engine.Clone) bool {
	leader.Heading = -leader.Heading
	return g.Check(engine.Block) == "" && straightOn(g, leader) == somewhere
}

// walkAlone follows a clone over the map as it is, into a laser, to the exit, or to where it comes a second time.
func walkAlone(g engine.Game, c engine.Clone) (route []engine.Clone, loops bool) {
	terrain, seen := g.Terrain(), map[engine.Clone]bool{}
	for !seen[c] && g.Drive().Contains(c.Cell) && c.Cell != g.Drive().Exit {
		seen[c], route = true, append(route, c)
		c = terrain.Move(c)
	}
	return append(route, c), seen[c]
}

// Ahead is where the leader walks if nothing more is done, from its cell on: into a laser, to the exit, or once round a loop.
func (b Decisions) Ahead() []engine.Clone {
	leader, _ := b.game.Leader()
	route, _ := walkAlone(b.game, leader)
	return route
}

// Loops reports whether the leader will come back to where it is, for ever.
func (b Decisions) Loops() bool {
	leader, walking := b.game.Leader()
	if !walking {
		return false
	}
	route, loops := walkAlone(b.game, leader)
	return loops && route[len(route)-1] == leader
}

// Ride says which way the lift under the leader takes it, if it stands on one that works.
func (b Decisions) Ride() (lift engine.Glyph, rides bool) {
	leader, _ := b.game.Leader()
	terrain := b.game.Terrain()
	if b.game.HasElevator(leader.Cell) {
		return '^', rode(b.game, leader)
	}
	return terrain.PieceOn(leader.Cell), rode(b.game, leader)
}

// Turn finds the block that sends the clones back: on the leader's cell, or on the next if a blocker stands there.
// Turns is false if the clones behind would not end up heading the other way on that floor.
func (b Decisions) Turn() (spot Spot, turns, found bool) {
	leader, _ := b.game.Leader()
	spots := b.Spots(engine.Block)
	i := slices.IndexFunc(spots, func(s Spot) bool { return s.Waits == 0 || s.Waits == 1 })
	if i < 0 || spots[i].Floor != leader.Floor {
		return Spot{}, false, false
	}
	next, walking := b.Do(spots[i].Waits, engine.Block).game.Leader()
	return spots[i], !walking || next.Heading != leader.Heading, true
}
