package admin

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

func setup(r chat.Request) (discord.Reply, error) {
	l := r.Words
	settings, err := readSettings(r)
	if err != nil {
		return discord.Reply{}, err
	}
	if err := checkChannel(r, settings.Channel); err != nil {
		return view.Private(view.Spaced(l.Say("setup.unchanged"), channelProblem(r, settings.Channel, err))), nil
	}
	if sandbox := settings.Sandbox; sandbox != nil && *sandbox != 0 {
		if err := checkSandbox(r, *sandbox); err != nil {
			return view.Private(view.Spaced(l.Say("setup.unchanged"), channelProblem(r, *sandbox, err))), nil
		}
	}
	if role := settings.Champion; role != nil && *role != 0 {
		if why, refused := roleProblem(r, *role); refused {
			return view.Private(view.Spaced(l.Say("setup.unchanged"), why)), nil
		}
	}
	before, err := r.League.Status(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	if old := before.Today.Channel; old != 0 && old != settings.Channel {
		settings.Repost = errors.Is(checkChannel(r, old), discord.ErrNoChannel)
	}
	if err := r.League.Setup(r.Caller, settings); err != nil {
		return discord.Reply{}, err
	}
	after, ping, err := statusAndPing(r)
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Private("✅ "+schedule(r, after), ping, championWarning(r, after), threadWarning(r, after), dayStatus(l, after), queueStatus(l, after.Queue, after.Calendar)), nil
}

func readSettings(r chat.Request) (league.Settings, error) {
	channel, _ := r.ChannelOption("channel")
	s := league.Settings{Channel: storage.ChannelID(channel), Locale: storage.Locale(r.GuildLocale)}
	if style, _ := r.Text("style"); storage.Style(style) == storage.Classic || storage.Style(style) == storage.Varied {
		s.Style = storage.Style(style)
	}
	if typed, ok := r.Text("time"); ok {
		minutes, err := parsePostTime(typed)
		if err != nil {
			return s, err
		}
		s.PostTime = &minutes
	}
	if typed, ok := r.Text("language"); ok {
		locale, err := parseLanguage(r, typed)
		if err != nil {
			return s, err
		}
		s.Language = &locale
	}
	s.Role, s.Champion = roleOption(r, "role"), roleOption(r, "champion")
	if threads, ok := r.Bool("thread"); ok {
		s.Threads = &threads
	}
	if sandbox, ok := r.ChannelOption("sandbox"); ok {
		s.Sandbox = new(storage.ChannelID(sandbox))
	}
	if closing, _ := r.Bool("close_sandbox"); closing {
		if s.Sandbox != nil {
			return s, league.Refuse("sandbox_both")
		}
		s.Sandbox = new(storage.ChannelID(0))
	}
	var err error
	if typed, ok := r.Text("timezone"); ok {
		s.Zone, err = parseZone(typed, r.Now())
	}
	return s, err
}

// roleOption is nil if the option was left out, and 0 for @everyone, which stands for no role.
func roleOption(r chat.Request, name string) *storage.RoleID {
	role, ok := r.Role(name)
	if !ok {
		return nil
	} else if uint64(role) == uint64(r.Guild) {
		role = 0
	}
	return new(storage.RoleID(role))
}
