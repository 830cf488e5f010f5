package puzzles

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-playground/locales"
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/en"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/ja"
	"github.com/go-playground/locales/pt_BR"
	"github.com/go-playground/locales/ru"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// dateWords are the words that one language has in its dates.
type dateWords struct {
	months, weekdays [][]string // These are the names of each, from January and from Sunday.
	fillers          []string   // fillers stand between the parts of a date, and say nothing.
}

// dateLanguages are the languages that the bot speaks.
var dateLanguages = sync.OnceValue(func() []dateWords {
	return []dateWords{
		wordsOf(en.New(), "st nd rd th of the"),
		wordsOf(de.New(), "am den der"),
		wordsOf(es.New(), "de del el o"),
		wordsOf(fr.New(), "le er"),
		wordsOf(pt_BR.New(), "de o feira"),
		wordsOf(ru.New(), "г год года го е"),
		wordsOf(ja.New(), "年 月 日"),
	}
})

func wordsOf(l locales.Translator, fillers string) dateWords {
	w := dateWords{fillers: strings.Fields(fillers)}
	for m := time.January; m <= time.December; m++ {
		names := []string{foldDate(l.MonthWide(m))}
		// The library has the Russian of a whole date, октября, and people also type the plain name, октябрь.
		for ending, plain := range map[string][]string{"я": {"ь", "и"}, "а": {""}} {
			if stem, found := strings.CutSuffix(names[0], ending); found {
				for _, end := range plain {
					names = append(names, stem+end)
				}
			}
		}
		w.months = append(w.months, names)
	}
	for d := time.Sunday; d <= time.Saturday; d++ {
		w.weekdays = append(w.weekdays, []string{foldDate(l.WeekdayWide(d)), strings.TrimSuffix(foldDate(l.WeekdayAbbreviated(d)), ".")})
	}
	return w
}

// foldDate drops case and accents.
func foldDate(text string) string {
	text, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn))), text) // Neither step fails.
	return strings.ToLower(text)
}

// read finds the month and the weekday among a date's words, each counted from 1 and 0 if it is not named.
// It reports false for words that are not this language's.
func (w dateWords) read(words []string) (month, weekday int, ok bool) {
	// A weekday comes first, and may be spelt as a month is, like mar for martes.
	for _, word := range slices.Backward(words) {
		m, d := named(word, w.months), named(word, w.weekdays)
		switch {
		case slices.Contains(w.fillers, word):
		case m != 0 && month == 0:
			month = m
		case d != 0 && weekday == 0:
			weekday = d
		default:
			return 0, 0, false
		}
	}
	return month, weekday, true
}

// named returns the number, from 1, of the only entry that has a word as a name or, from three letters up, as a name's start; or 0.
func named(word string, entries [][]string) (number int) {
	long := utf8.RuneCountInString(word) >= 3
	for i, names := range entries {
		if slices.ContainsFunc(names, func(name string) bool { return name == word || long && strings.HasPrefix(name, word) }) {
			if number != 0 {
				return 0
			}
			number = i + 1
		}
	}
	return number
}
