package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// Reminder writes a reminder's direct message.
func Reminder(l *words.Language, guild storage.GuildID, n reminder.Nudge) discord.Message {
	key := "nudge.closes"
	if n.Unsent {
		key = "nudge.unsent"
	}
	return discord.Message{Content: Lines(
		l.Say(key, "Title", dayTitle(l, n.Day), "When", discord.Timestamp(n.Day.Closes, 'R')),
		When(n.Streak > 0, l.Say("nudge.streak", "Streak", n.Streak+1)),
		l.Say("nudge.where", "Channel", ChannelLink(n.Channel)),
	), Rows: []discord.Row{Row(StopReminders.Button(l.Say("nudge.stop"), discord.Secondary, Number(guild)))}}
}
