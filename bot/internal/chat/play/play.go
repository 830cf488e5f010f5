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
	verbNext  view.Verb = "next"  // Its field is the source.
	verbDeal  view.Verb = "deal"  // Its field is the level.
	verbTyped view.Verb = "typed" // Its fields are those of a board's controls.
)

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	rt.Commands(
		chat.Command{Name: "puzzle", Handle: puzzle, Suggest: chat.SuggestDays, Options: []discord.Option{
			{Name: "number", Type: discord.IntegerOption, Min: 1, Max: math.MaxInt32, Autocomplete: true}}},
		chat.Command{Name: "solve", Handle: solve, Options: []discord.Option{
			{Name: "moves", Required: true, Max: engine.MaxMovesLength},
			{Name: "preview", Type: discord.BooleanOption}}},
		chat.Command{Name: "practice", Handle: practice, Options: []discord.Option{
			{Name: "level", Type: discord.IntegerOption, Min: puzzles.MinLevel, Max: puzzles.MaxLevel}}},
		chat.Command{Name: "help", Handle: help},
	)
	rt.Control(view.Play, chat.OnSource(open))
	rt.Control(view.NewLink, chat.OnSource(newLink))
	rt.Control(view.Today, puzzle)
	rt.Control(verbNext, chat.InPlace(chat.OnSource(open)))
	rt.Control(verbDeal, chat.InPlace(dealAnother))
	rt.Control(view.Describe, onDrive(describe))
	rt.Control(view.Review, onDrive(reviewOwn))
	rt.Control(view.Crowd, onDrive(crowd))
	rt.Control(view.Nudge, onDrive(nudge))
	rt.Control(view.Lounge, chat.OnSource(new(lounges).enter))
	rt.Control(view.HowToPlay, help)
	rt.Control(view.Share, chat.Speaking(chat.OnSource(share)))

	rt.Control(view.Carry, deciding(carryOn))
	rt.Control(view.Turn, deciding(acting(engine.Block)))
	rt.Control(view.TurnAt, deciding(acting(engine.Block)))
	rt.Control(view.Build, deciding(acting(engine.Elevator)))
	rt.Control(view.BuildAt, deciding(acting(engine.Elevator)))
	rt.Control(view.Undo, deciding(undo))
	rt.Control(view.Reset, deciding(reset))
	var mistyped typos
	rt.Control(view.Type, onBoard(mistyped.openForm))
	rt.Control(verbTyped, chat.InPlace(onBoard(mistyped.read)))
	rt.Control(view.Hint, chat.InPlace(onBoard(hint)))
	rt.Control(view.BuyHint, chat.InPlace(onBoard(buyHint)))
	rt.Control(view.Return, chat.InPlace(onBoard(asItIs)))
	rt.Control(view.Submit, chat.InPlace(onBoard(submitBoard)))
	rt.Control(view.SubmitUnsent, chat.InPlace(onBoard(submitUnsent)))
	rt.Control(view.Watch, onBoard(films{pool.NewShared[filmKey, discord.File](keptFilms)}.watch))
	rt.Control(view.ReviewBoard, onBoard(reviewBoard))
	rt.Control(view.AsText, preferring(true))
	rt.Control(view.AsPicture, preferring(false))
}
