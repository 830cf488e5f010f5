package rules

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/engine"
	"clonedrive/storage"
)

// IsContest reports whether the drive is a rated one or a duel's, open or not.
func (s Source) IsContest() bool { return s.Origin == FromLadder || s.Origin == FromDuel }

func (s Source) contest() contest.ID {
	return contest.ID{Duel: s.Origin == FromDuel, Order: storage.Order(s.Number)}
}

// contestStage finds a rated drive or a duel's. It gives no help until the contest is over.
func (g game) contestStage(c league.Caller, s *Stage) error {
	part, err := g.play.contests.Find(g.Game, c, s.Source.contest())
	if err != nil {
		return err
	}
	s.Puzzle, s.Sealed, s.Refused, s.Terms.Contested = part.Puzzle, part.Sealed, part.Declined, part.Playing()
	s.Result.Moves, s.Unsent = cmp.Or(part.Moves, part.Unsent, part.Last), ""
	if s.Terms.Contested {
		s.Unsent = part.Unsent
	}
	return nil
}

// finish ends the caller's part in a contest, with a win or by giving up. It returns the stage as that leaves it.
func (l *Play) finish(g game, c league.Caller, source Source, ending storage.Ending, run engine.Run) (f contest.Finish, _ Stage, _ error) {
	s, err := l.stage(g, c, source)
	if err != nil || !source.IsContest() {
		return f, s, err
	}
	f, err = l.contests.Finish(g.Game, c, source.contest(), ending, run)
	if err != nil {
		return f, s, err
	}
	err = g.contestStage(c, &s)
	g.setTerms(&s, c.Player)
	return f, s, err
}

// GiveUp loses a rated drive or a duel.
func (l *Play) GiveUp(c league.Caller, source Source) (contest.Finish, error) {
	return league.Answer(l.actions.Update, c.Guild, func(g game) (contest.Finish, error) {
		f, _, err := l.finish(g, c, source, storage.GaveUp, engine.Run{})
		if err == nil && f == (contest.Finish{}) {
			err = league.Refuse("contest_over")
		}
		return f, err
	})
}
