package view

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/words"
)

// Change says what an admin did, as plain text. An entry of no kind that this version knows speaks for itself.
func Change(l *words.Language, c league.Change) string {
	key := "change." + c.Kind
	if !l.Has(key) {
		return c.What
	}
	return l.Say(key, "Day", c.Day, "Count", c.Count, "Set", c.Set, "Proposal", c.Proposal)
}
