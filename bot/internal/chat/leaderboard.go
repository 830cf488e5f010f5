package chat

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

var periodNames = [...]string{
	storage.OneDay: "today", storage.OneWeek: "week", storage.OneMonth: "month", storage.AllTime: "all", storage.Streaks: "streak",
}

func periodChoices() []discord.Choice {
	var choices []discord.Choice
	for _, name := range periodNames[storage.OneDay:] {
		choices = append(choices, discord.Choice{Name: name, Value: name})
	}
	return choices
}

func (c *Chat) leaderboard(r request) (discord.Reply, error) {
	name, _ := r.Text("period")
	span := storage.Span(max(slices.Index(periodNames[:], name), int(storage.OneDay)))
	return c.standings(r, storage.Period{Span: span}, 0, true)
}

// turnPage changes the message for the member who asked for it. Anyone else gets a page of their own.
func (c *Chat) turnPage(r request) (discord.Reply, error) {
	span := storage.Span(min(r.small(1), len(periodNames)))
	if span < storage.OneDay || int(span) == len(periodNames) {
		return discord.Reply{}, errStale
	}
	reply, err := c.standings(r, storage.Period{Span: span, Number: uint32(r.small(2))}, r.small(3), r.owned() && !r.OnPrivateMessage)
	reply.Update = true
	return reply, err
}

func (c *Chat) standings(r request, period storage.Period, page int, public bool) (discord.Reply, error) {
	s, err := c.league.Scores.Standings(r.caller, period, page)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := say(append([]string{"### " + periodTitle(s.Period)}, standingsRows(s, r.caller.Name)...)...)
	reply.Public = public
	if s.Pages > 1 {
		turn := func(label string, page int) discord.Button {
			to := min(max(page, 0), s.Pages-1)
			button := verbPage.button(label, discord.Secondary, number(r.caller.Player), number(s.Period.Span), number(s.Period.Number), number(to))
			button.Disabled = to != page
			return button
		}
		reply.Rows = []discord.Row{row(turn("Previous", s.Page-1), turn("Next", s.Page+1))}
	}
	return reply, nil
}

// periodName words a week or a month.
func periodName(p storage.Period) string {
	start := storage.Date(p.Number).Time()
	if p.Span == storage.OneWeek {
		return "the week of " + start.Format("2 January")
	}
	return start.Format("January 2006")
}

func periodTitle(p storage.Period) string {
	switch p.Span {
	case storage.OneDay:
		return fmt.Sprint("Standings of day ", p.Number)
	case storage.OneWeek:
		return fmt.Sprintf("Standings of %s · best %d days", periodName(p), scoring.WeekDays)
	case storage.OneMonth:
		return fmt.Sprintf("Standings of %s · best %d days", periodName(p), scoring.MonthDays)
	case storage.AllTime:
		return "Standings of all time"
	}
	return "Running streaks"
}

func standingsRows(s league.Standings, caller string) []string {
	if len(s.Rows) == 0 {
		return []string{"Nobody is here yet. The `period` option shows other standings."}
	}
	unit := "point"
	if s.Period.Span == storage.Streaks {
		unit = "day"
	}
	shown := s.Rows
	if s.Own.Rank > 0 && !slices.Contains(s.Rows, s.Own) {
		shown = append(slices.Clip(shown), s.Own)
	}
	var text []string
	names, insiders := rosterOf(shown), false
	for i, row := range shown {
		// The rank is code, since Discord would renumber a list and so undo ties.
		text = append(text, when(i == len(s.Rows), "⋯\n")+
			fmt.Sprintf("`#%d` %s · **%s**%s", row.Rank, names.name(row), count(row.Score, unit), when(row.Crown, " 👑")))
		insiders = insiders || row.Insider
	}
	return append(text, when(insiders, insiderNote), "-# "+dotted(
		when(s.Pages > 1, fmt.Sprintf("Page %d of %d", s.Page+1, s.Pages)), count(s.Players, "player"),
		when(s.Own.Rank == 0, playerName(caller)+" is not here yet")))
}
