package social

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
)

func remind(r chat.Request) (discord.Reply, error) {
	var hours *int
	if n, ok := r.Int("hours"); ok {
		hours = &n
	}
	return setReminder(r, hours)
}

func unremind(r chat.Request) (discord.Reply, error) { return setReminder(r, new(0)) }

func stopReminders(r chat.Request) (discord.Reply, error) {
	_, err := r.Reminders.Set(r.Caller, new(0))
	return view.Private(r.Words.Say("nudge.stopped")), err
}

func setReminder(r chat.Request, hours *int) (discord.Reply, error) {
	reminder, err := r.Reminders.Set(r.Caller, hours)
	return reminderState(r.Words, reminder), err
}

func reminderState(l *words.Language, reminder reminder.Setting) discord.Reply {
	if reminder.Hours == 0 {
		return view.Private(l.Say("remind.off"))
	}
	return view.With(view.Private(
		l.Say("remind.on", "Hours", reminder.Hours),
		view.When(!reminder.Next.IsZero(), l.Say("remind.next", "When", view.Moment(reminder.Next))),
		l.Say("remind.needs")),
		verbUnremind.Button(l.Say("remind.turn_off"), discord.Secondary))
}
