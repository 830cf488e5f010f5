package admin

import (
	"cmp"
	"strconv"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/digits"
	"clonedrive/storage"
)

// whoToForget reads a member, or the id of one who has left, also as a mention.
func whoToForget(r chat.Request) (discord.Member, error) {
	member, picked := r.User("player")
	typed, given := r.Text("user_id")
	switch {
	case picked == given:
		return member, league.Refuse("forget_whom")
	case member.Bot:
		return member, errBot
	case picked:
		return member, nil
	}
	id, err := strconv.ParseUint(strings.Trim(digits.Plain(strings.TrimSpace(typed)), "<@!>`'\""), 10, 64)
	if err != nil || id == 0 {
		return member, league.Refuse("bad_id", "Typed", view.TypedCode(typed))
	}
	return discord.Member{ID: discord.UserID(id)}, nil
}

func askToForget(r chat.Request) (discord.Reply, error) {
	member, err := whoToForget(r)
	if err != nil {
		return discord.Reply{}, err
	}
	return forgetQuestion(r, member, "")
}

func forgetQuestion(r chat.Request, member discord.Member, note string) (discord.Reply, error) {
	l := r.Words
	p, err := r.League.KnownPlayer(r.Caller.Guild, storage.PlayerID(member.ID))
	return view.Confirm(l, view.Lines(note, l.Say("forget.ask", "Name", view.PlayerName(l, cmp.Or(member.Name, p.Name)), "ID", member.ID, "Wins", p.Wins, "Points", p.Points)),
		verbForget.Button(l.Say("forget.delete"), discord.Danger, view.Number(member.ID), r.Offered())), err
}

func forget(r chat.Request) (discord.Reply, error) {
	id := storage.PlayerID(r.Fields.Number(0))
	if id == 0 {
		return discord.Reply{}, chat.ErrStale
	}
	if r.Expired(1) {
		return forgetQuestion(r, discord.Member{ID: discord.UserID(id)}, r.Words.Say("mydata.expired"))
	}
	r.Yield()
	left, err := r.League.ForgetMember(r.Ctx, r.Caller, id)
	return view.Private(r.Words.Say("forget.done"), honours(r.Words, left.Effects)), err
}
