package admin

import (
	"cmp"
	"math"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func dayOption(r chat.Request, name string) storage.DayNumber {
	n, _ := r.Int(name)
	return storage.DayNumber(min(max(n, 1), math.MaxInt32))
}

// undoing picks the key for a correction or for its undoing.
func undoing(r chat.Request, done, undone string) (key string, undo bool) {
	if wanted, _ := r.Bool("undo"); wanted {
		return undone, true
	}
	return done, false
}

func void(r chat.Request) (discord.Reply, error) {
	r.Yield()
	l, day := r.Words, dayOption(r, "day")
	key, undo := undoing(r, "correct.voided", "correct.unvoided")
	v, err := r.League.Void(r.Ctx, r.Caller, day, undo)
	if err != nil {
		return discord.Reply{}, err
	}
	s, err := r.League.Status(r.Caller.Guild)
	reply := view.Private(l.Say(key, "Day", day),
		view.When(v.Points != 0, l.Say("correct.points", "Change", view.Signed(v.Points))),
		view.When(v.Streaks > 0, l.Say("correct.streaks", "Players", v.Streaks)),
		view.When(v.Freezes > 0, l.Say("correct.freezes", "Players", v.Freezes)),
		honours(l, v.Effects), view.When(v.Points == 0 && v.Streaks+v.Freezes == 0, l.Say("correct.no_figures")),
		view.When(v.Closed, dayStatus(l, s)), usedUp(l, v.Unplayed), view.When(!undo, l.Say("correct.how_to_undo")))
	return view.With(reply, putBackButtons(l, v.Unplayed)...), err
}

var errBot = league.Refuse("bot_player")

// ruledOn returns the player of a correction. A bot is none, though a ruling that it already has can be undone.
func ruledOn(r chat.Request) (discord.Member, error) {
	member, _ := r.User("player")
	if undo, _ := r.Bool("undo"); member.Bot && !undo {
		return member, errBot
	}
	return member, nil
}

func unrank(r chat.Request) (discord.Reply, error) {
	member, err := ruledOn(r)
	if err != nil {
		return discord.Reply{}, err
	}
	r.Yield()
	key, undo := undoing(r, "correct.unranked", "correct.ranked")
	e, err := r.League.Unrank(r.Ctx, r.Caller, storage.PlayerID(member.ID), undo)
	l := r.Words
	return view.Private(l.Say(key, "Name", view.PlayerName(l, member.Name), "Points", e.After.Points), honours(l, e), view.When(!undo, l.Say("correct.how_to_undo"))), err
}

func excuse(r chat.Request) (discord.Reply, error) {
	member, err := ruledOn(r)
	if err != nil {
		return discord.Reply{}, err
	}
	r.Yield()
	days := storage.Stretch{From: dayOption(r, "from"), To: dayOption(r, "to")}
	key, undo := undoing(r, "correct.excused", "correct.unexcused")
	e, err := r.League.Excuse(r.Ctx, r.Caller, storage.PlayerID(member.ID), days, undo)
	l, was, now := r.Words, e.Before, e.After
	change := l.Say("correct.record", "Streak", was.Streak, "NewStreak", now.Streak, "Best", was.BestStreak, "NewBest", now.BestStreak, "Freezes", was.Freezes, "NewFreezes", now.Freezes)
	if was == now {
		change = l.Say("correct.same_record", "Streak", now.Streak, "Freezes", now.Freezes)
	}
	return view.Private(l.Say(key, "Name", view.PlayerName(l, member.Name), "Days", dayRange(l, days.From, days.To)), change, view.When(!undo, l.Say("correct.how_to_undo"))), err
}

// honours says which crowns and titles changed hands.
func honours(l *words.Language, e league.Effects) string {
	const mostNames, mostTitles = 5, 4
	crowns := func(key string, rows []league.Row) string {
		n := 0
		for _, row := range rows {
			n += max(row.Score, -row.Score)
		}
		return view.When(n > 0, l.Say(key, "Crowns", n, "Names", view.RosterOf(l, rows).List(rows, mostNames)))
	}
	text := []string{crowns("correct.deposed", e.Deposed), crowns("correct.crowned", e.Crowned)}
	for _, t := range e.Titles[max(len(e.Titles)-mostTitles, 0):] {
		before := l.Say("correct.before", "Names", cmp.Or(view.RosterOf(l, t.Before.Rows).List(t.Before.Rows, mostNames), l.Say("correct.nobody")))
		if len(t.After.Rows) == 0 {
			text = append(text, l.Say("correct.vacant", "Title", view.Champions(l, t.Before, mostNames)))
		} else {
			text = append(text, view.Dotted(view.Champions(l, t.After, mostNames), before))
		}
	}
	if rest := len(e.Titles) - mostTitles; rest > 0 {
		text = append(text, l.Say("correct.more_titles", "Count", rest))
	}
	return view.Lines(text...)
}
