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
	verbPage        view.Verb = "page"   // Its id holds: owner, span, number, page.
	verbForget      view.Verb = "forget" // Its id holds: owner, when it was offered, whether it reaches everywhere.
	verbUnremind    view.Verb = "unremind"
	verbSendData    view.Verb = "senddata"
	verbSignOut     view.Verb = "signout"
	verbExport      view.Verb = "export-own"
	verbAskToForget view.Verb = "delete-own"
	verbLeft        view.Verb = "left"
)

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	rt.Commands(
		chat.Command{Name: "stats", Anywhere: true, Handle: stats, Options: []discord.Option{{Name: "player", Type: discord.UserOption}}},
		chat.Command{Name: "versus", Handle: versus, Public: true, Options: []discord.Option{{Name: "player", Type: discord.UserOption, Required: true}}},
		chat.Command{Name: "leaderboard", Anywhere: true, Handle: leaderboard, Public: true, Options: []discord.Option{
			{Name: "period", Choices: periodChoices()}, {Name: "ago", Type: discord.IntegerOption, Max: mostAgo}}},
		chat.Command{Name: "remind", Handle: remind, Options: []discord.Option{{Name: "hours", Type: discord.IntegerOption, Max: reminder.MaxHours}}},
		chat.Command{Name: "mydata", Anywhere: true, Subcommands: []chat.Command{{Name: "export", Handle: exportOwn, WithoutBot: true}, {Name: "delete", Handle: askToForget, WithoutBot: true}}},
	)
	rt.Control(verbPage, turnPage)
	rt.ControlAnywhere(verbSignOut, signOut)
	rt.ControlAnywhere(verbSendData, exportOwn)
	rt.Control(view.RemindMe, remind)
	rt.Control(verbUnremind, chat.InPlace(unremind))
	rt.DirectControl(view.StopReminders, stopReminders)
	rt.ControlAnywhere(verbForget, chat.InPlace(forget))
	rt.ControlAnywhere(view.MyData, myData)
	rt.ControlAnywhere(verbExport, exportOwn)
	rt.ControlAnywhere(verbAskToForget, askToForget)
	rt.ControlAnywhere(view.LeaveTable, askToLeave)
	rt.ControlAnywhere(verbLeft, chat.InPlace(leave))
}
