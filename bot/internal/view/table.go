package view

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// Table posts a chat's table under a heading, with a Play button for anyone who sees it.
// The week is left out while it says no more than the day.
func Table(l *words.Language, heading string, t personal.Table, caller storage.PlayerID) discord.Reply {
	day, week := topRows(t.Day, caller), topRows(t.Week, caller)
	if slices.EqualFunc(t.Day, t.Week, func(d, w personal.Row) bool { return d.Points == w.Points }) {
		week = nil
	}
	var listed []league.Row
	for _, row := range slices.Concat(day, week) {
		listed = append(listed, named(row))
	}
	names, withStreak := RosterOf(l, listed), map[storage.PlayerID]bool{}
	lines := func(rows []personal.Row, of int) (text []string) {
		for _, row := range rows {
			// The rank is code, since Discord would renumber a list and so undo ties.
			text = append(text, Dotted(fmt.Sprintf("`#%d` %s", row.Rank, names.Name(named(row))), Bold(l.Say("count.point", "Count", row.Points)),
				When(!withStreak[row.Player] && row.Streak > 0, fmt.Sprint("🔥 ", row.Streak)), When(row.Gain > 0, Gain(l, row.Gain))))
			withStreak[row.Player] = true
		}
		return append(text, When(of > len(rows), "-# "+l.Say("count.player", "Count", of)))
	}
	text := append([]string{heading, When(len(day) == 0, l.Say("post.no_winner"))}, lines(day, len(t.Day))...)
	if len(week) > 0 {
		text = append(append(text, l.Say("standings.this_week")), lines(week, len(t.Week))...)
	}
	marked := slices.ContainsFunc(day, func(row personal.Row) bool { return row.Insider })
	reply := With(Private(append(text, When(marked, l.Say("name.insider_note")))...), Today.Button(l.Say("post.play"), discord.Success))
	reply.Public = true
	return reply
}

// CameAlong says that a result from another place counts here, and in a chat that others will see it.
func CameAlong(l *words.Language, outside bool) string {
	if outside {
		return l.Say("board.came_to_table")
	}
	return l.Say("board.came_along")
}

func named(row personal.Row) league.Row {
	return league.Row{Standing: storage.Standing{Player: row.Player}, Name: row.Name, Insider: row.Insider}
}

// topRows returns the first rows, and the caller's.
func topRows(rows []personal.Row, caller storage.PlayerID) []personal.Row {
	const most = 10
	top := slices.Clip(rows[:min(len(rows), most)])
	if own := slices.IndexFunc(rows, func(row personal.Row) bool { return row.Player == caller }); own >= most {
		top = append(top, rows[own])
	}
	return top
}
