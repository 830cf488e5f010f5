package chat

import (
	"math"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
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

func group(name, description string, subcommands ...command) command {
	return command{Command: discord.Command{Name: name, Description: description}, subcommands: subcommands}
}

func between(least, most int, name, description string) discord.Option {
	return discord.Option{Type: discord.IntegerOption, Name: name, Description: description, Min: least, Max: most}
}

func commands() []command {
	return []command{
		slash("puzzle", "Play today's drive, or an earlier day's as practice", (*Chat).puzzle,
			between(1, math.MaxInt32, "number", "An earlier day's number")),
		slash("solve", "Send your moves for today's drive; only you see the result", (*Chat).solve,
			discord.Option{Name: "moves", Description: "B blocks, E builds, at floor:position. Like B 1:8 E 3:2", Required: true, Max: engine.MaxMovesLength},
			option(discord.BooleanOption, "preview", "Open the moves on the board, and submit nothing")),
		slash("stats", "See a player's points, streak and last weeks", (*Chat).stats,
			option(discord.UserOption, "player", "Whose record; yours if left out")),
		public(slash("versus", "Show the channel how you compare with a friend", (*Chat).versus,
			discord.Option{Type: discord.UserOption, Name: "player", Description: "Your rival", Required: true})),
		public(slash("leaderboard", "Show the standings to the channel", (*Chat).leaderboard,
			discord.Option{Name: "period", Description: "Which standings; today if left out", Choices: periodChoices()})),
		slash("practice", "Play a fresh drive that changes no points or streaks", (*Chat).practice,
			between(puzzles.MinLevel, puzzles.MaxLevel, "level", "From 1, the easiest, to 7; 2 if left out")),
		slash("help", "The story, the rules and the tutorial", (*Chat).help),
		slash("remind", "Get a direct message before a day closes, unless you have won it", (*Chat).remind,
			between(0, league.MaxRemindHours, "hours", "How long before the close; 0 turns it off")),
		group("mydata", "What the bot holds about you in this server",
			slash("export", "Get everything that the bot holds about you here", (*Chat).exportOwn),
			slash("delete", "Remove everything that the bot holds about you here", (*Chat).askToForget)),
		group("sandbox", "Puzzles made by players",
			slash("propose", "Propose a puzzle for others to test", (*Chat).propose,
				option(discord.AttachmentOption, "file", "A set file with one puzzle; leave it out to type the map")),
			slash("list", "See the open proposals, the best voted first", (*Chat).listProposals)),
		{Command: discord.Command{Name: "drive-admin", Description: "Run the game in this server", Admin: true}, subcommands: adminCommands()},
	}
}

func adminCommands() []command {
	return []command{
		suggesting((*Chat).suggestZones, slash("setup", "Choose where and when the daily puzzle is posted", (*Chat).setup,
			discord.Option{Type: discord.ChannelOption, Name: "channel", Description: "Where to post", Required: true},
			option(discord.TextOption, "time", "When each day starts, like 09:00 or 6:30pm; 09:00 at first"),
			discord.Option{Name: "timezone", Description: "Type a city, like Paris; UTC at first", Autocomplete: true},
			option(discord.RoleOption, "role", "A role for the daily post to ping; @everyone for no ping"),
			option(discord.ChannelOption, "sandbox", "Where players propose puzzles; off until you name one"),
			option(discord.BooleanOption, "close_sandbox", "Take no new proposals"))),
		slash("load", "Queue a set of puzzles", (*Chat).load,
			option(discord.AttachmentOption, "file", "The set; leave it out to get a template"),
			option(discord.BooleanOption, "next", "Put the set first in line")),
		slash("status", "See the settings, the queue and anything that needs fixing", (*Chat).status),
		slash("sets", "See what is queued, and when it runs out", (*Chat).sets),
		slash("preview", "Look at the next puzzle, at the price of that day's crown", (*Chat).askToPeek),
		suggesting((*Chat).suggestQueued, slash("remove", "Take a set or a puzzle out of the queue", (*Chat).remove,
			discord.Option{Name: "set", Description: "A queued set, or one of its puzzles", Required: true, Autocomplete: true, Max: discord.MaxChoiceText})),
		slash("export", "Get the puzzles as set files, and the results as CSV", (*Chat).exportGame),
		slash("skip", "Close today as a rest day, and open the next at once", (*Chat).skip),
		slash("pause", "Close today as a rest day, and post nothing until you resume", (*Chat).pause),
		slash("resume", "End a pause, and open the next day", (*Chat).resume),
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
