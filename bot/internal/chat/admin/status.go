package admin

import (
	"cmp"
	"errors"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func status(r chat.Request) (discord.Reply, error) {
	l := r.Words
	s, ping, err := statusAndPing(r)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Server.Channel == 0 {
		return view.Private(l.Say("status.not_started"), queueStatus(l, s.Queue, s.Calendar)), nil
	}
	problem := checkChannel(r, s.Server.Channel)
	// Any other fault is over only when a post gets through.
	found := problem == nil && s.Server.Fault == storage.ChannelDeleted
	if fault := view.FaultOf(problem); found || fault != "" && fault != s.Server.Fault {
		s.Server.Fault = fault
		if err := r.League.SetFault(r.Caller.Guild, s.Server.Channel, fault); err != nil {
			return discord.Reply{}, err
		}
	}
	buttons, deleted := putBackButtons(l, s.Unplayed), problem == nil && postDeleted(r, s.Today)
	if deleted {
		buttons = append(buttons, verbRepost.Button(l.Say("status.repost"), discord.Primary, view.Number(s.Today.Message)))
	}
	health := cmp.Or(view.Lines(channelWarning(r, s.Server, problem), view.When(deleted, l.Say("status.post_deleted", "Day", s.Today.Number)),
		view.When(s.ClockBehind, l.Say("status.clock_behind")), view.When(s.ClockWrong, l.Say("status.clock_wrong")),
		ping, sandboxWarning(r, s.Server), championWarning(r, s), threadWarning(r, s)), l.Say("status.healthy"))
	return view.With(view.Private(health, schedule(r, s), dayStatus(l, s), usedUp(l, s.Unplayed), queueStatus(l, s.Queue, s.Calendar), changes(l, s.Changes)), buttons...), nil
}

// statusAndPing returns a server's status, and a warning if its ping cannot work. It drops a role that is gone.
func statusAndPing(r chat.Request) (_ league.Status, warning string, _ error) {
	s, err := r.League.Status(r.Caller.Guild)
	if err != nil || s.Server.Role == 0 {
		return s, "", err
	}
	can, err := r.Discord.CanPing(r.Ctx, r.Guild, discord.ChannelID(s.Server.Channel), discord.RoleID(s.Server.Role))
	if !errors.Is(err, discord.ErrNoRole) {
		return s, view.When(!can && err == nil, r.Words.Say("status.cannot_ping", "Role", view.RoleMention(s.Server.Role))), nil
	}
	if err := r.League.DropRole(r.Caller.Guild, s.Server.Role); err != nil {
		return s, "", err
	}
	s, err = r.League.Status(r.Caller.Guild)
	return s, "", err
}

func postDeleted(r chat.Request, day storage.Day) bool {
	return !day.Closed && day.Message != 0 &&
		errors.Is(r.Discord.CheckPost(r.Ctx, discord.ChannelID(day.Channel), discord.MessageID(day.Message)), discord.ErrNoMessage)
}

func changes(l *words.Language, list []storage.Change) string {
	var text []string
	for _, change := range list {
		text = append(text, "-# "+changeLine(l, change, 'R'))
	}
	return view.When(len(text) > 0, view.Lines(l.Say("status.changes"), view.Lines(text...)))
}

func schedule(r chat.Request, status league.Status) string {
	l, s, key := r.Words, status.Server, "setup.schedule"
	if s.Role != 0 {
		key = "setup.schedule_with_ping"
	}
	postTime := time.Time{}.Add(time.Duration(s.PostTime) * time.Minute)
	return view.Spaced(
		l.Say(key, "Channel", view.ChannelLink(s.Channel), "Time", postTime, "Zone", discord.Escape(zoneLabel(s.Zone)), "Role", view.RoleMention(s.Role)),
		view.When(s.Sandbox != 0, l.Say("setup.sandbox", "Channel", view.ChannelLink(s.Sandbox))),
		view.When(status.Server.Style == storage.Classic, l.Say("setup.classic")),
		view.When(status.Server.Champion != 0, l.Say("setup.champion", "Role", view.RoleMention(status.Server.Champion))),
		view.When(status.Server.Threads, l.Say("setup.threads")), languageStatus(r, status.Server.Language))
}

func dayStatus(l *words.Language, s league.Status) string {
	day := s.Today
	var post string
	switch {
	case s.Server.Paused:
		return l.Say("status.paused")
	case day.Closed:
		return l.Say("status.closed", "Day", day.Number)
	case day.Message != 0:
		post = l.Say("status.posted", "Channel", view.ChannelLink(day.Channel))
	case s.Server.Fault != "":
		post = l.Say("status.post_held_up")
	default:
		post = l.Say("status.post_coming")
	}
	return view.Spaced(l.Say("status.open", "Day", day.Number, "When", view.Moment(day.Closes), "Winners", s.Winners), post, view.When(s.OldClose, l.Say("status.old_close")))
}
