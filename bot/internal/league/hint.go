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
		return s, Refuse("no_hints")
	case n > len(hints):
		return s, Refuse("hints_used")
	case s.Terms.Hints == FreeHints:
		return s, nil
	}
	return act(l.core, c.Guild, func(g *game) (Stage, error) {
		s, err := l.stage(g, c, s.Source)
		switch {
		case err != nil || s.Terms.Hints == FreeHints || n <= s.Result.Hints:
			return s, err
		case s.Terms.Hints == NoHints:
			return s, Refuse("hint_unscored")
		case s.AtPar():
			return s, Refuse("hint_at_par")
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
