package view

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// A Roster writes players' names so that two with one nickname stay apart.
type Roster struct {
	l         *words.Language
	namesakes map[string]map[storage.PlayerID]bool
	// mentionsNameless has Discord show the name of a player for whom none is stored.
	mentionsNameless bool
}

// RosterOf returns the roster of those who are shown together.
func RosterOf(l *words.Language, rows []league.Row) Roster {
	r := Roster{l: l, namesakes: map[string]map[storage.PlayerID]bool{}}
	for _, row := range rows {
		key := appearance(PlayerName(l, row.Name))
		if r.namesakes[key] == nil {
			r.namesakes[key] = map[storage.PlayerID]bool{}
		}
		r.namesakes[key][row.Player] = true
	}
	return r
}

// Name adds the end of the player's id where the name is shared, as much of it as it takes.
func (r Roster) Name(row league.Row) string {
	name := PlayerName(r.l, row.Name)
	namesakes := r.namesakes[appearance(name)]
	if row.Name == "" && r.mentionsNameless {
		name = Mention(row.Player)
	} else if len(namesakes) > 1 || blank(row.Name) && row.Name != "" {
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

// PlayerName escapes a name, and stands in for one that is missing or looks blank.
func PlayerName(l *words.Language, name string) string {
	if blank(name) {
		return l.Say("name.unknown")
	}
	return discord.Escape(name)
}

func blank(name string) bool {
	return !strings.ContainsFunc(appearance(name), func(r rune) bool { return !unicode.IsMark(r) })
}

// appearance is the same for names that differ only in case, width, spaces and what cannot be seen.
func appearance(name string) string {
	const emptyBraille, nullNotehead = '\u2800', '\U0001D159'
	return lookalikes.Replace(norm.NFKC.String(strings.Map(func(r rune) rune {
		if r == emptyBraille || r == nullNotehead ||
			unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))))
}

// lookalikes are the Cyrillic and Greek letters that pass for Latin ones, in either case, and the marks that the bot puts after a name.
var lookalikes = strings.NewReplacer("а", "a", "α", "a", "в", "b", "β", "b", "с", "c", "е", "e", "ε", "e", "н", "h", "η", "h", "і", "i", "ι", "i", "ј", "j",
	"к", "k", "κ", "k", "м", "m", "μ", "m", "ν", "n", "о", "o", "ο", "o", "р", "p", "ρ", "p", "ѕ", "s", "т", "t", "τ", "t", "х", "x", "χ", "x", "у", "y", "υ", "y",
	"👀", "", "👑", "")
