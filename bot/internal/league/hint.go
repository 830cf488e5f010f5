package league

import (
	"errors"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/engine/solver"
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

// Hints returns the start of a puzzle's par route, as far as its nth block or build, and counts all of those.
func Hints(p storage.Puzzle, n int) (start engine.Moves, all int, err error) {
	run, err := ParRun(p)
	route := run.Moves()
	for i, m := range route {
		if m.Placed {
			if all++; all <= n {
				start = route[:i+1]
			}
		}
	}
	return start, all, err
}

// moves reads what the engine wrote. For no text there are none.
func (s Stage) moves(stored string) engine.Moves {
	moves, _ := engine.ParseMoves(stored, s.Puzzle.Drive)
	return moves
}

// Replay plays moves that were stored for the stage's drive.
func (s Stage) Replay(stored string) engine.Run {
	return engine.Replay(s.Puzzle.Drive, s.moves(stored))
}

// Bought returns the start of a par route, as far as the hints that the player paid for have shown it.
func (s Stage) Bought() engine.Moves {
	if s.Hinted == "" && s.Result.Hints > 0 {
		start, _, _ := Hints(s.Puzzle, s.Result.Hints)
		return start
	}
	return s.moves(s.Hinted)
}

func (s Stage) reachesPar(moves engine.Moves) bool {
	run := engine.Replay(s.Puzzle.Drive, moves)
	return run.Won() && run.Time() <= s.Puzzle.Par
}

// MayNudge reports whether the player has won the open day, but over par.
func (s Stage) MayNudge() bool {
	return s.Terms.Scored && s.Result.Won() && s.Result.Best > s.Puzzle.Par
}

// Nudge returns the floor on which the player's best run first loses time. It is a job for the pool.
func (s Stage) Nudge() (floor int, err error) {
	if s.Sealed {
		return 0, Refuse("sealed")
	}
	slip, slipped := solver.Review(s.Replay(s.Result.Moves))
	if !s.MayNudge() || !slipped {
		return 0, Refuse("no_nudge")
	}
	return slip.Leader.Floor, nil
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
	case s.Sealed:
		return offer, Refuse("sealed")
	case s.Terms.Hints == NoHints:
		return offer, Refuse("hint_unscored")
	case s.Result.Won() && s.Result.Best <= s.Puzzle.Par:
		return offer, Refuse("hint_at_par")
	case offer.Reach <= s.Result.Points:
		return offer, Refuse("hint_cannot_pay", "Points", s.Result.Points, "Reach", offer.Reach)
	}
	return offer, nil
}

// HasAllHints reports whether what the player has bought is a whole par route.
func (s Stage) HasAllHints() bool { return s.Result.Hints > 0 && s.reachesPar(s.Bought()) }

// NextHint returns the start of a par route, as far as the first move that the player has
// neither bought, nor won with, nor put on their board. It is a job for the pool.
func (s Stage) NextHint(board engine.Moves) (engine.Moves, error) {
	par, err := ParRun(s.Puzzle)
	route, from := par.Moves(), s.Bought()
	switch {
	case err != nil:
		return nil, err
	case len(route) == 0:
		return nil, Refuse("no_hints")
	case s.HasAllHints():
		return nil, Refuse("hints_used")
	case s.reachesPar(board) || s.Unsent != "" && s.reachesPar(s.moves(s.Unsent)):
		return nil, Refuse("hint_not_lacking")
	case shared(board, from) == len(from):
		from = board
	}
	// The player may be on another par route than the stored one.
	if shared(route, from) < len(from) {
		slip, _ := solver.Review(engine.Replay(s.Puzzle.Drive, from))
		if own := s.Replay(slip.Par).Moves(); shared(own, from) > shared(route, from) {
			route = own
		}
	}
	has := slices.Concat(board, from, s.moves(s.Unsent))
	if s.Result.Won() {
		has = append(has, s.moves(s.Result.Moves)...)
	}
	for i, m := range route {
		// The right cell is not enough where it is meant for a later pass.
		if m.Placed && (!slices.Contains(has, m) || i > 0 && !route[i-1].Placed && shared(route, from) <= i) {
			return route[:i+1], nil
		}
	}
	return nil, Refuse("hint_not_lacking")
}

// shared counts the moves with which two routes both begin.
func shared(a, b engine.Moves) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// BuyHint sells the caller what [Stage.NextHint] gave for a stage, unless their result
// has changed since, or the day has closed. Either way it returns the stage as it is now.
func (l Play) BuyHint(c Caller, asked Stage, hint engine.Moves) (Stage, error) {
	return act(l.core, c.Guild, func(g *game) (Stage, error) {
		s, err := l.stage(g, c, asked.Source)
		if err != nil || s.Terms.Hints == FreeHints || s.Result.Hints != asked.Result.Hints || s.Result.Points != asked.Result.Points {
			return s, err
		}
		if _, err := s.HintOffer(); err != nil {
			return s, err
		}
		s.Hinted = hint.String()
		attempts(g.Tx).Put(s.Attempt)
		g.trace(s.Result, s.Attempt, Hinted)
		player := g.player(c)
		s.Result = g.result(c)
		s.Result.Hints++
		g.markTried()
		g.score(&player, &s.Result)
		return s, nil
	})
}
