package league

import (
	"errors"
	"slices"

	"clonedrive/bot/internal/league/scoring"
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

// A HintOffer is what the next hint would do to a player's day.
type HintOffer struct {
	Points int // until a faster win; 0 before the first
	Reach  int // with a win at par
}

// HintOffer prices the next hint on a stage that sells them, or refuses one that could not pay.
// It tells nothing of the par route.
func (s Stage) HintOffer() (HintOffer, error) {
	after := scoring.WinOf(s.Result)
	after.Hints++
	offer := HintOffer{after.Points(s.Puzzle.Par), after.Reach(s.Puzzle.Par)}
	switch {
	case s.Terms.Hints == NoHints:
		return offer, Refuse("hint_unscored")
	case s.Result.Won() && s.Result.Best <= s.Puzzle.Par:
		return offer, Refuse("hint_at_par")
	case offer.Reach <= s.Result.Points:
		return offer, Refuse("hint_cannot_pay", "Points", s.Result.Points, "Reach", offer.Reach)
	}
	return offer, nil
}

// NextHint returns how many moves of the par route reach to the first that a
// player lacks, who has been shown some, and has others on their board or in their best win.
func (s Stage) NextHint(shown int, board engine.Moves) (int, error) {
	hints, err := Hints(s.Puzzle)
	switch {
	case err != nil:
		return 0, err
	case len(hints) == 0:
		return 0, Refuse("no_hints")
	case shown >= len(hints):
		return 0, Refuse("hints_used")
	case s.Terms.Hints == FreeHints:
		return shown + 1, nil
	}
	has := board
	if s.Result.Won() {
		best, _ := engine.ParseMoves(s.Result.Moves, s.Puzzle.Drive) // stored as the engine wrote them
		has = slices.Concat(board, best)
	}
	lacks := slices.IndexFunc(hints[shown:], func(m engine.Move) bool { return !slices.Contains(has, m) })
	if run := engine.Replay(s.Puzzle.Drive, board); lacks < 0 || run.Won() && len(run.Rounds) <= s.Puzzle.Par {
		return 0, Refuse("hint_not_lacking")
	}
	return shown + lacks + 1, nil
}

// BuyHint sells the caller the next hint of the open day, unless they have been shown more than they
// had when they asked, so a double tap buys one. On any other drive it changes nothing.
func (l Play) BuyHint(c Caller, source Source, shown int, board engine.Moves) (Stage, error) {
	return act(l.core, c.Guild, func(g *game) (Stage, error) {
		s, err := l.stage(g, c, source)
		if err != nil || s.Terms.Hints == FreeHints || shown < s.Shown {
			return s, err
		}
		if _, err := s.HintOffer(); err != nil {
			return s, err
		}
		if s.Shown, err = s.NextHint(s.Shown, board); err != nil {
			return s, err
		}
		attempts(g.Tx).Put(s.Attempt)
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
