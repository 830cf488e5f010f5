// Package routetest plays a drive's routes on the engine, for tests to hold
// package routes and the generator to. It shares no code with either.
package routetest

import (
	"clonedrive/engine"
)

// A Census is what all the routes of a drive come to, within its limits.
type Census struct {
	Wins   map[int]int64        // Wins says how many routes win in each round.
	Ridden map[engine.Cell]bool // Ridden has the elevators that some route rides, built ones too.
}

// Par returns the earliest round of a win, or 0.
func (c Census) Par() int {
	par := 0
	for round := range c.Wins {
		if par == 0 || round < par {
			par = round
		}
	}
	return par
}

// Total counts the winning routes.
func (c Census) Total() (n int64) {
	for _, wins := range c.Wins {
		n += wins
	}
	return n
}

// An arrival is all that matters about a game whose leader has just reached a
// floor, apart from the round.
type arrival struct {
	cell           engine.Cell
	heading        engine.Direction
	clones, spares int
}

// A crowd is the routes that share an arrival. One game stands for them all.
type crowd struct {
	game   engine.Game
	routes map[int]int64 // routes is keyed by rounds played.
}

// Take follows every route of d.
func Take(d engine.Drive) Census {
	census, limit := Census{map[int]int64{}, map[engine.Cell]bool{}}, d.Rounds
	d.Rounds = 100 * engine.MaxRounds // A crowd's game must outlast each of its routes.
	for crowds := map[arrival]crowd{{}: {engine.Start(d), map[int]int64{0: 1}}}; len(crowds) > 0; {
		above := map[arrival]crowd{}
		for _, from := range crowds {
			for _, g := range crossings(from.game) {
				census.add(above, from, g, limit)
			}
		}
		crowds = above
	}
	return census
}

// add takes the routes of from on to g, which is won or one floor up.
func (c Census) add(above map[arrival]crowd, from crowd, g engine.Game, limit int) {
	leader, _ := g.Leader()
	key := arrival{leader.Cell, leader.Heading, g.ClonesLeft(), g.SparesLeft()}
	for played, n := range from.routes {
		played += g.Played() - from.game.Played()
		switch {
		case played > limit:
		case g.Won():
			c.Wins[played] += n
		default:
			if above[key].routes == nil {
				above[key] = crowd{g, map[int]int64{}}
			}
			above[key].routes[played] += n
			c.Ridden[engine.Cell{Floor: leader.Floor - 1, Pos: leader.Pos}] = true
		}
	}
}

// crossings plays each way across the floor that g's leader has just reached.
func crossings(g engine.Game) []engine.Game {
	games := walk(g)
	if leader, _ := g.Leader(); g.Check(engine.Block) == "" {
		if turned, ok := await(g.Step(engine.Block), leader.Cell); ok {
			games = append(games, walk(turned)...)
		}
	}
	return games
}

// walk follows the leader off its floor, and tries a build on each cell on the way.
func walk(g engine.Game) (games []engine.Game) {
	first, _ := g.Leader()
	for {
		leader, _ := g.Leader()
		switch {
		case leader.Number != first.Number: // The clone was lost to a laser.
			return games
		case g.Won() || leader.Floor > first.Floor:
			return append(games, g)
		case g.Check(engine.Elevator) == "":
			if up, ok := await(g.Step(engine.Elevator), engine.Cell{Floor: leader.Floor + 1, Pos: leader.Pos}); ok {
				games = append(games, up)
			}
		}
		g = g.Step(engine.Wait)
	}
}

// await waits until the leader stands on cell, or the game is over.
func await(g engine.Game, cell engine.Cell) (engine.Game, bool) {
	for ; !g.Over(); g = g.Step(engine.Wait) {
		if leader, ok := g.Leader(); ok && leader.Cell == cell {
			return g, true
		}
	}
	return g, false
}
