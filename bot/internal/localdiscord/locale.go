package localdiscord

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	defaultLocale = "en-US"
	locales       = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"
)

// Translations are a text by locale.
type Translations map[string]string

// translated checks a description or a choice's name in every locale, and returns the longest length.
func (c *checker) translated(path, text string, t Translations) int {
	c.text(path, text, 1, 100)
	longest := utf8.RuneCountInString(text)
	for locale, text := range t {
		c.require(slices.Contains(strings.Fields(locales), locale), path+"_localizations", "%q is not a locale.", locale)
		c.text(path+"_localizations."+locale, text, 1, 100)
		longest = max(longest, utf8.RuneCountInString(text))
	}
	return longest
}

// SetLocale sets the language of the user's Discord.
func (m *Member) SetLocale(locale string) { m.s.change(func() { m.user.locale = locale }) }

// Locale is the language of the user's Discord.
func (m *Member) Locale() string {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return cmp.Or(m.user.locale, defaultLocale)
}

// SetLocale sets the guild's own language.
func (g *Guild) SetLocale(locale string) {
	g.s.change(func() {
		g.locale = locale
		g.announce("GUILD_UPDATE", g.wire())
	})
}
