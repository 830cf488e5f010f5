package view

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

// A Roster writes players' names so that two with one nickname stay apart.
type Roster struct {
	l         *words.Language
	namesakes map[string]map[storage.PlayerID]bool
}

// RosterOf returns the roster of those who are shown together.
func RosterOf(l *words.Language, rows []league.Row) Roster {
	r := Roster{l, map[string]map[storage.PlayerID]bool{}}
	for _, row := range rows {
		key := strings.ToLower(row.Name)
		if r.namesakes[key] == nil {
			r.namesakes[key] = map[storage.PlayerID]bool{}
		}
		r.namesakes[key][row.Player] = true
	}
	return r
}

// Name adds the end of the player's id where the name is shared, as much of it as it takes.
func (r Roster) Name(row league.Row) string {
	name, namesakes := PlayerName(r.l, row.Name), r.namesakes[strings.ToLower(row.Name)]
	if len(namesakes) > 1 {
		id := fmt.Sprintf("%04d", row.Player)
		digits := 4
		for other := range namesakes {
			for other != row.Player && digits < len(id) && strings.HasSuffix(fmt.Sprintf("%04d", other), id[len(id)-digits:]) {
				digits++
			}
		}
		name += " (…" + id[len(id)-digits:] + ")"
	}
	return name + When(row.Insider, " 👀")
}

// List names at most so many players, and counts the rest.
func (r Roster) List(rows []league.Row, most int) string {
	if most == 0 {
		return r.l.Say("count.player", "Count", len(rows))
	}
	var names []string
	for _, row := range rows[:min(most, len(rows))] {
		names = append(names, r.Name(row))
	}
	if rest := len(rows) - len(names); rest > 0 {
		names = append(names, r.l.Say("list.more", "Count", rest))
	}
	return r.l.List(names)
}

// PlayerName escapes a name, and stands in for a missing one.
func PlayerName(l *words.Language, name string) string {
	if name = discord.Escape(name); name == "" {
		return l.Say("name.unknown")
	}
	return name
}
