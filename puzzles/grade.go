package puzzles

import (
	"clonedrive/engine/solver"
	"clonedrive/puzzles/ideas"
	"clonedrive/puzzles/internal/routes"
)

// A Level says how hard a puzzle's par is to find. It comes from a model of
// difficulty, which docs/generator.md explains.
type Level int

// The easiest level and the hardest.
const (
	MinLevel = 1
	MaxLevel = 7
)

// grade gives a winnable, solved puzzle its level.
func grade(p Puzzle) Level {
	if p.obviousReachesPar() {
		return MinLevel
	}
	if len(p.Drive.Pieces) > 0 {
		return Level(ideas.Grade(p.Drive))
	}
	var chart routes.Chart
	odds, tapped := chart.Odds(p.Drive, p.Par)
	level := Level(MinLevel)
	for level < MaxLevel && odds >= float64(routes.LeastOdds(int(level)+1)) {
		level++
	}
	if !tapped {
		return min(level+1, MaxLevel)
	}
	// The highest level for a par that shows to a player who plans 1, 2 or 3 floors ahead.
	for i, most := range [...]Level{2, 3, 5} {
		if level > most && chart.Planner(i+1) == p.Par {
			return most
		}
	}
	return level
}

func (p Puzzle) obviousReachesPar() bool {
	run := solver.Obvious(p.Drive)
	return run.Won() && run.Time() <= p.Par
}
