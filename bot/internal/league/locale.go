package league

import (
	"cmp"

	"clonedrive/storage"
)

// Language returns the locale of what a server's channel sees, or "" before its setup.
func (l *League) Language(guild storage.GuildID) (storage.Locale, error) {
	return Answer(l.peek, guild, func(g *Game) (storage.Locale, error) { return g.server.ChannelLanguage(), nil })
}

// SetLocale records a server's own language, once it has been set up.
func (l *League) SetLocale(guild storage.GuildID, locale storage.Locale) error {
	changed, err := Answer(l.peek, guild, func(g *Game) (bool, error) { return isNewLocale(g.server, locale), nil })
	if err != nil || !changed {
		return err
	}
	return l.amend(guild, func(g *Game) error {
		g.setOptions(Settings{Locale: locale})
		return nil
	})
}

func isNewLocale(server storage.Server, locale storage.Locale) bool {
	return locale != "" && server.Channel != 0 && locale != cmp.Or(server.Locale, defaultLocale)
}

// defaultLocale is that of most servers, and needs no record.
const defaultLocale = "en-US"
