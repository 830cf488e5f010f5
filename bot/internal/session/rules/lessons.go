package rules

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// BasicLessons are the first of the tutorial, which are all that a plain drive takes.
const BasicLessons = 8

// pieceLessons follow them, and then the crossing's.
var pieceLessons = []engine.Glyph{engine.Wall, engine.Chute, engine.Portal, engine.Key, engine.Coin}

// lessonsFor lists the lessons, past the basic ones, that a puzzle calls for.
func lessonsFor(p storage.Puzzle) (lessons []uint64) {
	for i, glyph := range pieceLessons {
		if p.Drive.Find(glyph) != nil {
			lessons = append(lessons, uint64(BasicLessons+1+i))
		}
	}
	if run, err := ParRun(p); err == nil && ideas.Crosses(run) {
		lessons = append(lessons, uint64(BasicLessons+1+len(pieceLessons)))
	}
	return lessons
}

// Meet notes what the caller meets on a stage, and returns the lessons for what they have met on no other drive.
func (l *Play) Meet(c league.Caller, s Stage) (lessons []uint64) {
	called := lessonsFor(s.Puzzle)
	if s.Sealed { // the crossing's lesson would be a hint
		called = slices.DeleteFunc(called, func(lesson uint64) bool { return lesson > uint64(BasicLessons+len(pieceLessons)) })
	}
	if len(called) == 0 {
		return nil
	}
	var fresh []uint64
	err := l.actions.View(c.Guild, func(g game) error {
		lessons, fresh = nil, nil
		for _, lesson := range called {
			m, met := g.LessonsMet().Get(storage.LessonID{Player: c.Player, Lesson: lesson})
			if !met {
				fresh = append(fresh, lesson)
			}
			if !met || m.Fingerprint == s.Puzzle.Fingerprint {
				lessons = append(lessons, lesson)
			}
		}
		return nil
	})
	if s.Source.Origin == FromTutorial {
		lessons, fresh = nil, slices.DeleteFunc(fresh, func(lesson uint64) bool { return lesson != s.Source.Number })
	}
	if err == nil && len(fresh) > 0 {
		err = l.actions.Update(c.Guild, func(g game) error {
			for _, lesson := range fresh {
				g.LessonsMet().Put(storage.LessonMet{LessonID: storage.LessonID{Player: c.Player, Lesson: lesson}, Fingerprint: s.Puzzle.Fingerprint})
			}
			return nil
		})
	}
	if err != nil { // the board does not depend on it
		l.league.Logger().Warn("cannot note what a player has met", "guild", c.Guild, "error", err)
	}
	return lessons
}
