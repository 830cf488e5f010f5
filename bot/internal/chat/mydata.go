package chat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

func (c *Chat) exportOwn(r request) (discord.Reply, error) {
	dossier, err := c.league.Privacy.Dossier(r.caller)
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
		discord.File{Name: "mydata.json", Alt: "Your data, as JSON", Data: append(readable(data), '\n')})
}

var idOrDate = regexp.MustCompile(`(?m)^( *"(id|player|by|author|channel|message|date)": )(\d+)`)

// readable rewrites indented records for a person: dates as dates, and ids as
// strings, since many JSON readers round such long numbers.
func readable(records []byte) []byte {
	return idOrDate.ReplaceAllFunc(records, func(field []byte) []byte {
		parts := idOrDate.FindSubmatch(field)
		value := string(parts[3])
		if days, err := strconv.Atoi(value); err == nil && string(parts[2]) == "date" {
			value = storage.Date(days).String()
		}
		return fmt.Appendf(nil, "%s%q", parts[1], value)
	})
}

func (c *Chat) askToForget(r request) (discord.Reply, error) {
	return confirming(verbForget.button("Delete my data", discord.Danger, number(r.caller.Player)),
		"**Delete everything about you in this server?** Your results, points, streak, reminder, proposals and votes go for good.",
		"If you have played today, today cannot score again. Messages already posted stay. `/mydata export` gives you a copy first."), nil
}

func (c *Chat) forget(r request) (discord.Reply, error) {
	if !r.owned() {
		return discord.Reply{}, errStale
	}
	unscored, err := c.league.Privacy.Forget(r.caller)
	if err != nil {
		return discord.Reply{}, err
	}
	return say("✅ Your data in this server is deleted.",
		when(unscored, "Today is unscored for you. To know that, the bot keeps a keyed hash of your id until the day closes.")), nil
}
