package chat

import (
	"cmp"
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A roster writes players' names so that two with one nickname stay apart.
type roster map[string]map[storage.PlayerID]bool

func rosterOf(rows []league.Row) roster {
	r := roster{}
	for _, row := range rows {
		key := strings.ToLower(row.Name)
		if r[key] == nil {
			r[key] = map[storage.PlayerID]bool{}
		}
		r[key][row.Player] = true
	}
	return r
}

// name adds the end of the player's id where the name is shared, as much of it as it takes.
func (r roster) name(row league.Row) string {
	name, namesakes := playerName(row.Name), r[strings.ToLower(row.Name)]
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
	return name + when(row.Insider, " 👀")
}

// list names at most so many players, and counts the rest.
func (r roster) list(rows []league.Row, most int) string {
	if most == 0 {
		return count(len(rows), "player")
	}
	var names []string
	for _, row := range rows[:min(most, len(rows))] {
		names = append(names, r.name(row))
	}
	if rest := len(rows) - len(names); rest > 0 {
		names = append(names, fmt.Sprint(rest, " more"))
	}
	last := len(names) - 1
	return joinSome(" and ", []string{strings.Join(names[:last], ", "), names[last]})
}

func playerName(name string) string { return cmp.Or(discord.Escape(name), "a player") }

const insiderNote = "-# 👀 saw the drive before its day, and so takes no crown."
