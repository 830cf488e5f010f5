package rules

import (
	"errors"
	"slices"

	"clonedrive/bot/internal/league"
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

// Parse reads what the engine wrote. For no text there are none.
func (s Stage) Parse(stored string) engine.Moves {
	moves, _ := engine.ParseMoves(stored, s.Puzzle.Drive)
	return moves
}

// Replay plays moves that were stored for the stage's drive.
func (s Stage) Replay(stored string) engine.Run {
	return engine.Replay(s.Puzzle.Drive, s.Parse(stored))
}

// Bought returns the start of a par route, as far as the hints that the player paid for have shown it.
func (s Stage) Bought() engine.Moves {
	if s.Hinted == "" && s.Result.Hints > 0 {
		start, _, _ := Hints(s.Puzzle, s.Result.Hints)
		return start
	}
	return s.Parse(s.Hinted)
}

func (s Stage) reachesPar(moves engine.Moves) bool {
	run := engine.Replay(s.Puzzle.Drive, moves)
	return run.Won() && run.Time() <= s.Puzzle.Par
}

// A HintOffer is what the next hint would do to a player's day.
type HintOffer struct {
	Points int // until a faster win; 0 before the first
	Reach  int // with a win at par
}

// SellsHints reports whether a hint is on sale and could pay, once any win on the board has been submitted.
func (s Stage) SellsHints() bool {
	_, refusal := s.priceHint()
	return s.Terms.Hints == SoldHints && refusal == nil
}

// HintOffer prices the next hint for a player whose board has some moves, or refuses it.
// A refusal is free, so none depends on anything about par that the player has not been told.
func (s Stage) HintOffer(board engine.Moves) (HintOffer, error) {
	offer, err := s.priceHint()
	_, unsent := s.UnsentRun()
	switch {
	case s.Terms.Hints == SoldHints && unsent:
		return offer, league.Refuse("hint_submit_first")
	case err != nil:
		return offer, err
	case s.HasAllHints():
		return offer, league.Refuse("hints_used")
	case len(board) > 0 && s.isBest(engine.Replay(s.Puzzle.Drive, board)):
		return offer, league.Refuse("hint_carry_on")
	}
	return offer, nil
}

func (s Stage) priceHint() (HintOffer, error) {
	after := scoring.WinOf(s.Result)
	after.Hints++
	offer := HintOffer{after.Points(s.Puzzle.Par), after.Reach(s.Puzzle.Par)}
	switch {
	case s.Sealed:
		return offer, league.Refuse("sealed")
	case s.Terms.Hints == NoHints:
		return offer, league.Refuse("hint_unscored")
	case s.Result.Won() && s.Result.Best <= s.Puzzle.Par:
		return offer, league.Refuse("hint_at_par")
	case offer.Reach <= s.Result.Points:
		return offer, league.Refuse("hint_cannot_pay", "Points", s.Result.Points, "Reach", offer.Reach)
	}
	return offer, nil
}

// HasAllHints reports whether what the player has bought is a whole par route.
func (s Stage) HasAllHints() bool { return s.Result.Hints > 0 && s.reachesPar(s.Bought()) }

// NextHint returns the start of a par route, as far as the first move that the player has not bought and that none
// of their runs has got right. If there is none it returns the whole route, since what they lack is to stop there.
// It is a job for the pool, and calls pass between its searches.
func (s Stage) NextHint(board engine.Moves, pass func() error) (engine.Moves, error) {
	if _, err := s.HintOffer(board); err != nil {
		return nil, err
	}
	par, err := ParRun(s.Puzzle)
	if err != nil {
		return nil, err
	}
	runs := []engine.Moves{s.Bought(), board, s.Parse(s.Result.Moves), s.Parse(s.Unsent)}
	for _, kept := range slices.Backward(s.runs) {
		runs = append(runs, s.Parse(kept))
	}
	// The hint follows the par route that one of the runs keeps to for the most moves.
	route, right := par.Moves(), 0
	for _, run := range runs {
		if placed(run) <= placed(route[:right]) {
			continue
		}
		if own, n := s.parRouteAlong(run, route); placed(own[:n]) > placed(route[:right]) {
			route, right = own, n
		}
		if err := pass(); err != nil {
			return nil, err
		}
	}
	// After a slip they may have played later moves right, or equals of those on the same floor.
	made := playedSteps(runs)
next:
	for right < len(route) {
		start, lacked := route[:right:right], firstStep(route[right:])
		move := lacked[len(lacked)-1]
		for _, step := range made {
			if m := step[len(step)-1]; m.Action != move.Action || m.At.Floor != move.At.Floor {
				continue
			}
			if own, n := s.parRouteAlong(append(start, step...), route); n == right+len(step) {
				route, right = own, n
				continue next
			}
			if err := pass(); err != nil {
				return nil, err
			}
		}
		return append(start, lacked...), nil
	}
	return route, nil
}

// parRouteAlong finds the par route that keeps to some moves for longest, and counts the moves that it keeps to.
// It prefers one that is known.
func (s Stage) parRouteAlong(moves, known engine.Moves) (route engine.Moves, right int) {
	if right = shared(known, moves); right == len(moves) {
		return known, right
	}
	run := engine.Replay(s.Puzzle.Drive, moves)
	own := run.Moves()
	if slip, slipped := solver.Review(run); slipped {
		own = s.Replay(slip.Par).Moves()
	}
	if n := shared(own, moves); n > right && s.reachesPar(own) {
		return own, n
	}
	return known, right
}

// shared counts the moves with which two routes both begin, up to the last block or build among them.
func shared(a, b engine.Moves) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i].Placed {
			n = i + 1
		}
	}
	return n
}

// placed counts the blocks and builds of a route.
func placed(route engine.Moves) (n int) {
	for _, m := range route {
		if m.Placed {
			n++
		}
	}
	return n
}

// firstStep returns a route's first block or build, with the wait before it if it is meant for a later pass.
func firstStep(route engine.Moves) engine.Moves {
	return route[:slices.IndexFunc(route, func(m engine.Move) bool { return m.Placed })+1]
}

// playedSteps lists the steps of some routes, each once.
func playedSteps(routes []engine.Moves) (steps []engine.Moves) {
	for _, route := range routes {
		for step := firstStep(route); len(step) > 0; step = firstStep(route) {
			if !slices.ContainsFunc(steps, func(listed engine.Moves) bool { return slices.Equal(listed, step) }) {
				steps = append(steps, step)
			}
			route = route[len(step):]
		}
	}
	return steps
}

// BuyHint sells the caller what [Stage.NextHint] gave for a stage, unless their result
// has changed since, or the day has closed. Either way it returns the stage as it is now.
func (l *Play) BuyHint(c league.Caller, asked Stage, hint engine.Moves) (Stage, error) {
	return league.Answer(l.actions.Update, c.Guild, func(g game) (Stage, error) {
		s, err := l.stage(g, c, asked.Source)
		if err != nil || s.Terms.Hints == FreeHints || s.Result.Hints != asked.Result.Hints || s.Result.Points != asked.Result.Points {
			return s, err
		}
		if _, err := s.HintOffer(nil); err != nil {
			return s, err
		}
		s.Result, s.Attempt = g.RecordHint(c, hint.String())
		return s, nil
	})
}
