package admin

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func sets(r chat.Request) (discord.Reply, error) {
	queue, err := r.League.Lineup(r.Caller.Guild)
	return lineup(r.Words, queue), err
}

func lineup(l *words.Language, queue league.Lineup) discord.Reply {
	const most = 15
	var text []string
	for _, set := range queue.Sets {
		set = undated(set)
		if len(set) > 0 {
			text = append(text, view.Dotted(view.Bold(discord.Escape(setName(l, set))), l.Say("count.puzzle", "Count", len(set)), when(l, queue, set)))
		}
	}
	if rest := len(text) - most; rest > 0 {
		text = append(text[:most], l.Say("queue.more", "Count", rest))
	}
	return view.Private(append(text, queueStatus(l, queue.Len, queue.Calendar),
		view.When(len(queue.Days) > 0 && !queue.RunsOut.IsZero(), l.Say("queue.runs_out", "When", view.Moment(queue.RunsOut))))...)
}

func undated(set []storage.Queued) []storage.Queued {
	return slices.DeleteFunc(slices.Clone(set), func(q storage.Queued) bool { return q.Date() != 0 })
}

// when gives the days of some queued puzzles or, if all have them, their dates.
func when(l *words.Language, queue league.Lineup, set []storage.Queued) string {
	if rest := undated(set); len(rest) > 0 {
		return dayRange(l, queue.Days[rest[0].Position], queue.Days[rest[len(rest)-1].Position])
	}
	return dateRange(l, set[0].Date(), set[len(set)-1].Date())
}

// lowQueue is when an admin is warned that the queue is about to run out.
const lowQueue = 3

// queueStatus says how long the queue lasts, and then which dates are taken.
func queueStatus(l *words.Language, queued int, calendar []league.Booking) string {
	const most = 8
	var text []string
	for _, b := range calendar {
		queued -= len(b.Dates)
		text = append(text, view.Dotted("📅 "+view.Bold(discord.Escape(b.Set)), view.When(b.Event, l.Say("queue.event")), l.Say("count.puzzle", "Count", len(b.Dates)),
			dateRange(l, b.Dates[0], b.Dates[len(b.Dates)-1]), view.When(b.Missed > 0, l.Say("queue.missed", "Count", b.Missed))))
	}
	if rest := len(text) - most; rest > 0 {
		text = append(text[:most], l.Say("queue.more", "Count", rest))
	}
	switch {
	case queued == 0 && len(text) > 0:
		return view.Lines(append(text, l.Say("queue.only_dates"))...)
	case queued == 0:
		return l.Say("queue.empty")
	case queued <= lowQueue:
		return view.Lines(append(text, l.Say("queue.low", "Count", queued))...)
	}
	return view.Lines(append(text, l.Say("queue.holds", "Puzzles", queued))...)
}

func dayRange(l *words.Language, first, last storage.DayNumber) string {
	if first == last {
		return l.Say("queue.day", "Day", first)
	}
	return l.Say("queue.days", "From", first, "To", last)
}

func dateRange(l *words.Language, first, last storage.Date) string {
	if first == last {
		return l.Say("queue.date", "Date", first.Time())
	}
	return l.Say("queue.dates", "From", first.Time(), "To", last.Time())
}

func setName(l *words.Language, set []storage.Queued) string {
	p := set[0].Puzzle
	if p.Proposal != 0 {
		return l.Say("queue.proposal", "Number", p.Proposal)
	}
	return cmp.Or(p.Set, l.Say("queue.unnamed"))
}
