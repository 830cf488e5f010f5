package solver

import "clonedrive/engine"

// Obvious plays d by the obvious rule. On the exit's floor it heads for the
// exit, and elsewhere for the elevator nearest to where the floor was entered
// (on a tie, the one ahead). It blocks when the leader faces away, and builds
// at once on a floor with no elevator.
func Obvious(d engine.Drive) engine.Run {
	var (
		entered [engine.MaxFloors]bool
		goals   [engine.MaxFloors]int
	)
	entered[d.Exit.Floor], goals[d.Exit.Floor] = true, d.Exit.Pos
	return engine.Play(d, func(g engine.Game) engine.Action {
		leader, walking := g.Leader()
		if !walking {
			return engine.Wait
		}
		if !entered[leader.Floor] {
			pos, found := nearestElevator(g, leader)
			if !found {
				return ifEffective(g, engine.Elevator)
			}
			entered[leader.Floor], goals[leader.Floor] = true, pos
		}
		if (goals[leader.Floor]-leader.Pos)*int(leader.Heading) < 0 {
			return ifEffective(g, engine.Block)
		}
		return engine.Wait
	})
}

func nearestElevator(g engine.Game, c engine.Clone) (pos int, found bool) {
	for distance := range g.Drive().Width {
		for _, h := range [...]engine.Direction{c.Heading, -c.Heading} {
			if pos := c.Pos + distance*int(h); g.HasElevator(engine.Cell{Floor: c.Floor, Pos: pos}) {
				return pos, true
			}
		}
	}
	return 0, false
}

// ifEffective keeps actions that would do nothing out of the run.
func ifEffective(g engine.Game, a engine.Action) engine.Action {
	if g.Check(a) != "" {
		return engine.Wait
	}
	return a
}
