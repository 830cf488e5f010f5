package admin

import (
	"cmp"
	"errors"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func checkChannel(r chat.Request, channel storage.ChannelID) error {
	return r.Discord.CheckChannel(r.Ctx, r.Guild, discord.ChannelID(channel), false)
}

// checkSandbox also asks for what threads need.
func checkSandbox(r chat.Request, channel storage.ChannelID) error {
	return r.Discord.CheckChannel(r.Ctx, r.Guild, discord.ChannelID(channel), true)
}

// channelProblem tells an admin why the bot cannot use a channel, and how to mend that.
func channelProblem(r chat.Request, channel storage.ChannelID, err error) string {
	l := r.Words
	if denied, ok := errors.AsType[*discord.PermissionError](err); ok && denied.TimedOut {
		return l.Say("channel.timed_out")
	} else if ok {
		return l.Say("channel.forbidden", "Permissions", permissionNames(l, denied), "Channel", view.ChannelLink(channel))
	}
	if errors.Is(err, discord.ErrNoChannel) {
		return l.Say("channel.deleted")
	}
	r.Log.Warn("cannot check a channel", "guild", r.Guild, "error", err)
	return l.Say("channel.unknown", "Channel", view.ChannelLink(channel))
}

func permissionNames(l *words.Language, denied *discord.PermissionError) (names []string) {
	for _, name := range denied.Missing {
		names = append(names, l.Say("permission."+strings.ReplaceAll(strings.ToLower(name), " ", "_")))
	}
	if len(names) == 0 {
		return []string{l.Say("permission.view_channel")}
	}
	return names
}

func channelWarning(r chat.Request, s storage.Server, problem error) string {
	if problem != nil {
		return "⚠️ " + channelProblem(r, s.Channel, problem)
	}
	return view.When(s.Fault != "", r.Words.Say("status.refused_post"))
}

func sandboxWarning(r chat.Request, s storage.Server) string {
	if s.Sandbox != 0 {
		if err := checkSandbox(r, s.Sandbox); err != nil {
			return r.Words.Say("status.sandbox", "Problem", channelProblem(r, s.Sandbox, err))
		}
	}
	return ""
}

func threadWarning(r chat.Request, s league.Status) string {
	if !s.Server.Threads {
		return ""
	}
	channel := discord.ChannelID(s.Server.Channel)
	err := cmp.Or(checkSandbox(r, s.Server.Channel), r.Discord.CheckLounge(r.Ctx, r.Guild, channel))
	if errors.Is(err, discord.ErrNoPrivateThreads) {
		return r.Words.Say("status.no_private_threads")
	} else if err != nil {
		return r.Words.Say("status.threads", "Problem", channelProblem(r, s.Server.Channel, err))
	}
	return ""
}
