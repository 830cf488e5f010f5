package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
)

func help(r chat.Request) (discord.Reply, error) {
	l := r.Words
	reply := view.With(view.Private(
		l.Say("help.story", "Interval", engine.CloneInterval),
		l.Say("help.answer"),
		l.Say("help.points", "Most", scoring.MaxPoints, "PerRound", scoring.FirstTryCost+scoring.EarnBack, "PerHint", scoring.HintPrice, "Back", scoring.EarnBack),
		l.Say("help.streaks", "Days", scoring.FreezeEvery),
		whatIsHere(r),
		view.When(r.Host.Contact != "", l.Say("help.contact", "Contact", r.Host.Contact)),
		view.When(r.Host.PrivacyURL != "", l.Say("help.privacy", "URL", "<"+r.Host.PrivacyURL+">"))),
		view.TodayButton(l, discord.Success), view.WarmUpButton(l, session.Lesson(1)))
	reply.Rows = append(reply.Rows, view.LessonMenu(l))
	return reply, nil
}

func whatIsHere(r chat.Request) string {
	l := r.Words
	if !r.Caller.Outside() {
		return l.Say("help.commands")
	}
	return view.Lines(l.Say("help.friends"), l.Say("help.commands_anywhere"), setupAdvice(r))
}

// setupAdvice says how a server without the game gets it. In a DM it is empty.
func setupAdvice(r chat.Request) string {
	if r.Guild == 0 {
		return ""
	}
	if link := r.Discord.Invitation(r.Ctx, r.Request); link != "" {
		return r.Words.Say("help.add_bot", "Link", link)
	}
	return r.Words.Say("help.set_up")
}
