package chat

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/engine"
)

// A command is a slash command with its code. Names and options are a promise to users.
type command struct {
	discord.Command
	route
	subcommands []command
}

func slash(name, description string, handle handler, options ...discord.Option) command {
	return command{Command: discord.Command{Name: name, Description: description, Options: options}, route: route{handle: handle}}
}

func option(kind discord.OptionType, name, description string) discord.Option {
	return discord.Option{Type: kind, Name: name, Description: description}
}

func public(c command) command {
	c.Public = true
	return c
}

func suggesting(suggest func(*Chat, request) []discord.Choice, c command) command {
	c.suggest = suggest
	return c
}

func commands() []command {
	return []command{
		slash("puzzle", "See today's drive", (*Chat).puzzle),
		slash("solve", "Send your moves for today's drive; only you see the result", (*Chat).solve,
			discord.Option{Name: "moves", Description: "B blocks, E builds, at floor:position. Like B 1:8 E 3:2", Required: true, Max: engine.MaxMovesLength}),
		slash("stats", "See a player's points and streak", (*Chat).stats,
			option(discord.UserOption, "player", "Whose record; yours if left out")),
		public(slash("leaderboard", "Show the standings to the channel", (*Chat).leaderboard,
			discord.Option{Name: "period", Description: "Which standings; today if left out", Choices: periodChoices()})),
		slash("help", "The story, the rules and the commands", (*Chat).help),
		{Command: discord.Command{Name: "drive-admin", Description: "Run the game in this server", Admin: true}, subcommands: adminCommands()},
	}
}

func adminCommands() []command {
	return []command{
		suggesting((*Chat).suggestZones, slash("setup", "Choose where and when the daily puzzle is posted", (*Chat).setup,
			discord.Option{Type: discord.ChannelOption, Name: "channel", Description: "Where to post", Required: true},
			option(discord.TextOption, "time", "When each day starts, like 09:00 or 6:30pm; 09:00 at first"),
			discord.Option{Name: "timezone", Description: "Type a city, like Paris; UTC at first", Autocomplete: true},
			option(discord.RoleOption, "role", "A role for the daily post to ping; @everyone for no ping"))),
		slash("load", "Queue a set of puzzles", (*Chat).load,
			option(discord.AttachmentOption, "file", "The set; leave it out to get a template"),
			option(discord.BooleanOption, "next", "Put the set first in line")),
		slash("status", "See the settings, the queue and anything that needs fixing", (*Chat).status),
	}
}

// Commands lists the slash commands to register.
func Commands() []discord.Command {
	var list []discord.Command
	for _, c := range commands() {
		for _, sub := range c.subcommands {
			c.Subcommands = append(c.Subcommands, sub.Command)
		}
		list = append(list, c.Command)
	}
	return list
}

func routes() map[string]route {
	table := map[string]route{}
	for _, c := range commands() {
		if c.handle != nil {
			table[c.Name] = c.route
		}
		for _, sub := range c.subcommands {
			sub.admin = c.Admin
			table[c.Name+" "+sub.Name] = sub.route
		}
	}
	return table
}
