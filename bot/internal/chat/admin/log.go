package admin

import (
	"strconv"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func showLog(r chat.Request) (discord.Reply, error) {
	l := r.Words
	log, err := r.League.Changes(r.Caller.Guild, r.Fields.Count(0))
	if err != nil || len(log.Changes) == 0 {
		return view.Private(l.Say("log.empty")), err
	}
	text := []string{"### " + view.Dotted(l.Say("log.title"), view.When(log.Pages > 1, l.Say("standings.page", "Page", log.Page+1, "Pages", log.Pages)))}
	for _, change := range log.Changes {
		var diffs []string
		for _, d := range change.Diffs {
			diffs = append(diffs, l.Say("log.diff", "Setting", l.Say("setting."+d.Name), "Old", value(l, d.Name, d.Old), "New", value(l, d.Name, d.New)))
		}
		text = append(text, view.Lines(changeLine(l, change, 'f'), view.When(len(diffs) > 0, "-# "+view.Dotted(diffs...))))
	}
	if log.Pages == 1 {
		return view.Private(text...), nil
	}
	return view.With(view.Private(text...), view.Pager(l.Say("log.newer"), l.Say("log.older"), log.Page, log.Pages, verbLog)...), nil
}

// changeLine says who did what, and when in one of [discord.Timestamp]'s styles.
func changeLine(l *words.Language, c storage.Change, style byte) string {
	who := l.Say("status.someone")
	switch {
	case c.ByBot:
		who = l.Say("status.the_bot")
	case c.Kind == league.ForgotByHost:
		who = l.Say("status.the_host")
	case c.By != 0:
		who = view.Mention(c.By)
	}
	line := l.Say("status.change", "When", discord.Timestamp(c.At, style), "Who", who, "What", discord.Escape(view.Change(l, c)))
	if c.Player != 0 {
		return l.Say("status.change_of", "Change", line, "Player", view.Mention(c.Player))
	}
	return line
}

// value writes one side of a diff.
func value(l *words.Language, setting, stored string) string {
	id, _ := strconv.ParseUint(stored, 10, 64)
	switch link := setting == "channel" || setting == "sandbox"; {
	case stored == "" || id == 0 && (link || setting == "role" || setting == "champion"):
		return l.Say("value.none")
	case link:
		return view.ChannelLink(storage.ChannelID(id))
	case setting == "role" || setting == "champion":
		return view.RoleMention(storage.RoleID(id))
	case l.Has("value." + stored):
		return l.Say("value." + stored)
	}
	return discord.Escape(zoneLabel(stored))
}
