package admin

import (
	"cmp"
	"fmt"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func status(r chat.Request) (discord.Reply, error) {
	l := r.Words
	s, err := r.League.Servers.Status(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Server.Channel == 0 {
		return view.Private(l.Say("status.not_started"), queueStatus(l, s.Queue)), nil
	}
	problem := checkChannel(r, s.Server.Channel)
	// Any other fault is over only when a post gets through.
	found := problem == nil && s.Server.Fault == storage.ChannelDeleted
	if fault := view.FaultOf(problem); found || fault != "" && fault != s.Server.Fault {
		s.Server.Fault = fault
		if err := r.League.Servers.SetFault(r.Caller.Guild, s.Server.Channel, fault); err != nil {
			return discord.Reply{}, err
		}
	}
	health := cmp.Or(view.Lines(channelWarning(r, s.Server, problem), pingWarning(r, s.Server), sandboxWarning(r, s.Server)),
		l.Say("status.healthy"))
	return view.Private(health, schedule(l, s.Server), dayStatus(l, s), queueStatus(l, s.Queue), changes(l, s.Changes)), nil
}

func changes(l *words.Language, list []league.Change) string {
	var text []string
	for _, change := range list {
		who := l.Say("status.someone")
		if change.By != 0 {
			who = fmt.Sprintf("<@%d>", change.By)
		}
		text = append(text, l.Say("status.change", "When", discord.Timestamp(change.At, 'R'), "Who", who, "What", discord.Escape(view.Change(l, change))))
	}
	return view.When(len(text) > 0, view.Lines(l.Say("status.changes"), view.Lines(text...)))
}

func schedule(l *words.Language, s storage.Server) string {
	key := "setup.schedule"
	if s.Role != 0 {
		key = "setup.schedule_with_ping"
	}
	postTime := time.Time{}.Add(time.Duration(s.PostTime) * time.Minute)
	return view.Spaced(
		l.Say(key, "Channel", view.ChannelLink(s.Channel), "Time", postTime, "Zone", discord.Escape(s.Zone), "Role", view.RoleMention(s.Role)),
		view.When(s.Sandbox != 0, l.Say("setup.sandbox", "Channel", view.ChannelLink(s.Sandbox))))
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
	return view.Spaced(l.Say("status.open", "Day", day.Number, "When", view.Moment(day.Closes), "Winners", s.Winners), post)
}

// lowQueue is when an admin is warned that the queue is about to run out.
const lowQueue = 3

func queueStatus(l *words.Language, queued int) string {
	switch {
	case queued == 0:
		return l.Say("queue.empty")
	case queued <= lowQueue:
		return l.Say("queue.low", "Count", queued)
	}
	return l.Say("queue.holds", "Puzzles", queued)
}
