package chat

import (
	"encoding/json"

	"clonedrive/bot/internal/discord"
)

func (c *Chat) exportOwn(r request) (discord.Reply, error) {
	dossier, err := c.league.Dossier(r.caller)
	if err != nil {
		return discord.Reply{}, err
	}
	data, err := json.MarshalIndent(dossier, "", "  ")
	if err != nil {
		return discord.Reply{}, err
	}
	if string(data) == "{}" {
		return say("The bot holds nothing about you in this server."), nil
	}
	return attaching(say("This is everything that the bot holds about you in this server. `/mydata delete` removes it."),
		discord.File{Name: "mydata.json", Alt: "Your data, as JSON", Data: append(data, '\n')})
}

func (c *Chat) askToForget(r request) (discord.Reply, error) {
	return confirming(verbForget.button("Delete my data", discord.Danger, number(r.caller.Player)),
		"**Delete everything about you in this server?** Your results, points, streak, reminder, proposals and votes go for good.",
		"If you have played today, today cannot score again. Messages already posted stay. `/mydata export` gives you a copy first."), nil
}

func (c *Chat) forget(r request) (discord.Reply, error) {
	if r.number(0) != uint64(r.caller.Player) {
		return discord.Reply{}, errStale
	}
	unscored, err := c.league.Forget(r.caller)
	if err != nil {
		return discord.Reply{}, err
	}
	return say("✅ Your data in this server is deleted.",
		when(unscored, "Today is unscored for you. To know that, the bot keeps a keyed hash of your id until the day closes.")), nil
}
