// Package words is the catalogue: every sentence that the bot says in Discord, by key and language.
package words

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// A Locale is a language as Discord names it, such as de or pt-BR.
type Locale string

// Locales lists all that Discord has.
func Locales() []Locale { return slices.Sorted(maps.Keys(calendars)) }

//go:embed *.toml
var files embed.FS

// Builtin returns the languages that the bot comes with.
var Builtin = sync.OnceValue(func() *Catalogue { return Load(files) })

// English is the language of every locale that has none of its own.
func English() *Language { return Builtin().For("") }

// A Catalogue is some languages, each read when it is first used. It is safe for concurrent use.
type Catalogue struct {
	folder   fs.FS
	english  func() *Language
	byLocale map[Locale]func() *Language
}

// Load takes a file for each language, named for a locale or, like es.toml, for all that begin so. One must be en.toml.
func Load(folder fs.FS) *Catalogue {
	c := &Catalogue{folder: folder, byLocale: map[Locale]func() *Language{}}
	names, _ := fs.Glob(folder, "*.toml") // The pattern is well-formed.
	for _, file := range names {
		name := strings.TrimSuffix(file, ".toml")
		served := slices.DeleteFunc(Locales(), func(locale Locale) bool {
			base, _ := language.Make(string(locale)).Base()
			return string(locale) != name && (base.String() != name || slices.Contains(names, string(locale)+".toml"))
		})
		if len(served) == 0 {
			panic(file + " is named for none of Discord's locales")
		}
		file := sync.OnceValue(func() sentences { return readSentences(folder, name) })
		for _, locale := range served {
			c.byLocale[locale] = sync.OnceValue(func() *Language { return c.speak(file(), locale) })
		}
	}
	c.english = c.byLocale["en-US"]
	return c
}

// For returns the language of a locale, or else English.
func (c *Catalogue) For(locale Locale) *Language {
	if read := c.byLocale[locale]; read != nil {
		return read()
	}
	return c.english()
}

// Spoken lists the locales that have a language.
func (c *Catalogue) Spoken() []Locale { return slices.Sorted(maps.Keys(c.byLocale)) }

// All lists the languages. Of the locales that share a file, the last stands for all.
func (c *Catalogue) All() (all []*Language) {
	for _, locale := range c.Spoken() {
		if l := c.For(locale); len(all) > 0 && all[len(all)-1].file == l.file {
			all[len(all)-1] = l
		} else {
			all = append(all, l)
		}
	}
	return all
}

// Unread returns a copy for one use of every language, after which they need not stay in memory.
func (c *Catalogue) Unread() *Catalogue { return Load(c.folder) }

// Translations gives a sentence without arguments for each locale that does not speak English.
func (c *Catalogue) Translations(key string) map[string]string {
	texts := map[string]string{}
	for locale, read := range c.byLocale {
		if l := read(); !l.IsEnglish() {
			texts[string(locale)] = l.Say(key)
		}
	}
	return texts
}
