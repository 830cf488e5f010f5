package chat

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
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
	s, err := c.league.Standings(r.caller, span, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := say("### "+periodTitle(s.Period), standingsRows(s))
	reply.Public = true
	return reply, nil
}

func periodTitle(p storage.Period) string {
	start := storage.Date(p.Number).Time()
	switch p.Span {
	case storage.OneDay:
		return fmt.Sprint("Standings of day ", p.Number)
	case storage.OneWeek:
		return fmt.Sprintf("Week of %s · best %d days", start.Format("2 January"), league.WeekDays)
	case storage.OneMonth:
		return fmt.Sprintf("%s · best %d days", start.Format("January 2006"), league.MonthDays)
	case storage.AllTime:
		return "Standings of all time"
	}
	return "Running streaks"
}

func standingsRows(s league.Standings) string {
	if len(s.Rows) == 0 {
		return "Nobody is here yet. `/puzzle` shows today's drive."
	}
	unit := "point"
	if s.Period.Span == storage.Streaks {
		unit = "day"
	}
	// The rank is code, since Discord would renumber a list and so undo ties.
	line := func(row league.Row) string {
		return fmt.Sprintf("`#%d` %s · **%s**", row.Rank, discord.Escape(row.Name), count(row.Score, unit))
	}
	var rows []string
	for _, row := range s.Rows {
		rows = append(rows, line(row))
	}
	if s.Own.Rank > 0 && !slices.Contains(s.Rows, s.Own) {
		rows = append(rows, "⋯", line(s.Own))
	}
	return lines(rows...)
}
