// Package contest is the feature of play on drives that nobody has seen: the rated ladder, and duels.
package contest

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
)

// The verbs that only this feature writes, with their fields.
const (
	verbGaveUp     view.Verb = "gaveup"     // source
	verbChallenges view.Verb = "challenges" // 1 to turn them off
)

// An Opener shows the caller a fresh board, with notes under its map.
type Opener func(r chat.Request, source league.Source, notes ...string) (discord.Reply, error)

// Register adds the feature to a router.
func (open Opener) Register(rt *chat.Router) {
	var f floodgate
	rt.Commands(
		chat.Command{Name: "ladder", Handle: open.ladder},
		chat.Command{Name: "duel", Handle: f.duel, Options: []discord.Option{
			{Name: "player", Type: discord.UserOption},
			{Name: "level", Type: discord.IntegerOption, Min: puzzles.MinLevel, Max: puzzles.MaxLevel}}},
	)
	rt.Control(view.Climb, chat.InPlace(open.ladder))
	rt.Control(view.GiveUp, askToGiveUp)
	rt.Control(verbGaveUp, chat.InPlace(giveUp))
	rt.Control(view.BeginDuel, open.begin)
	rt.Control(view.DeclineDuel, decline)
	rt.Control(view.Rematch, f.rematch)
	rt.Control(verbChallenges, chat.InPlace(func(r chat.Request) (discord.Reply, error) { return challenges(r, new(r.Fields.Number(0) == 1)) }))
}

func (open Opener) ladder(r chat.Request) (discord.Reply, error) {
	r.Yield()
	rung, err := r.League.Contests.Climb(r.Ctx, r.Caller)
	if err != nil {
		return discord.Reply{}, err
	}
	l, c, left := r.Words, rung.Climber, ""
	if rung.Left != nil && rung.Left.Won() {
		left = l.Say("ladder.left_won", "Change", view.Signed(rung.Left.Change))
	} else if rung.Left != nil {
		left = l.Say("ladder.left", "Change", view.Signed(rung.Left.Change))
	}
	return open(r, rung.Climb.Source(), left, l.Say("ladder.terms", "Rating", view.Rating(c.Rounded(), c.Provisional()), "When", discord.Timestamp(rung.Climb.Due, 'R')))
}

func askToGiveUp(r chat.Request) (discord.Reply, error) {
	l := r.Words
	return view.Confirm(l, l.Say("contest.ask"), verbGaveUp.Button(l.Say("contest.give_up"), discord.Danger, r.Fields.Text(0))), nil
}

func giveUp(r chat.Request) (discord.Reply, error) {
	source, ok := r.Fields.Source(0)
	if !ok {
		return discord.Reply{}, chat.ErrStale
	}
	finish, err := r.League.Contests.GiveUp(r.Caller, source)
	if err != nil {
		return discord.Reply{}, err
	}
	text, buttons := view.Finish(r.Words, finish, r.Caller.Player)
	return view.With(view.Private(view.When(finish.Rung != nil, r.Words.Say("ladder.gave_up")), text), buttons...), nil
}
