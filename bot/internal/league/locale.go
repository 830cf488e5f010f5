package league

import (
	"cmp"

	"clonedrive/storage"
)

// A Locale is a language as Discord names it. The league only keeps it.
type Locale string

// spoken is the language of what the channel sees.
func (o options) spoken() Locale { return cmp.Or(o.Language, o.Locale) }

// Language returns the locale of what a server's channel sees, or "" before its setup.
func (l Servers) Language(guild storage.GuildID) (Locale, error) {
	return answerOf(l.peek, guild, func(g *game) (Locale, error) { return g.options().spoken(), nil })
}

// SetLocale records a server's own language, once it has been set up.
func (l Servers) SetLocale(guild storage.GuildID, locale Locale) error {
	changed, err := answerOf(l.peek, guild, func(g *game) (bool, error) { return g.localeChanged(locale), nil })
	if err != nil || !changed {
		return err
	}
	return l.still(guild, func(g *game) error {
		g.setOptions(Settings{Locale: locale})
		return nil
	})
}

func (g *game) localeChanged(locale Locale) bool {
	return locale != "" && g.server.Channel != 0 && locale != cmp.Or(g.options().Locale, defaultLocale)
}

// defaultLocale is that of most servers, and needs no record.
const defaultLocale = "en-US"
