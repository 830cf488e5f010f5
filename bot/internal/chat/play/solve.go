package play

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
)

func solve(r chat.Request) (discord.Reply, error) {
	if wanted, _ := r.Bool("preview"); wanted {
		return previewToday(r)
	}
	typed, _ := r.Text("moves")
	var out session.Outcome
	err := r.Typed(typed, func(typed string) (err error) {
		out, err = r.Session.SubmitTyped(r.Caller, session.OnDay(0), typed)
		return err
	})
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(r, out), nil
}

func previewToday(r chat.Request) (discord.Reply, error) {
	opening, err := r.Session.Open(r.Caller, session.OnDay(0))
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := preview(tap{r, session.Seat{Caller: r.Caller, Source: opening.Source}, view.FreshBoard(r.Caller.Player, opening.Board)})
	if opening.CameAlong {
		reply.Embeds = append(reply.Embeds, view.Embed(r.Words.Say("board.came_along"))...)
	}
	return reply, err
}

func submitBoard(t tap) (discord.Reply, error) {
	out, err := t.Session.Submit(t.Caller, t.seat.Source, t.moves())
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(t.Request, out), nil
}

func submitUnsent(t tap) (discord.Reply, error) {
	out, err := t.Session.SubmitUnsent(t.Caller, t.seat.Source)
	switch {
	case errors.Is(err, session.ErrNoRun):
		return asItIs(t)
	case err != nil:
		return discord.Reply{}, err
	}
	return verdict(t.Request, out), nil
}

func verdict(r chat.Request, out session.Outcome) discord.Reply {
	var finish string
	var follows []discord.Button
	if out.Finish != (session.Finish{}) {
		finish, follows = view.Finish(r.Words, out.Finish, r.Caller.Player)
	}
	reply := outcome(r.Words, out, finish)
	b, err := boardAfter(r, out.Board, out.Run)
	if err != nil { // The verdict stands without its buttons.
		r.Log.Warn("cannot keep a board", "guild", r.Guild, "error", err)
		return reply
	}
	if finish != "" {
		return view.With(reply, append(follows, view.ReplayButtons(r.Words, b)[0])...)
	}
	return view.With(reply, outcomeButtons(r.Words, out, b)...)
}
