package contest

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A challengeLimit bounds a player's challenges in memory, where deleting their data does not reach.
type challengeLimit struct{ limits chat.Drafts[*rate.Limiter] }

func (f *challengeLimit) duel(r chat.Request) (discord.Reply, error) {
	rival, named := r.User("player")
	switch {
	case !named:
		return challenges(r, nil)
	case rival.Bot:
		return discord.Reply{}, league.Refuse("duel_bot")
	case rival.Outsider:
		return discord.Reply{}, league.Refuse("duel_outsider")
	}
	level, _ := r.Int("level")
	return f.challenge(r, storage.PlayerID(rival.ID), level)
}

func (f *challengeLimit) rematch(r chat.Request) (discord.Reply, error) {
	rival := r.Fields.Number(1)
	if rival == uint64(r.Caller.Player) {
		rival = r.Fields.Number(0)
	} else if !r.Owned() || rival == 0 {
		return discord.Reply{}, league.Refuse("not_in_duel")
	}
	if member, err := r.Discord.IsMember(r.Ctx, r.Guild, discord.UserID(rival)); err != nil {
		r.Log.Warn("cannot tell whether a rival is still a member", "guild", r.Guild, "error", err)
		return discord.Reply{}, league.Refuse("busy")
	} else if !member {
		return discord.Reply{}, league.Refuse("duel_outsider")
	}
	return f.challenge(r, storage.PlayerID(rival), r.Fields.Count(2))
}

func (f *challengeLimit) challenge(r chat.Request, rival storage.PlayerID, level int) (discord.Reply, error) {
	return chat.Speaking(func(r chat.Request) (discord.Reply, error) {
		if r.InThread { // There a mention would add the rival to the thread, unasked.
			return discord.Reply{}, league.Refuse("duel_in_thread")
		}
		if r.CheckEdit(discord.Message{}) != nil {
			return discord.Reply{}, league.Refuse("duel_unseen")
		}
		const perHour = 30
		limit := cmp.Or(f.limits.Get(r, ""), rate.NewLimiter(rate.Every(time.Hour/perHour), perHour))
		f.limits.Put(r, "", limit)
		if !limit.AllowN(r.Now(), 1) {
			return discord.Reply{}, league.Refuse("challenge_flood")
		}
		r.Yield()
		d, err := r.Session.Challenge(r.Ctx, r.Caller, rival, puzzles.Level(level), storage.ChannelID(r.Channel))
		card := discord.Reply{Message: view.DuelCard(r.ChannelWords(), d), Public: true}
		card.PingUser = discord.UserID(rival)
		card.Sent = func(id discord.MessageID) { noteCard(r, d.Order, id) }
		return card, err
	})(r)
}

// noteCard tells the league which message is a duel's card. If that fails, the next tap on the card tells it again.
func noteCard(r chat.Request, duel storage.Order, card discord.MessageID) {
	if err := r.Contests.SetCard(r.Caller.Guild, duel, storage.MessageID(card)); err != nil {
		r.Log.Warn("cannot record a duel's card", "guild", r.Guild, "error", err)
	}
}

// recoverCard records a card whose id was lost, as by a kill just after it was sent.
func recoverCard(r chat.Request, d session.Duel) {
	if !d.HasCard && !r.OnPrivateMessage {
		noteCard(r, d.Order, r.Message)
	}
}

// begin opens the board, or says how the duel stands to a player who is done with it.
func (open Opener) begin(r chat.Request) (discord.Reply, error) {
	d, err := r.Session.BeginDuel(r.Caller, storage.Order(r.Fields.Number(0)))
	if err != nil {
		return discord.Reply{}, err
	}
	recoverCard(r, d)
	if d.Result != nil && !r.OnPrivateMessage { // The card is out of date.
		return discord.Reply{Message: view.DuelCard(r.ChannelWords(), d), Public: true, Update: true}, nil
	}
	if side := d.SideOf(r.Caller.Player); d.Sides[side].Playing {
		return open(r, d.Source(), r.Words.Say("duel.terms", "Rival", view.Mention(d.Sides[1-side].Player)))
	}
	text, buttons := view.DuelForSide(r.Words, d, r.Caller.Player)
	return view.With(view.Private(text), buttons...), nil
}

func decline(r chat.Request) (discord.Reply, error) {
	d, err := r.Session.DeclineDuel(r.Caller, storage.Order(r.Fields.Number(0)))
	if err != nil {
		return discord.Reply{}, err
	}
	recoverCard(r, d)
	text, _ := view.DuelForSide(r.Words, d, r.Caller.Player)
	if d.SideOf(r.Caller.Player) == 0 {
		return view.Private(text), nil
	}
	return view.With(view.Private(text), challengesButton(r.Words, true)), nil
}

func challengesButton(l *words.Language, off bool) discord.Button {
	if off {
		return verbChallenges.Button(l.Say("duel.turn_off"), discord.Secondary, "1")
	}
	return verbChallenges.Button(l.Say("duel.turn_on"), discord.Secondary, "0")
}

// challenges lists the caller's open and latest duels, whose cards may have scrolled away.
func challenges(r chat.Request, off *bool) (discord.Reply, error) {
	const most = 3
	l := r.Words
	c, err := r.Session.Duels(r.Caller, off)
	text := []string{view.When(len(c.Open) == 0, l.Say("duel.none_open"))}
	var rows []discord.Row
	for i, d := range c.Open {
		side := d.SideOf(r.Caller.Player)
		text = append(text, l.Say("duel.listed", "Number", i+1, "Rival", view.Mention(d.Sides[1-side].Player), "When", discord.Timestamp(d.Due, 'R')))
		if i < most && !d.Sides[side].Done {
			rows = append(rows, view.DuelButtons(l, d, side, l.Say("duel.play_listed", "Number", i+1)))
		}
	}
	var results discord.Row
	for i, d := range c.Played[max(len(c.Played)-most, 0):] {
		number := len(c.Open) + i + 1
		text = append(text, l.Say("duel.listed_over", "Number", number, "Rival", view.Mention(d.Sides[1-d.SideOf(r.Caller.Player)].Player)))
		results.Buttons = append(results.Buttons, view.BeginDuel.Button(l.Say("duel.show_result", "Number", number), discord.Secondary, view.Number(d.Order)))
	}
	reply := view.Private(append(text, view.When(c.Off, l.Say("duel.are_off")))...)
	reply.Rows = slices.Concat(rows, []discord.Row{results, view.Row(challengesButton(l, !c.Off))})
	return reply, err
}
