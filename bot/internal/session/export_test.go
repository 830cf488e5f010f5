package session

import (
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/puzzles"
)

// These open the steps that a test cannot reach quickly, or at the right moment, from outside.

func noPool() error { return nil }

func (sv *Service) KeepBest(c league.Caller, before Workbench, try sabotage.Try) (Sabotage, error) {
	return sv.keepBest(c, before, try)
}

func SurveyOf(p puzzles.Puzzle, routes map[string]int) (Survey, error) {
	return stage{puzzle: league.StoredPuzzle("", p)}.surveyRoutes(routes, noPool)
}

func HintAfter(p puzzles.Puzzle, moves string) (engine.Moves, error) {
	s := stage{terms: Terms{Hints: SoldHints}, puzzle: league.StoredPuzzle("", p)}
	return s.nextHint(s.parse(moves), noPool)
}
