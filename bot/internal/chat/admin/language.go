package admin

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// ownLanguage is the value of the choice that follows the server's locale.
const ownLanguage = "auto"

func suggestSettings(r chat.Request) []discord.Choice {
	if r.Focused != "language" {
		return suggestZones(r)
	}
	typed, _ := r.Text("language")
	return slices.DeleteFunc(languageChoices(r), func(c discord.Choice) bool {
		return !strings.Contains(words.Fold(c.Name+" "+c.Value+" "+c.Description), words.Fold(typed))
	})
}

// languageChoices have each language's own name, and its English one as their description.
func languageChoices(r chat.Request) []discord.Choice {
	choices := []discord.Choice{{Name: r.Words.Say("setup.servers_language"), Value: ownLanguage}}
	for _, l := range r.Catalogue.All() {
		base, _ := language.Make(string(l.Locale)).Base()
		choices = append(choices, discord.Choice{Name: l.Say("language.name"), Value: string(l.Locale), Description: display.English.Languages().Name(base)})
	}
	return choices
}

// parseLanguage takes a choice, one of Discord's locales, or any other code of a language that the bot speaks.
func parseLanguage(r chat.Request, typed string) (storage.Locale, error) {
	folded := strings.ReplaceAll(words.Fold(typed), "_", "-")
	for _, locale := range words.Locales() {
		if strings.EqualFold(string(locale), folded) {
			return storage.Locale(locale), nil
		}
	}
	base, _, _ := strings.Cut(folded, "-")
	for _, c := range languageChoices(r) {
		spoken, _, _ := strings.Cut(c.Value, "-")
		name, _, _ := strings.Cut(words.Fold(c.Name), " (")
		if folded != "" && slices.Contains([]string{words.Fold(c.Name), name, words.Fold(c.Description)}, folded) || spoken == base {
			return storage.Locale(strings.TrimPrefix(c.Value, ownLanguage)), nil
		}
	}
	return "", league.Refuse("bad_language", "Typed", view.TypedCode(typed))
}

func languageStatus(r chat.Request, chosen storage.Locale) string {
	switch locale := words.Locale(chosen); {
	case chosen == "":
		return ""
	case !slices.Contains(r.Catalogue.Spoken(), locale):
		return r.Words.Say("setup.language_unspoken", "Locale", locale)
	default:
		return r.Words.Say("setup.language", "Language", r.Catalogue.For(locale).Say("language.name"))
	}
}
