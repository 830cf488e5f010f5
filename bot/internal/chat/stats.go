package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// subject returns the member that the player option names, or else the caller.
func (r request) subject() league.Caller {
	who := r.caller
	if member, ok := r.User("player"); ok {
		who.Player, who.Name = storage.PlayerID(member.ID), member.Name
	}
	return who
}

func (c *Chat) stats(r request) (discord.Reply, error) {
	s, err := c.league.Stats(r.subject())
	if err != nil {
		return discord.Reply{}, err
	}
	p := s.Player
	if p.Wins == 0 {
		return say(bold(discord.Escape(p.Name)) + " has not won a day yet, so the streak is 0. `/puzzle` shows today's drive."), nil
	}
	return say(
		"### "+discord.Escape(p.Name),
		dotted(fmt.Sprintf("🔥 Streak **%d**", p.Streak), fmt.Sprint("best ", p.BestStreak), "🧊 "+count(p.Freezes, "freeze")),
		dotted(bold(count(p.Points, "point")), fmt.Sprintf("%.1f a win", float64(p.Points)/float64(p.Wins)), fmt.Sprintf("rank %d of %d", s.Rank, s.Players)),
		dotted(count(p.Wins, "day")+" won", count(p.Aces, "first-try par"), "👑 "+count(p.Crowns, "crown")),
		when(s.Today.Won(), "Today: "+count(s.Today.Points, "point")),
	), nil
}
