package solver_test

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"clonedrive/engine"
)

// TestMain seeds rapid. Flags on the command line override these.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "600", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// exhaustive tries every action in every round, and returns the least time
// of a win, or 0. The drive may have at most 64 cells.
func exhaustive(d engine.Drive) int { return leastTime(engine.Start(d)) }

// leastTime is exhaustive for a game in progress.
func leastTime(from engine.Game) int {
	if from.Won() {
		return from.Time()
	}
	d := from.Drive()
	// Two games with the same state play out alike, so only the earlier matters.
	type state struct {
		blockers, built   uint64
		phase, clonesLeft int
		walking           string
	}
	type node struct {
		engine.Game
		state
	}
	index := func(c engine.Cell) int { return c.Floor*d.Width + c.Pos }
	step := func(n node, a engine.Action) node {
		if leader, _ := n.Leader(); a == engine.Block {
			n.blockers |= 1 << index(leader.Cell)
		} else if a == engine.Elevator {
			n.built |= 1 << index(leader.Cell)
		}
		n.Game = n.Step(a)
		var walking []byte
		for _, c := range n.Walking() {
			walking = append(walking, byte(4*index(c.Cell)+int(c.Heading)+1), byte(c.Load))
		}
		n.phase, n.clonesLeft, n.walking = n.Played()%engine.CloneInterval, n.ClonesLeft(), string(walking)
		return n
	}
	seen, best := map[state]bool{}, 0
	for queue := []node{{Game: from}}; len(queue) > 0 && (best == 0 || queue[0].Played()+1 < best); queue = queue[1:] {
		for _, a := range []engine.Action{engine.Wait, engine.Block, engine.Elevator} {
			if queue[0].Check(a) != "" {
				continue
			}
			next := step(queue[0], a)
			if next.Won() && (best == 0 || next.Time() < best) {
				best = next.Time()
			}
			if !next.Over() && !seen[next.state] {
				seen[next.state] = true
				queue = append(queue, next)
			}
		}
	}
	return best
}

// furnish places the generator, the exit and the elevators of d, with pick(n)
// choosing from 0 to n-1. A cell holds an elevator with a chance of density
// percent, or of stacking percent if that is more and the cell below holds one.
func furnish(d engine.Drive, density, stacking int, pick func(n int) int) engine.Drive {
	d.Generator = engine.Cell{Pos: pick(d.Width)}
	d.Exit = engine.Cell{Floor: d.Floors - 1, Pos: pick(d.Width)}
	if pick(4) == 3 {
		d.Exit.Floor = pick(d.Floors)
	}
	if d.Exit == d.Generator {
		d.Exit.Pos = (d.Exit.Pos + 1) % d.Width
	}
	for pos := range d.Width {
		chance := density
		for floor := range d.Floors - 1 {
			c := engine.Cell{Floor: floor, Pos: pos}
			holds := pick(100) < chance && c != d.Generator && c != d.Exit
			chance = density
			if holds {
				d.Elevators = append(d.Elevators, c)
				chance = max(density, stacking)
			}
		}
	}
	return d
}

func smallDrive(pick func(n int) int) engine.Drive {
	d := engine.Drive{Floors: 5 - pick(5), Width: 7 - pick(6), Rounds: 30 - pick(26), Clones: 6 - pick(6), Spares: pick(4)}
	return furnish(d, 10+pick(50), pick(100), pick)
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := smallDrive(func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") })
		par := exhaustive(d)
		wantPar(t, d, par)
		if par < 2 {
			return
		}
		// Take away rounds, and then clones, until the budget decides the answer.
		short := d
		short.Rounds = par - 1
		wantPar(t, short, 0)
		d.Clones = len(solve(t, d).Moves)
		if d.Clones > 0 {
			wantPar(t, d, exhaustive(d))
		}
	})
}
