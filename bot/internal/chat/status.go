package chat

import (
	"cmp"
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

func (c *Chat) status(r request) (discord.Reply, error) {
	s, err := c.league.Servers.Status(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Server.Channel == 0 {
		return say("The game has not started. `/drive-admin setup` picks a channel and opens day 1.", queueStatus(s.Queue)), nil
	}
	problem := c.checkChannel(r, s.Server.Channel)
	// Any other fault is over only when a post gets through.
	found := problem == nil && s.Server.Fault == storage.ChannelDeleted
	if fault := FaultOf(problem); found || fault != "" && fault != s.Server.Fault {
		s.Server.Fault = fault
		if err := c.league.Servers.SetFault(r.caller.Guild, s.Server.Channel, fault); err != nil {
			return discord.Reply{}, err
		}
	}
	health := cmp.Or(lines(c.channelWarning(r, s.Server, problem), c.pingWarning(r, s.Server), c.sandboxWarning(r, s.Server)),
		"✅ The bot has every permission that it needs.")
	return say(health, schedule(s.Server), dayStatus(s), queueStatus(s.Queue), changes(s.Changes)), nil
}

func (c *Chat) channelWarning(r request, s storage.Server, problem error) string {
	if problem != nil {
		return "⚠️ " + c.channelProblem(r, s.Channel, problem)
	}
	return when(s.Fault != "", "⚠️ Discord refused the bot's last post, though its permissions now look right. It tries again within 5 minutes. "+
		"If this stays, see whether AutoMod blocks the bot or it is timed out.")
}

func (c *Chat) pingWarning(r request, s storage.Server) string {
	if s.Role == 0 {
		return ""
	}
	can, err := c.discord.CanPing(r.ctx, r.Guild, discord.ChannelID(s.Channel), discord.RoleID(s.Role))
	return when(!can && err == nil, "⚠️ The bot cannot ping "+roleMention(s.Role)+
		". In the role's settings allow anyone to @mention it, or give the bot **Mention @everyone, @here, and All Roles** in the channel.")
}

func (c *Chat) sandboxWarning(r request, s storage.Server) string {
	if s.Sandbox != 0 {
		if err := c.checkSandbox(r, s.Sandbox); err != nil {
			return "⚠️ Sandbox: " + c.channelProblem(r, s.Sandbox, err)
		}
	}
	return ""
}

func changes(list []storage.Change) string {
	var text []string
	for _, change := range list {
		who := "someone"
		if change.By != 0 {
			who = fmt.Sprintf("<@%d>", change.By)
		}
		text = append(text, fmt.Sprintf("-# %s %s %s", discord.Timestamp(change.At, 'R'), who, discord.Escape(change.What)))
	}
	return when(len(text) > 0, lines(bold("Latest changes"), lines(text...)))
}

func schedule(s storage.Server) string {
	return fmt.Sprintf("A drive is posted in %s every day at **%02d:%02d** (%s)%s.%s", channelLink(s.Channel),
		s.PostTime/60, s.PostTime%60, discord.Escape(s.Zone), when(s.Role != 0, ", with a ping for "+roleMention(s.Role)),
		when(s.Sandbox != 0, " The sandbox is "+channelLink(s.Sandbox)+"."))
}

func dayStatus(s league.Status) string {
	day := s.Today
	if s.Server.Paused {
		return "⏸️ The game is paused, and no streak is lost meanwhile. `/drive-admin resume` opens the next day."
	}
	if day.Closed {
		return fmt.Sprintf("Day %d has closed. The next opens once the bot can post, and no streak is lost meanwhile.", day.Number)
	}
	post := "Its post is on its way."
	if s.Server.Fault != "" {
		post = "Its post is held up."
	}
	if day.Message != 0 {
		post = "It was posted in " + channelLink(day.Channel) + "."
	}
	return fmt.Sprintf("Day %d is open until %s, with %s so far. %s", day.Number, moment(day.Closes), count(s.Winners, "winner"), post)
}

// lowQueue is when an admin is warned that the queue is about to run out.
const lowQueue = 3

func queueStatus(queued int) string {
	const otherwise = "generated drives"
	switch {
	case queued == 0:
		return "The queue is empty, so days use " + otherwise + ". `/drive-admin load` queues your own."
	case queued <= lowQueue:
		return fmt.Sprintf("⚠️ The queue runs out after %s; then come %s.", count(queued, "more day"), otherwise)
	}
	return fmt.Sprintf("The queue holds %s; then come %s.", count(queued, "puzzle"), otherwise)
}
