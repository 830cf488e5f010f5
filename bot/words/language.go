package words

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	i18ntemplate "github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Language is the catalogue in one language. It is safe for concurrent use.
type Language struct {
	// Locale decides how it writes numbers and dates.
	Locale Locale

	sentences
	printer *message.Printer
	parser  *templates
	typing  func() typing
}

// sentences are what one file holds.
type sentences struct {
	file      string
	localizer *i18n.Localizer
	plural    map[string]bool // plural says for every key, whether its sentence depends on Count.
}

// templates parses with the functions of one locale. It keeps what it has parsed, since go-i18n would share that between locales.
type templates struct {
	i18ntemplate.TextParser
	parsed sync.Map
}

func (*templates) Cacheable() bool { return false }

func (t *templates) Parse(text, left, right string) (i18ntemplate.ParsedTemplate, error) {
	if parsed, ok := t.parsed.Load(text); ok {
		return parsed.(i18ntemplate.ParsedTemplate), nil
	}
	parsed, err := t.TextParser.Parse(text, left, right)
	if err == nil {
		t.parsed.Store(text, parsed)
	}
	return parsed, err
}

func parse(folder fs.FS, name string) []*i18n.Message {
	data, err := fs.ReadFile(folder, name+".toml")
	if err == nil {
		var file *i18n.MessageFile
		if file, err = i18n.ParseMessageFileBytes(data, name+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal}); err == nil {
			return file.Messages
		}
	}
	panic(fmt.Sprintf("the catalogue %s.toml does not load: %v", name, err))
}

func readSentences(folder fs.FS, name string) sentences {
	tag, messages := language.Make(name), parse(folder, name)
	bundle := i18n.NewBundle(tag)
	s := sentences{file: name, localizer: i18n.NewLocalizer(bundle, name), plural: map[string]bool{}}
	for _, m := range messages {
		s.plural[m.ID] = m.Zero+m.One+m.Two+m.Few+m.Many != ""
		if s.plural[m.ID] {
			// Russian has "other" only for fractions, and French "many" only for millions.
			m.Other, m.Many = cmp.Or(m.Other, m.Many), cmp.Or(m.Many, m.Other)
		}
	}
	bundle.MustAddMessages(tag, messages...)
	return s
}

func (c *Catalogue) speak(s sentences, locale Locale) *Language {
	l := &Language{Locale: locale, sentences: s, printer: message.NewPrinter(language.Make(string(locale)))}
	l.parser = &templates{TextParser: i18ntemplate.TextParser{Option: "missingkey=error", Funcs: l.functions()}}
	l.typing = sync.OnceValue(l.readTyping)
	return l
}

func (l *Language) functions() template.FuncMap {
	dates := calendars[l.Locale]()
	return template.FuncMap{
		"count":   func(noun string, n whole) string { return l.Say("count."+noun, "Count", n.value) },
		"join":    func(separator string, items []string) string { return strings.Join(items, separator) },
		"list":    l.List,
		"matches": regexp.MatchString,
		"date":    dates.FmtDateLong,
		"clock":   dates.FmtTimeShort,
		"month":   func(t time.Time) string { return dates.MonthWide(t.Month()) },
	}
}

// A whole number writes itself as its language does.
type whole struct {
	value   int
	printer *message.Printer
}

func (n whole) String() string {
	if n.value >= 0 && n.value < 1000 { // These are the same everywhere, and by far the commonest.
		return strconv.Itoa(n.value)
	}
	return n.printer.Sprint(number.Decimal(n.value))
}

// IsEnglish reports whether English that is not the catalogue's, such as a generated title, is of use in the language.
func (l *Language) IsEnglish() bool { return l.file == "en" }

// Has reports whether there is a sentence with a key.
func (l *Language) Has(key string) bool {
	_, ok := l.plural[key]
	return ok
}

// Say returns a sentence, given its arguments as names and values in turn. The one named Count picks among its
// plural forms. An int or a float64 is an amount, and is written as the language does; a number of another type, such as a
// day's, is a name. Values are not escaped. A wrong key or a missing argument is a bug, and panics.
func (l *Language) Say(key string, args ...any) string {
	config := i18n.LocalizeConfig{MessageID: key, TemplateParser: l.parser}
	data := make(map[string]any, len(args)/2)
	for i := 0; i < len(args); i += 2 {
		name := args[i].(string)
		switch value := args[i+1].(type) {
		case int:
			data[name] = whole{value, l.printer}
			if name == "Count" && l.plural[key] {
				config.PluralCount = value
			}
		case float64:
			data[name] = l.printer.Sprint(number.Decimal(value))
		default:
			data[name] = value
		}
	}
	config.TemplateData = data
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
