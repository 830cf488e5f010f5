package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
)

// hint shows a free hint at once, and asks before one that costs points.
func hint(r chat.Request, s view.Seat) (_ discord.Reply, err error) {
	if s.Terms.Hints == league.FreeHints {
		return freeHint(r, s)
	}
	offer, err := s.HintOffer(s.Board.Run().Moves())
	if err != nil {
		return discord.Reply{}, err
	}
	if s.State, err = shortState(r, s.Board.State()); err != nil {
		return discord.Reply{}, err
	}
	return pictured(r, s, func(s view.Seat) (discord.Reply, error) { return view.HintQuestion(r.Words, s, offer) })
}

func freeHint(r chat.Request, s view.Seat) (discord.Reply, error) {
	// The number comes from the button, so a double tap shows one.
	wanted := r.Fields.Count(3) + 1
	switch _, all, err := league.Hints(s.Puzzle, 0); {
	case err != nil:
		return discord.Reply{}, err
	case all == 0:
		return discord.Reply{}, league.Refuse("no_hints")
	case wanted > all:
		return discord.Reply{}, league.Refuse("hints_used")
	}
	if err := r.League.Play.Studied(r.Caller, s.Stage); err != nil {
		return discord.Reply{}, err
	}
	s.Hints = max(s.Hints, wanted)
	return showBoard(r, s)
}

// buyHint sells on the terms of the question. After a double tap it only shows the hint, and after a win it asks again.
func buyHint(r chat.Request, s view.Seat) (_ discord.Reply, err error) {
	if s.Terms.Hints != league.SoldHints || r.Fields.Count(3) == s.Result.Hints && r.Fields.Count(4) != s.Result.Points {
		return hint(r, s)
	}
	if r.Fields.Count(3) == s.Result.Hints {
		next, err := chat.Work(r, func(turn *pool.Turn) (engine.Moves, error) { return s.NextHint(s.Board.Run().Moves(), turn.Pass) })
		if err != nil {
			return discord.Reply{}, err
		}
		if s.Stage, err = r.League.Play.BuyHint(r.Caller, s.Stage, next); err != nil {
			return discord.Reply{}, err
		}
	}
	s.Hints = s.Result.Hints
	return showBoard(r, s, view.When(s.Hints > 0, r.Words.Say("hint.cost", "Points", s.Hints*scoring.HintPrice)))
}

func nudge(r chat.Request) (discord.Reply, error) {
	stage, err := stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	r.Yield()
	floor, err := r.League.Play.Nudge(r.Ctx, r.Caller, stage)
	return view.With(view.Private(view.Title(r.Words, stage), r.Words.Say("solve.nudged", "Floor", floor, "Moves", discord.Code(discord.Clip(stage.Result.Moves, 400)))),
		view.Play.Button(r.Words.Say("solve.try_again"), discord.Primary, view.SourceField(stage.Source))), err
}
