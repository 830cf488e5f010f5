package chat

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
)

func (c *Chat) skip(r request) (discord.Reply, error) {
	return c.turnDay(r, c.league.Days.Skip, "✅ The day closed as a rest day: its wins count, and missing it breaks no streak.")
}

func (c *Chat) pause(r request) (discord.Reply, error) { return c.turnDay(r, c.league.Days.Pause, "") }

func (c *Chat) resume(r request) (discord.Reply, error) {
	return c.turnDay(r, c.league.Days.Resume, "▶️ The game is on again.")
}

func (c *Chat) turnDay(r request, change func(league.Caller) error, done string) (discord.Reply, error) {
	if err := change(r.caller); err != nil {
		return discord.Reply{}, err
	}
	s, err := c.league.Servers.Status(r.caller.Guild)
	return say(done, dayStatus(s)), err
}
