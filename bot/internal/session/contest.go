package session

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/engine"
	"clonedrive/storage"
)

// A Finish is how a player's part in a contest ended. One of its fields is set, or none if that part was over already.
type Finish struct {
	Rated *Rated
	Duel  *Duel
}

func showFinish(f contest.Finish, viewer storage.PlayerID) Finish {
	switch {
	case f.Rung != nil:
		return Finish{Rated: showRated(f.Rung.Climb, f.Rung.Climber)}
	case f.Duel != nil:
		return Finish{Duel: new(ShowDuel(*f.Duel, viewer))}
	}
	return Finish{}
}

// GiveUp loses a rated drive or a duel.
func (sv *Service) GiveUp(c league.Caller, source Source) (Finish, error) {
	if !source.IsContest() {
		return Finish{}, league.Refuse("contest_over")
	}
	v, err := league.Answer(sv.actions.Update, c.Guild, func(g game) (verdict, error) { return g.finish(c, source, storage.GaveUp, engine.Run{}) })
	if err == nil && v.finish == (contest.Finish{}) {
		err = league.Refuse("contest_over")
	}
	return showFinish(v.finish, c.Player), err
}

// finish ends the caller's part in a contest, with a win or by giving up.
func (g game) finish(c league.Caller, source Source, ending storage.Ending, run engine.Run) (v verdict, err error) {
	v.stage, err = g.stage(c, source)
	if err != nil {
		return v, err
	}
	v.finish, err = g.service.contests.Finish(g.Game, c, source.contest(), ending, run)
	if err != nil {
		return v, err
	}
	// Finding the stage anew could refuse a drive that is no longer sealed, and so undo the ending.
	err = g.readContest(c, &v.stage)
	v.stage.setTerms()
	return v, err
}
