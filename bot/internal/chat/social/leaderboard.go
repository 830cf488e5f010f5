package social

import (
	"cmp"
	"fmt"
	"slices"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

type choice struct {
	name string
	span storage.Span
}

var periods = []choice{{"today", storage.OneDay}, {"week", storage.OneWeek}, {"month", storage.OneMonth},
	{"all", storage.AllTime}, {"streak", storage.Streaks}, {"sabotage", storage.SabotageWeek}, {"rating", storage.Ratings}, {"event", storage.OneEvent}}

const mostAgo = 100_000

func periodChoices() []discord.Choice {
	var choices []discord.Choice
	for _, p := range periods {
		choices = append(choices, discord.Choice{Value: p.name})
	}
	return choices
}

func leaderboard(r chat.Request) (discord.Reply, error) {
	name, _ := r.Text("period")
	ago, _ := r.Int("ago")
	span := periods[max(slices.IndexFunc(periods, func(p choice) bool { return p.name == name }), 0)].span
	if r.Caller.Outside() {
		return table(r, span, ago)
	}
	period, err := r.League.PeriodAgo(r.Caller.Guild, span, min(max(ago, 0), mostAgo))
	if err != nil {
		return discord.Reply{}, err
	}
	return standings(r, period, 0, true)
}

// turnPage changes the message for the member who asked for it. Anyone else gets a page of their own.
func turnPage(r chat.Request) (discord.Reply, error) {
	span := storage.Span(r.Fields.Count(1))
	if !slices.ContainsFunc(periods, func(p choice) bool { return int(p.span) == r.Fields.Count(1) }) {
		return discord.Reply{}, chat.ErrStale
	}
	reply, err := standings(r, storage.Period{Span: span, Number: uint32(r.Fields.Count(2))}, r.Fields.Count(3), r.Owned() && !r.OnPrivateMessage)
	reply.Update = true
	return reply, err
}

func standings(r chat.Request, period storage.Period, page int, public bool) (discord.Reply, error) {
	if period.Span == storage.Ratings {
		if err := r.Contests.AgeRatings(r.Caller.Guild); err != nil {
			return discord.Reply{}, err
		}
	}
	s, err := r.League.Standings(r.Caller, period, page)
	if err != nil {
		return discord.Reply{}, err
	}
	public = public && !s.Unranked // In public, an unranked player's absence would point at them.
	reply := standingsPage(r.WordsFor(public), r.Caller, s)
	reply.Public = public
	return reply, nil
}

func standingsPage(l *words.Language, caller league.Caller, s league.Standings) discord.Reply {
	reply := view.Private(append([]string{periodTitle(l, s.Period, s.Event)}, standingsRows(l, s, caller.Name)...)...)
	if s.Pages == 1 {
		return reply
	}
	return view.With(reply, view.Pager(l.Say("standings.previous"), l.Say("standings.next"), s.Page, s.Pages,
		verbPage, view.Number(caller.Player), view.Number(s.Period.Span), view.Number(s.Period.Number))...)
}

func periodTitle(l *words.Language, p storage.Period, event string) string {
	switch start := storage.Date(p.Number).Time(); p.Span {
	case storage.OneDay:
		return l.Say("standings.day", "Day", p.Number)
	case storage.OneWeek:
		return l.Say("standings.week", "Start", start, "Days", scoring.WeekDays)
	case storage.OneMonth:
		return l.Say("standings.month", "Start", start, "Days", scoring.MonthDays)
	case storage.SabotageWeek:
		return l.Say("standings.sabotage", "Start", start)
	case storage.OneEvent:
		return l.Say("standings.event", "Event", discord.Escape(event))
	case storage.Ratings:
		return l.Say("standings.ratings")
	case storage.AllTime:
		return l.Say("standings.all_time")
	}
	return l.Say("standings.streaks")
}

func standingsRows(l *words.Language, s league.Standings, caller string) []string {
	if s.Void {
		return []string{l.Say("post.void")}
	}
	if len(s.Rows) == 0 {
		return []string{l.Say("standings.empty"), view.When(s.Period.Span == storage.SabotageWeek, l.Say("standings.how_to_sabotage")),
			view.When(s.Period.Span == storage.Ratings, l.Say("standings.how_to_climb"))}
	}
	unit := cmp.Or(map[storage.Span]string{storage.Streaks: "count.day", storage.SabotageWeek: "count.gain"}[s.Period.Span], "count.point")
	shown := s.Rows
	if s.Own.Rank > 0 && !slices.Contains(s.Rows, s.Own) {
		shown = append(slices.Clip(shown), s.Own)
	}
	var text []string
	names, insiders := view.RosterOf(l, shown), false
	for i, row := range shown {
		score := l.Say(unit, "Count", row.Score)
		if s.Period.Span == storage.Ratings {
			score = view.Rating(row.Score, row.Provisional)
		}
		// The rank is code, since Discord would renumber a list and so undo ties.
		text = append(text, view.When(i == len(s.Rows), "⋯\n")+
			fmt.Sprintf("`#%d` %s · **%s**%s", row.Rank, names.Name(row), score, view.When(row.Crown, " 👑"))+
			view.When(row.Gain > 0, " · "+view.Gain(l, row.Gain)))
		insiders = insiders || row.Insider
	}
	return append(text, view.When(insiders, l.Say("name.insider_note")),
		view.When(slices.ContainsFunc(shown, func(row league.Row) bool { return row.Provisional }), l.Say("ladder.provisional")), "-# "+view.Dotted(
			view.When(s.Pages > 1, l.Say("standings.page", "Page", s.Page+1, "Pages", s.Pages)), l.Say("count.player", "Count", s.Players),
			view.When(s.Own.Rank == 0 && !s.Unranked, l.Say("standings.absent", "Name", view.PlayerName(l, caller)))),
		view.When(s.Unranked, l.Say("standings.unranked")), view.When(s.Recounting, l.Say("standings.recounting")))
}
