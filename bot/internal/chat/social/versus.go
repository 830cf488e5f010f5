package social

import (
	"cmp"
	"fmt"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func versus(r chat.Request) (discord.Reply, error) {
	rival := subject(r)
	if rival.Player == r.Caller.Player {
		return view.Private(r.Words.Say("versus.oneself")), nil
	}
	duel, err := r.League.Scores.Versus(r.Caller, rival.Player)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := comparison(r.Words, r.Caller, rival, duel)
	reply.Public = true
	return reply, nil
}

func comparison(l *words.Language, caller, rival league.Caller, duel league.Duel) discord.Reply {
	pair := []league.Row{
		{Standing: storage.Standing{Player: caller.Player}, Name: caller.Name},
		{Standing: storage.Standing{Player: rival.Player}, Name: rival.Name},
	}
	names := view.RosterOf(l, pair)
	own, other := names.Name(pair[0]), names.Name(pair[1])
	title := l.Say("versus.title", "Own", own, "Rival", other)
	if len(duel.Last) == 0 {
		return view.Private(title, l.Say("versus.no_days"))
	}
	var table []string
	for _, day := range duel.Last {
		sign := "<=>"[1+cmp.Compare(day[0].Points, day[1].Points)]
		table = append(table, fmt.Sprintf("%s %3d %c %3d", l.Say("versus.day", "Day", day[0].Day), day[0].Points, sign, day[1].Points))
	}
	return view.Private(title, l.Say("versus.tally", "Own", own, "Wins", duel.Wins, "Losses", duel.Losses, "Ties", duel.Ties),
		discord.Fence(view.Lines(table...)), l.Say("versus.legend", "Own", own, "Rival", other))
}
