package social

import (
	"cmp"
	"fmt"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func versus(r chat.Request) (discord.Reply, error) {
	rival := subject(r)
	if rival.Player == r.Caller.Player {
		return view.Private(r.Words.Say("versus.oneself")), nil
	}
	days, err := r.League.Versus(r.Caller, rival.Player)
	if err != nil {
		return discord.Reply{}, err
	}
	tally, err := r.Contests.Rivalry(r.Caller, rival.Player)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := comparison(r.WordsFor(!days.Unranked), r.Caller, rival, days, tally)
	reply.Public = !days.Unranked
	return reply, nil
}

func comparison(l *words.Language, caller, rival league.Caller, days league.Comparison, tally storage.Rivalry) discord.Reply {
	pair := []league.Row{
		{Standing: storage.Standing{Player: caller.Player}, Name: caller.Name},
		{Standing: storage.Standing{Player: rival.Player}, Name: rival.Name},
	}
	names := view.RosterOf(l, pair)
	own, other := names.Name(pair[0]), names.Name(pair[1])
	title := l.Say("versus.title", "Own", own, "Rival", other)
	var duels string
	if tally.Wins+tally.Losses+tally.Ties > 0 {
		duels = l.Say("versus.duels", "Own", own, "Wins", tally.Wins, "Losses", tally.Losses, "Ties", tally.Ties)
	}
	if len(days.Last) == 0 {
		return view.Private(title, l.Say("versus.no_days"), duels)
	}
	var table []string
	widest := view.Columns(l.Say("versus.day", "Day", days.Last[0][0].Day))
	for _, day := range days.Last {
		sign := "<=>"[1+cmp.Compare(day[0].Points, day[1].Points)]
		table = append(table, fmt.Sprintf("%s %3d %c %3d", view.Padded(l.Say("versus.day", "Day", day[0].Day), max(widest, 8)), day[0].Points, sign, day[1].Points))
	}
	return view.Private(title, l.Say("versus.tally", "Own", own, "Wins", days.Wins, "Losses", days.Losses, "Ties", days.Ties),
		discord.Fence(view.Lines(table...)), l.Say("versus.legend", "Own", own, "Rival", other), duels)
}
