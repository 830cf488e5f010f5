// Package contest is the feature of play on drives that nobody has seen: the rated ladder, and duels.
package contest

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
)

// The verbs that only this feature writes, with their fields.
const (
	verbGaveUp     view.Verb = "gaveup"     // Its field is the source.
	verbChallenges view.Verb = "challenges" // Its field is 1 to turn challenges off.
)

// An Opener shows the caller a fresh board, with notes under its map.
type Opener func(r chat.Request, source session.Source, notes ...string) (discord.Reply, error)

// Register adds the feature to a router.
func (open Opener) Register(rt *chat.Router) {
	var f challengeLimit
	rt.Commands(
		chat.Command{Name: "ladder", Handle: open.ladder},
		chat.Command{Name: "duel", Handle: f.duel, Options: []discord.Option{
			{Name: "player", Type: discord.UserOption},
			{Name: "level", Type: discord.IntegerOption, Min: puzzles.MinLevel, Max: puzzles.MaxLevel}}},
	)
	rt.Control(view.Climb, chat.InPlace(open.ladder))
	rt.Control(view.GiveUp, askToGiveUp)
	rt.Control(verbGaveUp, chat.InPlace(chat.OnSource(giveUp)))
	rt.Control(view.BeginDuel, open.begin)
	rt.Control(view.DeclineDuel, decline)
	rt.Control(view.Rematch, f.rematch)
	rt.Control(verbChallenges, chat.InPlace(func(r chat.Request) (discord.Reply, error) { return challenges(r, new(r.Fields.Number(0) == 1)) }))
}

func (open Opener) ladder(r chat.Request) (discord.Reply, error) {
	r.Yield()
	drive, err := r.Session.Ladder(r.Ctx, r.Caller)
	if err != nil {
		return discord.Reply{}, err
	}
	l, expired := r.Words, ""
	if last := drive.Expired; last != nil && last.Won {
		expired = l.Say("ladder.left_won", "Change", view.Signed(last.Change))
	} else if last != nil {
		expired = l.Say("ladder.left", "Change", view.Signed(last.Change))
	}
	return open(r, drive.Source, expired, l.Say("ladder.terms", "Rating", view.Rating(drive.Rating, drive.Provisional), "When", discord.Timestamp(drive.Due, 'R')))
}

func askToGiveUp(r chat.Request) (discord.Reply, error) {
	l := r.Words
	return view.Confirm(l, l.Say("contest.ask"), verbGaveUp.Button(l.Say("contest.give_up"), discord.Danger, r.Fields.Text(0))), nil
}

func giveUp(r chat.Request, source session.Source) (discord.Reply, error) {
	finish, err := r.Session.GiveUp(r.Caller, source)
	if err != nil {
		return discord.Reply{}, err
	}
	text, buttons := view.Finish(r.Words, finish, r.Caller.Player)
	return view.With(view.Private(view.When(finish.Rated != nil, r.Words.Say("ladder.gave_up")), text), buttons...), nil
}
