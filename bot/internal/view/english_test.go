package view

import (
	"strings"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// The terminal has lessons of its own, without icons or buttons.
func TestLessonsReadAsInTheTerminal(t *testing.T) {
	for i, p := range puzzles.Tutorial().Puzzles {
		for part, want := range map[string]string{"title": p.Title, "text": p.Lesson} {
			// The board's lessons add the icons and the names of its buttons.
			got := strings.NewReplacer("🛑 ", "", "⬆️ ", "").Replace(lesson(words.English(), session.Lesson(uint64(i+1)), part))
			got, _, _ = strings.Cut(got, " Try ")
			if got != discord.Escape(want) {
				t.Errorf("lesson %d: got %q, want %q", i+1, got, want)
			}
		}
	}
}

func TestHistoryIsWordedByItsKindOrElseAsItWasStored(t *testing.T) {
	for kind, want := range map[string]string{
		"setup": "ran setup", "skipped": "skipped day 3", "paused": "paused the game", "resumed": "resumed the game",
		"previewed": "previewed day 3", "exported": "exported the queue", "promoted": "promoted proposal 4", "declined": "declined proposal 4",
		"queued": "queued 2 from the set “Pack”", "removed": "removed 2 from the set “Pack”",
		"": "as stored", "of_a_later_version": "as stored",
	} {
		change := storage.Change{What: "as stored", Kind: kind, Day: 3, Count: 2, Set: "Pack", Proposal: 4}
		if got := Change(words.English(), change); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
