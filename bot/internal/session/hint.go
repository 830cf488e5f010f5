package session

import (
	"context"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/storage"
)

// Hints are those that a board shows.
type Hints struct {
	Count int
	Moves engine.Moves // Moves is the start of a par route.
	// Offered stays true after the last hint that is for sale, or its end would tell that there are no more.
	Offered bool
	// Complete says that what the player has bought is a whole par route.
	Complete bool
}

// hintsShown takes the seat's word only for free hints. The record says which were paid for.
func (sv *Service) hintsShown(seat Seat, s stage) (Hints, error) {
	if s.terms.Hints != FreeHints {
		return Hints{Count: s.play.Hints, Moves: s.bought(), Offered: s.sellsHints(), Complete: s.terms.Hints == SoldHints && s.hasAllHints()}, nil
	}
	count := max(seat.Hints, s.play.Hints)
	moves, all, err := parStart(s.puzzle, count)
	if err == nil && seat.Hints > 0 {
		err = sv.markStudied(seat.Caller, s)
	}
	return Hints{Count: count, Moves: moves, Offered: count < all || all == 0}, err
}

// A HintOffer is what the next hint would do to a player's day.
type HintOffer struct {
	Price  int
	Points int // Points is what the day is then worth until a faster win, and 0 before the first.
	Reach  int // Reach is what it is then worth with a win at par.
}

// A Hinted is the answer to a request for a hint: the board with it, or the board as it was and an offer.
type Hinted struct {
	Board
	Offer *HintOffer
	Paid  int // Paid is the points that all the hints so far have cost, after a purchase.
}

// Hint gives the next hint at once if it is free, and otherwise offers it. The moves are those on the player's board.
func (sv *Service) Hint(seat Seat, moves engine.Moves) (Hinted, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Hinted{}, err
	}
	return sv.giveOrOffer(seat, s, moves)
}

func (sv *Service) giveOrOffer(seat Seat, s stage, moves engine.Moves) (Hinted, error) {
	if s.terms.Hints != FreeHints {
		offer, err := s.hintOffer(moves)
		if err != nil {
			return Hinted{}, err
		}
		b, err := sv.show(seat, s)
		return Hinted{Board: b, Offer: &offer}, err
	}
	switch _, all, err := parStart(s.puzzle, 0); {
	case err != nil:
		return Hinted{}, err
	case all == 0:
		return Hinted{}, league.Refuse("no_hints")
	case seat.Hints >= all:
		return Hinted{}, league.Refuse("hints_used")
	}
	seat.Hints++
	b, err := sv.show(seat, s)
	return Hinted{Board: b}, err
}

// BuyHint sells the hint that was offered to a player who then had the seat's hints and some points.
// If it has been bought since, it is only shown. If their points have changed, it is offered again.
func (sv *Service) BuyHint(ctx context.Context, seat Seat, moves engine.Moves, points int) (Hinted, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Hinted{}, err
	}
	unbought := seat.Hints == s.play.Hints
	if s.terms.Hints != SoldHints || unbought && points != s.points() {
		return sv.giveOrOffer(seat, s, moves)
	}
	if unbought {
		s, err = sv.sellHint(ctx, seat.Caller, s, moves)
		if err != nil {
			return Hinted{}, err
		}
	}
	b, err := sv.show(seat, s)
	return Hinted{Board: b, Paid: s.play.Hints * scoring.HintPrice}, err
}

// sellHint works out the next hint and charges for it, unless the player's result has changed
// meanwhile, or the day has closed. Either way it returns the stage as it is now.
func (sv *Service) sellHint(ctx context.Context, c league.Caller, asked stage, moves engine.Moves) (stage, error) {
	var hint engine.Moves
	err := sv.league.Pool().Do(ctx, c.Ticket(), func(turn *pool.Turn) (err error) {
		hint, err = asked.nextHint(moves, turn.Pass)
		return err
	})
	if err != nil {
		return stage{}, err
	}
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (stage, error) {
		s, err := g.stage(c, asked.source)
		if err != nil || s.terms.Hints == FreeHints || s.play.Hints != asked.play.Hints || s.points() != asked.points() {
			return s, err
		}
		if _, err := s.hintOffer(nil); err != nil {
			return s, err
		}
		s.play.BuyHint(hint.String())
		g.keepFromBoard(c, s)
		return s, nil
	})
}

// sellsHints reports whether a hint is on sale and could pay, once any win on the board has been submitted.
func (s stage) sellsHints() bool {
	_, refusal := s.priceHint()
	return s.terms.Hints == SoldHints && refusal == nil
}

// hintOffer prices the next hint for a player whose board has some moves, or refuses it.
// A refusal is free, so none depends on anything about par that the player has not been told.
func (s stage) hintOffer(board engine.Moves) (HintOffer, error) {
	offer, err := s.priceHint()
	_, unsent := s.unsentRun()
	switch {
	case s.terms.Hints == SoldHints && unsent:
		return offer, league.Refuse("hint_submit_first")
	case err != nil:
		return offer, err
	case s.hasAllHints():
		return offer, league.Refuse("hints_used")
	case len(board) > 0 && s.isFastestWin(engine.Replay(s.puzzle.Drive, board)):
		return offer, league.Refuse("hint_carry_on")
	}
	return offer, nil
}

func (s stage) priceHint() (HintOffer, error) {
	after := s.play.Score()
	after.Hints++
	offer := HintOffer{scoring.HintPrice, after.Points(s.puzzle.Par), after.Reach(s.puzzle.Par)}
	switch {
	case s.sealed:
		return offer, league.Refuse("sealed")
	case s.terms.Hints == NoHints:
		return offer, league.Refuse("hint_unscored")
	case s.play.Won() && s.play.Best <= s.puzzle.Par:
		return offer, league.Refuse("hint_at_par")
	case offer.Reach <= s.points():
		return offer, league.Refuse("hint_cannot_pay", "Points", s.points(), "Reach", offer.Reach)
	}
	return offer, nil
}

// hasAllHints reports whether what the player has bought is a whole par route.
func (s stage) hasAllHints() bool { return s.play.Hints > 0 && s.reachesPar(s.bought()) }

// bought returns the start of a par route, as far as the hints that the player paid for have shown it.
func (s stage) bought() engine.Moves {
	// A result from format 1 has only the count of its hints.
	if s.play.Hinted == "" && s.play.Hints > 0 {
		start, _, _ := parStart(s.puzzle, s.play.Hints)
		return start
	}
	return s.parse(s.play.Hinted)
}

func (s stage) reachesPar(moves engine.Moves) bool {
	run := engine.Replay(s.puzzle.Drive, moves)
	return run.Won() && run.Time() <= s.puzzle.Par
}

// parStart returns the start of a puzzle's par route, as far as its nth block or build, and counts all of those.
func parStart(p storage.Puzzle, n int) (start engine.Moves, all int, err error) {
	run, err := p.ParRun()
	route := run.Moves()
	for i, m := range route {
		if m.Placed {
			all++
			if all <= n {
				start = route[:i+1]
			}
		}
	}
	return start, all, err
}
