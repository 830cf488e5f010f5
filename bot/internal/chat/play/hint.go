package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/view"
)

// hint shows a free hint at once, and asks before one that costs points.
func hint(r chat.Request, s view.Seat) (_ discord.Reply, err error) {
	if s.Terms.Hints == league.FreeHints {
		// The number comes from the button, so a double tap shows one.
		next, err := s.NextHint(r.Fields.Count(3), nil)
		if err != nil {
			return discord.Reply{}, err
		}
		s.Hints = max(s.Hints, next)
		return showBoard(r, s)
	}
	offer, err := s.HintOffer()
	if err != nil {
		return discord.Reply{}, err
	}
	if s.State, err = shortState(r, s.Board.State()); err != nil {
		return discord.Reply{}, err
	}
	return view.HintQuestion(r.Words, s, offer)
}

func buyHint(r chat.Request, s view.Seat) (_ discord.Reply, err error) {
	if s.Stage, err = r.League.Play.BuyHint(r.Caller, s.Source, r.Fields.Count(3), s.Board.Run().Moves()); err != nil {
		return discord.Reply{}, err
	}
	if s.Terms.Hints == league.FreeHints { // the day has closed since the question
		return hint(r, s)
	}
	s.Hints = s.Shown
	return showBoard(r, s, r.Words.Say("hint.cost", "Points", s.Result.Hints*scoring.HintPrice))
}
