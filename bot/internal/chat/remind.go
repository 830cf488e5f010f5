package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
)

// Nudge writes a reminder's direct message.
func Nudge(n league.Nudge) discord.Message {
	return discord.Message{Content: lines(
		fmt.Sprintf("⏰ %s closes %s, and you have not won it yet.", bold(dayTitle(n.Day)), discord.Timestamp(n.Day.Closes, 'R')),
		when(n.Streak > 0, fmt.Sprintf("🔥 Any win takes your streak to %d.", n.Streak+1)),
		"Play it in "+channelLink(n.Channel)+".",
		"-# `/remind hours:0` in that server stops these messages.",
	)}
}

func (c *Chat) remind(r request) (discord.Reply, error) {
	var hours *int
	if n, ok := r.Int("hours"); ok {
		hours = &n
	}
	return c.setReminder(r, hours)
}

func (c *Chat) unremind(r request) (discord.Reply, error) { return c.setReminder(r, new(0)) }

func (c *Chat) setReminder(r request, hours *int) (discord.Reply, error) {
	reminder, err := c.league.Reminders.Set(r.caller, hours)
	if err != nil {
		return discord.Reply{}, err
	}
	if reminder.Hours == 0 {
		return say("🔕 Your reminder is off. `/remind` turns it on."), nil
	}
	reply := say(
		fmt.Sprintf("🔔 You get a direct message **%s** before a day closes, unless you have won it.", count(reminder.Hours, "hour")),
		when(!reminder.Next.IsZero(), "The next is due "+moment(reminder.Next)+"."),
		"-# It needs direct messages from this server to be allowed. `/remind hours` picks another time.",
	)
	reply.Rows = []discord.Row{row(verbUnremind.button("Turn it off", discord.Secondary))}
	return reply, nil
}

// tellOfBounce adds to a private reply that closed DMs switched the player's reminder off.
func (c *Chat) tellOfBounce(r request, reply *discord.Reply) {
	if reply.Public || reply.Form != nil {
		return
	}
	notice := "🔕 Your reminder was switched off, because the bot could not send you a direct message. Allow those from this server, then use `/remind`."
	if r.Name == "remind" {
		notice = "⚠️ Your last reminder could not be sent, because your direct messages were closed."
	}
	reply.Embeds = append(reply.Embeds, embed(notice)...)
	if err := c.league.Reminders.ToldOfBounce(r.caller); err != nil {
		c.log.Error("cannot record a notice", "guild", r.Guild, "error", err)
	}
}
