package chat

import (
	"cmp"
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
	s, err := c.league.Scores.Stats(r.subject())
	if err != nil {
		return discord.Reply{}, err
	}
	p := s.Player
	if p.Wins == 0 {
		return say(bold(playerName(p.Name)) + " has not won a day yet, so the streak is 0. `/puzzle` shows today's drive."), nil
	}
	reply := say(
		"### "+playerName(p.Name),
		dotted(fmt.Sprintf("🔥 Streak **%d**", p.Streak), fmt.Sprint("best ", p.BestStreak), "🧊 "+count(p.Freezes, "freeze")),
		dotted(bold(count(p.Points, "point")), fmt.Sprintf("average %.3g", float64(p.Points)/float64(p.Wins)), fmt.Sprintf("rank %d of %d", s.Rank, s.Players)),
		dotted(count(p.Wins, "day")+" won", count(p.Aces, "first-try par"), "👑 "+count(p.Crowns, "crown")),
		when(s.Today.Won(), "Today: "+count(s.Today.Points, "point")),
	)
	// If the bot is too busy to draw, the numbers stand alone.
	c.workshop.run(r, func() { reply.Files = []discord.File{recordPicture(s)} })
	return reply, nil
}

func (c *Chat) versus(r request) (discord.Reply, error) {
	rival := r.subject()
	if rival.Player == r.caller.Player {
		return say("Pick someone else to compare with. `/stats` shows your own record."), nil
	}
	duel, err := c.league.Scores.Versus(r.caller, rival.Player)
	if err != nil {
		return discord.Reply{}, err
	}
	pair := []league.Row{
		{Standing: storage.Standing{Player: r.caller.Player}, Name: r.caller.Name},
		{Standing: storage.Standing{Player: rival.Player}, Name: rival.Name},
	}
	names := rosterOf(pair)
	own, other := names.name(pair[0]), names.name(pair[1])
	text := []string{fmt.Sprintf("### %s versus %s", own, other)}
	if len(duel.Last) == 0 {
		text = append(text, "They have not both won on the same day yet.")
	} else {
		losses := fmt.Sprint(duel.Losses, " loss", when(duel.Losses != 1, "es"))
		text = append(text, own+": "+bold(dotted(count(duel.Wins, "win"), losses, count(duel.Ties, "tie"))), duelTable(duel),
			fmt.Sprintf("-# Points on the last days that both won: %s on the left, %s on the right.", own, other))
	}
	reply := say(text...)
	reply.Public = true
	return reply, nil
}

func duelTable(duel league.Duel) string {
	var table []string
	for _, day := range duel.Last {
		sign := "<=>"[1+cmp.Compare(day[0].Points, day[1].Points)]
		table = append(table, fmt.Sprintf("day %-4d %3d %c %3d", day[0].Day, day[0].Points, sign, day[1].Points))
	}
	return discord.Fence(lines(table...))
}
