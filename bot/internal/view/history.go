package view

import (
	"fmt"

	"clonedrive/bot/words"
	"clonedrive/storage"
)

// Change says what an admin did, as plain text. An entry of no kind that this version knows speaks for itself.
func Change(l *words.Language, c storage.Change) string {
	key := "change." + c.Kind
	if !l.Has(key) {
		return c.What
	}
	return l.Say(key, "Day", c.Day, "Until", c.Until, "Count", c.Count, "Set", c.Set, "Proposal", c.Proposal)
}

// Mention shows a member's name. It pings only in a message with that PingUser.
func Mention(id storage.PlayerID) string { return fmt.Sprintf("<@%d>", id) }
