// Package words is the catalogue: every sentence that the bot says in Discord, by key.
package words

import (
	_ "embed" // for the catalogue
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	i18ntemplate "github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

//go:embed en.toml
var english []byte

// English returns the catalogue in English.
var English = sync.OnceValue(func() *Language { return load(language.English, english) })

// A Language is the catalogue in one language. It is safe for concurrent use.
type Language struct {
	localizer *i18n.Localizer
	parser    templates
	plural    map[string]bool // for every key, whether its sentence depends on Count
}

// templates parses with functions that belong to one language, so unlike go-i18n's own parser it may keep what it has parsed.
type templates struct{ *i18ntemplate.TextParser }

func (templates) Cacheable() bool { return true }

func load(tag language.Tag, catalogue []byte) *Language {
	bundle := i18n.NewBundle(tag)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	file, err := bundle.ParseMessageFileBytes(catalogue, tag.String()+".toml")
	if err != nil {
		panic(fmt.Sprintf("the catalogue of %v does not load: %v", tag, err))
	}
	l := &Language{localizer: i18n.NewLocalizer(bundle, tag.String()), plural: map[string]bool{}}
	for _, m := range file.Messages {
		l.plural[m.ID] = m.Zero+m.One+m.Two+m.Few+m.Many != ""
	}
	l.parser.TextParser = &i18ntemplate.TextParser{Option: "missingkey=error", Funcs: template.FuncMap{
		"count": func(noun string, n int) string { return l.Say("count."+noun, "Count", n) },
		"join":  func(separator string, items []string) string { return strings.Join(items, separator) },
		"list":  l.List,
	}}
	return l
}

// Has reports whether there is a sentence with a key.
func (l *Language) Has(key string) bool {
	_, ok := l.plural[key]
	return ok
}

// Say returns a sentence, given its arguments as names and values in turn. The one
// named Count picks among its plural forms. Values are not escaped.
// A wrong key or a missing argument is a bug, and panics.
func (l *Language) Say(key string, args ...any) string {
	data := make(map[string]any, len(args)/2)
	for i := 0; i < len(args); i += 2 {
		data[args[i].(string)] = args[i+1]
	}
	config := i18n.LocalizeConfig{MessageID: key, TemplateData: data, TemplateParser: l.parser}
	if l.plural[key] {
		config.PluralCount = data["Count"].(int)
	}
	return l.localizer.MustLocalize(&config)
}

// List writes "A, B and C".
func (l *Language) List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return l.Say("list.several", "First", items[:last], "Last", items[last])
}
