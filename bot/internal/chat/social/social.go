// Package social is the feature of a player's record: comparing it with friends', keeping it up, and taking it away.
package social

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/view"
)

// The verbs that only this feature writes, with their fields.
const (
	verbPage     view.Verb = "page"   // Its id holds: owner, span, number, page.
	verbForget   view.Verb = "forget" // Its id holds: owner, when it was offered.
	verbUnremind view.Verb = "unremind"
	verbSendData view.Verb = "senddata"
	verbSignOut  view.Verb = "signout"
)

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	rt.Commands(
		chat.Command{Name: "stats", Handle: stats, Options: []discord.Option{{Name: "player", Type: discord.UserOption}}},
		chat.Command{Name: "versus", Handle: versus, Public: true, Options: []discord.Option{{Name: "player", Type: discord.UserOption, Required: true}}},
		chat.Command{Name: "leaderboard", Handle: leaderboard, Public: true, Options: []discord.Option{
			{Name: "period", Choices: periodChoices()}, {Name: "ago", Type: discord.IntegerOption, Max: mostAgo}}},
		chat.Command{Name: "remind", Handle: remind, Options: []discord.Option{{Name: "hours", Type: discord.IntegerOption, Max: reminder.MaxHours}}},
		chat.Command{Name: "mydata", Subcommands: []chat.Command{{Name: "export", Handle: exportOwn, WithoutBot: true}, {Name: "delete", Handle: askToForget, WithoutBot: true}}},
	)
	rt.Control(verbPage, turnPage)
	rt.Control(verbSignOut, signOut)
	rt.Control(verbSendData, exportOwn)
	rt.Control(verbUnremind, chat.InPlace(unremind))
	rt.DirectControl(view.StopReminders, stopReminders)
	rt.Control(verbForget, chat.InPlace(forget))
}
