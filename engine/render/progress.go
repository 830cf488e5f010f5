package render

import "clonedrive/engine"

// Progress draws a game that is still going, as [Route] does, with @ for the
// leader. Only the run's Rounds and End are read.
func Progress(run engine.Run) string {
	s := newSheet(run.End.Drive())
	leader, walking := run.End.Leader()
	var route []engine.Clone
	for _, round := range run.Rounds {
		for _, c := range round.Game.Walking() {
			if c.Number == leader.Number {
				route = append(route, c)
			}
		}
	}
	s.walk(route)
	s.build(run.End)
	if walking {
		*s.at(leader.Cell) = '@'
	}
	return s.String()
}
