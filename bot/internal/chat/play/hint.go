package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
)

func hint(t tap) (discord.Reply, error) {
	hinted, err := t.Session.Hint(t.seat, t.moves())
	if err != nil {
		return discord.Reply{}, err
	}
	return showHinted(t, hinted)
}

func buyHint(t tap) (discord.Reply, error) {
	t.Yield()
	hinted, err := t.Session.BuyHint(t.Ctx, t.seat, t.moves(), t.Fields.Count(4))
	if err != nil {
		return discord.Reply{}, err
	}
	return showHinted(t, hinted)
}

func showHinted(t tap, hinted session.Hinted) (discord.Reply, error) {
	t.board.Board = hinted.Board
	if hinted.Offer != nil {
		return pictured(t.Request, t.board, func(b view.ChatBoard) discord.Reply { return view.HintQuestion(t.Words, b, *hinted.Offer) })
	}
	return showBoard(t.Request, t.board, view.When(hinted.Paid > 0, t.Words.Say("hint.cost", "Points", hinted.Paid)))
}

func nudge(r chat.Request, seat session.Seat) (discord.Reply, error) {
	r.Yield()
	n, err := r.Session.Nudge(r.Ctx, seat)
	if err != nil {
		return discord.Reply{}, err
	}
	l := r.Words
	b, err := boardAfter(r, n.Board, engine.Replay(n.Drive, n.Moves))
	return view.With(view.Private(view.Title(l, n.Board), l.Say("solve.nudged", "Floor", n.Floor, "Moves", view.MovesFor(l, n.Moves, n.PrefersText))),
		view.Again.Button(l.Say("solve.try_again"), discord.Primary, b.Fields()...)), err
}
