package admin

import (
	"cmp"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func sets(r chat.Request) (discord.Reply, error) {
	queue, err := r.League.Queue.List(r.Caller.Guild)
	return lineup(r.Words, queue), err
}

func lineup(l *words.Language, queue league.Lineup) discord.Reply {
	const most = 15
	var text []string
	day := int(queue.Next)
	for _, set := range queue.Sets[:min(len(queue.Sets), most)] {

		text = append(text, view.Dotted(view.Bold(discord.Escape(setName(l, set))), l.Say("count.puzzle", "Count", len(set)), dayRange(l, day, len(set))))
		day += len(set)
	}
	if rest := len(queue.Sets) - most; rest > 0 {
		text = append(text, l.Say("queue.more", "Count", rest))
	}
	return view.Private(append(text, queueStatus(l, queue.Len),
		view.When(queue.Len > 0 && !queue.RunsOut.IsZero(), l.Say("queue.runs_out", "When", view.Moment(queue.RunsOut))))...)
}

func dayRange(l *words.Language, first, days int) string {
	if days == 1 {
		return l.Say("queue.day", "Day", first)
	}
	return l.Say("queue.days", "From", first, "To", first+days-1)
}

func setName(l *words.Language, set []storage.Queued) string {
	p := set[0].Puzzle
	if p.Proposal != 0 {
		return l.Say("queue.proposal", "Number", p.Proposal)
	}
	return cmp.Or(p.Set, l.Say("queue.unnamed"))
}
