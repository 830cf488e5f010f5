package session

import (
	"context"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session/rules"
	"clonedrive/engine"
)

// Hints are those that a board shows.
type Hints struct {
	Count int
	Moves engine.Moves // the start of a par route
	// Offered stays true after the last hint that is for sale, or its end would tell that there are no more.
	Offered bool
	// Complete says that what the player has bought is a whole par route.
	Complete bool
}

// hintsShown takes the seat's word only for free hints. The record says which were paid for.
func (sv *Service) hintsShown(seat Seat, s stage) (Hints, error) {
	if s.Terms.Hints != FreeHints {
		return Hints{Count: s.Result.Hints, Moves: s.Bought(), Offered: s.SellsHints(), Complete: s.Terms.Hints == SoldHints && s.HasAllHints()}, nil
	}
	count := max(seat.Hints, s.Result.Hints)
	moves, all, err := rules.Hints(s.Puzzle, count)
	if err == nil && seat.Hints > 0 {
		err = sv.play.Studied(seat.Caller, s)
	}
	return Hints{Count: count, Moves: moves, Offered: count < all || all == 0}, err
}

// A HintOffer is what the next hint would do to a player's day.
type HintOffer struct {
	Price  int
	Points int // what the day is then worth until a faster win; 0 before the first
	Reach  int // what it is then worth with a win at par
}

// A Hinted is the answer to a request for a hint: the board with it, or the board as it was and an offer.
type Hinted struct {
	Board
	Offer *HintOffer
	Paid  int // the points that all the hints so far have cost, after a purchase
}

// Hint gives the next hint at once if it is free, and otherwise offers it. The moves are those on the player's board.
func (sv *Service) Hint(seat Seat, moves engine.Moves) (Hinted, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Hinted{}, err
	}
	return sv.giveOrOffer(seat, s, moves)
}

func (sv *Service) giveOrOffer(seat Seat, s stage, moves engine.Moves) (Hinted, error) {
	if s.Terms.Hints != FreeHints {
		offer, err := s.HintOffer(moves)
		if err != nil {
			return Hinted{}, err
		}
		b, err := sv.show(seat, s)
		return Hinted{Board: b, Offer: &HintOffer{scoring.HintPrice, offer.Points, offer.Reach}}, err
	}
	switch _, all, err := rules.Hints(s.Puzzle, 0); {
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
	s, err := sv.find(seat)
	if err != nil {
		return Hinted{}, err
	}
	unbought := seat.Hints == s.Result.Hints
	if s.Terms.Hints != SoldHints || unbought && points != s.Result.Points {
		return sv.giveOrOffer(seat, s, moves)
	}
	if unbought {
		var next engine.Moves
		err := sv.pool.Do(ctx, seat.Ticket(), func(turn *pool.Turn) (err error) {
			next, err = s.NextHint(moves, turn.Pass)
			return err
		})
		if err != nil {
			return Hinted{}, err
		}
		if s, err = sv.play.BuyHint(seat.Caller, s, next); err != nil {
			return Hinted{}, err
		}
	}
	b, err := sv.show(seat, s)
	return Hinted{Board: b, Paid: s.Result.Hints * scoring.HintPrice}, err
}
