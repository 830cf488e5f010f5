// Package play is the feature of playing a drive: boards, typed moves, hints, reviews, practice and help.
package play

import (
	"math"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

// The verbs that only this feature writes, with their fields.
const (
	verbNext    view.Verb = "next"    // Its field is the source.
	verbDeal    view.Verb = "deal"    // Its field is the level.
	verbAnother view.Verb = "another" // Its field is the level. Unlike verbDeal, it leaves the message in place.
	verbTyped   view.Verb = "typed"   // Its fields are those of a board's controls.
)

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	rt.Commands(
		chat.Command{Name: "puzzle", Anywhere: true, Handle: puzzle, Suggest: chat.SuggestDays, Options: []discord.Option{
			{Name: "number", Type: discord.IntegerOption, Min: 1, Max: math.MaxInt32, Autocomplete: true}}},
		chat.Command{Name: "solve", Anywhere: true, Handle: solve, Options: []discord.Option{
			{Name: "moves", Required: true, Max: engine.MaxMovesLength},
			{Name: "preview", Type: discord.BooleanOption}}},
		chat.Command{Name: "practice", Anywhere: true, Handle: practice, Options: []discord.Option{
			{Name: "level", Type: discord.IntegerOption, Min: puzzles.MinLevel, Max: puzzles.MaxLevel}}},
		chat.Command{Name: "help", Anywhere: true, Handle: help},
	)
	rt.ControlAnywhere(view.Play, chat.OnSource(open))
	rt.ControlAnywhere(view.NewLink, chat.OnSource(newLink))
	rt.ControlAnywhere(view.Today, puzzle)
	rt.ControlAnywhere(verbNext, chat.InPlace(chat.OnSource(open)))
	rt.ControlAnywhere(verbDeal, chat.InPlace(dealAnother))
	rt.ControlAnywhere(verbAnother, dealAnother)
	rt.ControlAnywhere(view.PickLesson, pickLesson)
	rt.ControlAnywhere(view.Describe, onDrive(describe))
	rt.ControlAnywhere(view.Review, onDrive(reviewOwn))
	rt.Control(view.Details, chat.OnSource(details))
	rt.Control(view.Crowd, onDrive(crowd))
	rt.ControlAnywhere(view.Nudge, onDrive(nudge))
	rt.Control(view.Lounge, chat.OnSource(new(lounges).enter))
	rt.ControlAnywhere(view.HowToPlay, help)
	rt.ControlAnywhere(view.Share, chat.Speaking(chat.OnSource(share)))

	for verb, decide := range deciders {
		rt.ControlAnywhere(verb, deciding(decide))
	}
	rt.ControlAnywhere(view.More, chat.InPlace(onBoard(more)))
	var mistyped typos
	rt.ControlAnywhere(view.Type, onBoard(mistyped.openForm))
	rt.ControlAnywhere(verbTyped, chat.InPlace(onBoard(mistyped.read)))
	rt.ControlAnywhere(view.Hint, chat.InPlace(onBoard(hint)))
	rt.ControlAnywhere(view.BuyHint, chat.InPlace(onBoard(buyHint)))
	rt.ControlAnywhere(view.Return, chat.InPlace(onBoard(asItIs)))
	rt.ControlAnywhere(view.Submit, chat.InPlace(onBoard(submitBoard)))
	rt.ControlAnywhere(view.SubmitUnsent, chat.InPlace(onBoard(submitUnsent)))
	rt.ControlAnywhere(view.Watch, onBoard(films{pool.NewShared[filmKey, discord.File](keptFilms)}.watch))
	rt.ControlAnywhere(view.ReviewBoard, onBoard(reviewBoard))
	rt.ControlAnywhere(view.AsText, preferring(true))
	rt.ControlAnywhere(view.AsPicture, preferring(false))
}
