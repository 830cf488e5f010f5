// Package admin is the feature of running the game in a server: its settings, its queue and its days.
package admin

import (
	"math"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// The verbs that only this feature writes, with their fields.
const (
	verbPeek    view.Verb = "peek"   // Its id holds: day.
	verbPeekAt  view.Verb = "peekat" // Its id holds: fingerprint.
	verbExport  view.Verb = "export"
	verbReplace view.Verb = "replace"  // Its fields are the offer, the set and the seal.
	verbAddSet  view.Verb = "addset"   // Its fields are the offer, 0 and the seal.
	verbPickSet view.Verb = "pickset"  // Its id holds: offer.
	verbSkip    view.Verb = "skipday"  // Its id holds: day.
	verbPause   view.Verb = "pauseday" // Its id holds: day.
	verbPutBack view.Verb = "putback"  // Its id holds: days.
	verbRepost  view.Verb = "repost"   // Its id holds: the message that was deleted.
	verbForget  view.Verb = "erase"    // Its id holds: player, when it was offered.
	verbLog     view.Verb = "log"      // Its id holds: page.

	verbFetchDraft view.Verb = "fetchset"
	verbQueueDraft view.Verb = "queueset" // Its fields are the draft's seal and, to put it first, "next".
)

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	player, undo := discord.Option{Name: "player", Type: discord.UserOption, Required: true}, discord.Option{Name: "undo", Type: discord.BooleanOption}
	day := func(name string) discord.Option {
		return discord.Option{Name: name, Type: discord.IntegerOption, Required: true, Min: 1, Max: math.MaxInt32, Autocomplete: true}
	}
	rt.Commands(chat.Command{Name: "drive-admin", Admin: true, Subcommands: []chat.Command{
		{Name: "setup", Handle: setup, Suggest: suggestSettings, Options: []discord.Option{
			{Name: "channel", Type: discord.ChannelOption, Required: true},
			{Name: "time"},
			{Name: "timezone", Autocomplete: true},
			{Name: "role", Type: discord.RoleOption},
			{Name: "sandbox", Type: discord.ChannelOption},
			{Name: "close_sandbox", Type: discord.BooleanOption},
			{Name: "style", Choices: []discord.Choice{{Value: string(storage.Varied)}, {Value: string(storage.Classic)}}},
			{Name: "champion", Type: discord.RoleOption},
			{Name: "thread", Type: discord.BooleanOption},
			{Name: "language", Autocomplete: true, Max: discord.MaxChoiceText}}},
		{Name: "load", Handle: load, Options: []discord.Option{
			{Name: "file", Type: discord.AttachmentOption},
			{Name: "next", Type: discord.BooleanOption}}},
		{Name: "status", Handle: status},
		{Name: "sets", Handle: sets},
		{Name: "preview", Handle: askToPeek, Suggest: suggestPuzzles, Options: []discord.Option{
			{Name: "puzzle", Autocomplete: true, Max: discord.MaxChoiceText}}},
		{Name: "remove", Handle: remove, Suggest: suggestQueued, Options: []discord.Option{
			{Name: "set", Required: true, Autocomplete: true, Max: discord.MaxChoiceText}}},
		{Name: "export", Handle: export},
		{Name: "skip", Handle: skip},
		{Name: "pause", Handle: pause},
		{Name: "resume", Handle: resume},
		{Name: "void", Handle: void, Suggest: chat.SuggestDays, Options: []discord.Option{day("day"), undo}},
		{Name: "unrank", Handle: unrank, Options: []discord.Option{player, undo}},
		{Name: "excuse", Handle: excuse, Suggest: chat.SuggestDays, Options: []discord.Option{player, day("from"), day("to"), undo}},
		{Name: "forget", Handle: askToForget, Options: []discord.Option{{Name: "player", Type: discord.UserOption}, {Name: "user_id", Max: discord.MaxChoiceText}}},
		{Name: "log", Handle: showLog},
	}})
	rt.Control(verbPeek, chat.AdminOnly(chat.InPlace(peek)))
	rt.Control(verbPeekAt, chat.AdminOnly(chat.InPlace(peekAt)))
	rt.Control(verbExport, chat.AdminOnly(chat.InPlace(export)))
	rt.Control(verbReplace, chat.AdminOnly(chat.InPlace(accept)))
	rt.Control(verbAddSet, chat.AdminOnly(chat.InPlace(accept)))
	rt.Control(verbPickSet, chat.AdminOnly(chat.InPlace(pickSet)))
	rt.Control(verbSkip, chat.AdminOnly(chat.InPlace(skip)))
	rt.Control(verbPause, chat.AdminOnly(chat.InPlace(pause)))
	rt.Control(verbPutBack, chat.AdminOnly(chat.InPlace(putBack)))
	rt.Control(verbRepost, chat.AdminOnly(chat.InPlace(repost)))
	rt.Control(verbForget, chat.AdminOnly(chat.InPlace(forget)))
	rt.Control(verbFetchDraft, chat.AdminOnly(askToQueue))
	rt.Control(verbQueueDraft, chat.AdminOnly(chat.InPlace(queueDraft)))
	rt.Control(verbLog, chat.AdminOnly(chat.InPlace(showLog)))
}
