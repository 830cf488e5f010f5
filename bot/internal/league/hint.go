package league

import (
	"errors"
	"slices"

	"clonedrive/engine"
	"clonedrive/storage"
)

// ParRun replays the route that was stored with a puzzle.
func ParRun(p storage.Puzzle) (engine.Run, error) {
	moves, err := engine.ParseMoves(p.Solution, p.Drive)
	if err != nil {
		// Not wrapped: a MoveError would be shown to a player as their own.
		return engine.Run{}, errors.New("the stored solution is damaged: " + err.Error())
	}
	return engine.Replay(p.Drive, moves), nil
}

// Hints lists the blocks and builds of a puzzle's par route.
func Hints(p storage.Puzzle) (engine.Moves, error) {
	run, err := ParRun(p)
	return slices.DeleteFunc(run.Moves(), func(m engine.Move) bool { return !m.Placed }), err
}

// Hint sells the caller the nth hint of the open day, unless they have it.
// On any other drive hints are free, and nothing is recorded.
func (l Play) Hint(c Caller, source Source, n int) (Stage, error) {
	s, err := l.Stage(c, source)
	if err != nil {
		return s, err
	}
	hints, err := Hints(s.Puzzle)
	switch {
	case err != nil:
		return s, err
	case n > len(hints) && len(hints) == 0:
		return s, refuse("The par route needs no `B` or `E` at all. That cost you nothing.")
	case n > len(hints):
		return s, refuse("You have seen the whole par route: after it, just carry on. That cost you nothing.")
	case !s.Live:
		return s, nil
	}
	return act(l.core, c.Guild, func(g *game) (Stage, error) {
		s, err := l.stage(g, c, s.Source)
		switch {
		case err != nil || !s.Live || n <= s.Result.Hints:
			return s, err
		case s.Forgotten:
			return s, refuse("Today is unscored for you, since you deleted your data, so it has no hints.")
		case s.AtPar():
			return s, refuse("You are at par already, so no hint can help. That cost you nothing.")
		}
		player := g.player(c)
		s.Result = g.result(c)
		s.Result.Hints++
		g.markTried()
		if g.score(&player, &s.Result); s.Result.Won() {
			g.Players().Put(player)
		}
		return s, nil
	})
}

// AtPar reports whether the player has won the day at par.
func (s Stage) AtPar() bool { return s.Result.Won() && s.Result.Best <= s.Puzzle.Par }
