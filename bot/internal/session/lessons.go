package session

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// BasicLessons are the first of the tutorial, which are all that a plain drive takes.
const BasicLessons = 8

// pieceLessons follow the basic ones, and the lesson of the crossing comes last.
var pieceLessons = []engine.Glyph{engine.Wall, engine.Chute, engine.Portal, engine.Key, engine.Coin}

func tutorial() (lessons []storage.Puzzle) {
	set := puzzles.Tutorial()
	for _, p := range set.Puzzles {
		lessons = append(lessons, league.StoredPuzzle(set.Name, p))
	}
	return lessons
}

func (sv *Service) lesson(number uint64) (storage.Puzzle, error) {
	if number < 1 || number > uint64(len(sv.tutorial())) {
		return storage.Puzzle{}, league.Refuse("lesson_gone")
	}
	return sv.tutorial()[number-1], nil
}

// lessonsCalledFor lists the lessons, past the basic ones, that a stage's drive calls for. A lesson calls only for itself.
func (s stage) lessonsCalledFor() (lessons []uint64) {
	for i, glyph := range pieceLessons {
		if s.puzzle.Drive.Find(glyph) != nil {
			lessons = append(lessons, uint64(BasicLessons+1+i))
		}
	}
	// In a contest the lesson of the crossing would be a hint.
	if run, err := s.puzzle.ParRun(); err == nil && !s.sealed && ideas.Crosses(run) {
		lessons = append(lessons, uint64(BasicLessons+1+len(pieceLessons)))
	}
	if s.source.Origin == FromTutorial {
		return slices.DeleteFunc(lessons, func(lesson uint64) bool { return lesson != s.source.Number })
	}
	return lessons
}

// suggestLessons notes what the caller meets on a stage, and returns the lessons for what they have met on no other drive.
// A board does not depend on it, so a failure is only logged.
func (sv *Service) suggestLessons(c league.Caller, s stage) (suggested []Source) {
	called := s.lessonsCalledFor()
	if len(called) == 0 {
		return nil
	}
	var unmet []storage.LessonMet
	err := sv.actions.View(c.Guild, func(g game) error {
		for _, lesson := range called {
			id := storage.LessonID{Player: c.Player, Lesson: lesson}
			first, met := g.LessonsMet().Get(id)
			if !met {
				first = storage.LessonMet{LessonID: id, Fingerprint: s.puzzle.Fingerprint}
				unmet = append(unmet, first)
			}
			if first.Fingerprint == s.puzzle.Fingerprint && s.source.Origin != FromTutorial {
				suggested = append(suggested, Lesson(lesson))
			}
		}
		return nil
	})
	if err == nil && len(unmet) > 0 {
		err = sv.actions.Update(c.Guild, func(g game) error {
			for _, first := range unmet {
				g.LessonsMet().Put(first)
			}
			return nil
		})
	}
	if err != nil {
		sv.league.Logger().Warn("cannot note what a player has met", "guild", c.Guild, "error", err)
	}
	return suggested
}

// Lessons counts those of the tutorial.
func (sv *Service) Lessons() int { return len(sv.tutorial()) }
