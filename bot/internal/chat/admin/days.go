package admin

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
)

func skip(r chat.Request) (discord.Reply, error) {
	return turnDay(r, r.League.Days.Skip, r.Words.Say("status.skipped"))
}

func pause(r chat.Request) (discord.Reply, error) { return turnDay(r, r.League.Days.Pause, "") }

func resume(r chat.Request) (discord.Reply, error) {
	return turnDay(r, r.League.Days.Resume, r.Words.Say("status.resumed"))
}

func turnDay(r chat.Request, change func(league.Caller) error, done string) (discord.Reply, error) {
	if err := change(r.Caller); err != nil {
		return discord.Reply{}, err
	}
	s, err := r.League.Servers.Status(r.Caller.Guild)
	return view.Private(done, dayStatus(r.Words, s)), err
}
