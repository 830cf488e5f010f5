package chat

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// SuggestDays offers the days whose number, in the server or in the calendar, begins as what is being typed.
func SuggestDays(r Request) (choices []discord.Choice) {
	typed, _ := r.Text(r.Focused)
	typed = strings.Trim(typed, "# ")
	if r.Caller.Outside() {
		return suggestNumbers(personal.Today(r.Now()), typed)
	}
	days, _ := r.League.RecentDays(r.Caller.Guild, discord.MaxChoices, func(day storage.Day) bool { // A failure only suggests nothing.
		return strings.HasPrefix(fmt.Sprint(day.Number), typed) || day.DriveNumber > 0 && strings.HasPrefix(fmt.Sprint(day.DriveNumber), typed)
	})
	for _, day := range days {
		choices = append(choices, view.DayChoice(r.Words, day))
	}
	return choices
}

func suggestNumbers(today daily.Number, typed string) (choices []discord.Choice) {
	for n := today; n > 0 && len(choices) < discord.MaxChoices; n-- {
		if value := fmt.Sprint(int(n)); strings.HasPrefix(value, typed) {
			choices = append(choices, discord.Choice{Name: n.String(), Value: value})
		}
	}
	return choices
}
