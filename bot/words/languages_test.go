package words

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"clonedrive/engine"
)

// eachLanguage runs a subtest for each file, named for it.
func eachLanguage(t *testing.T, test func(t *testing.T, name string, l *Language)) {
	names, _ := fs.Glob(files, "*.toml")
	for _, file := range names {
		name := strings.TrimSuffix(file, ".toml")
		locale := Locales()[slices.IndexFunc(Locales(), func(l Locale) bool { return strings.HasPrefix(string(l), name) })]
		t.Run(name, func(t *testing.T) { test(t, name, Builtin().For(locale)) })
	}
}

// names lists what a pattern finds in a text, each once.
func names(pattern *regexp.Regexp, text string) (found []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// command finds what stays English in every language.
var command = regexp.MustCompile("`(/[a-z][^`]*|undo:true|clonedrive [a-z]+)`")

func TestEveryLanguageHasTheKeysAndArgumentsOfEnglish(t *testing.T) {
	english := entries("en")
	eachLanguage(t, func(t *testing.T, name string, l *Language) {
		texts := entries(name)
		counted := names(noun, strings.Join(slices.Collect(maps.Values(texts)), " "))
		for key := range english {
			if texts[key] == "" {
				t.Errorf("%s is missing", key)
			}
		}
		for key, text := range texts {
			want, got := names(argument, english[key]), names(argument, text)
			if own, isNoun := strings.CutPrefix(key, "count."); english[key] == "" && isNoun && slices.Contains(counted, own) {
				continue // a form that only this language needs
			} else if english[key] == "" {
				t.Errorf("nothing says %s", key)
			}
			if English().plural[key] { // its forms may or may not show the number
				want, got = append(want, "Count"), append(got, "Count")
				want, got = slices.Compact(slices.Sorted(slices.Values(want))), slices.Compact(slices.Sorted(slices.Values(got)))
			}
			if !slices.Equal(got, want) || l.plural[key] && !slices.Contains(want, "Count") {
				t.Errorf("%s has the arguments %v, or plural forms without a Count; English has %v", key, got, want)
			}
			if got, want := names(command, text), names(command, english[key]); !slices.Equal(got, want) {
				t.Errorf("%s names the commands %q; English has %q", key, got, want)
			}
		}
	})
}

func TestEveryLanguageHasThePluralFormsThatCLDRGivesIt(t *testing.T) {
	eachLanguage(t, func(t *testing.T, name string, l *Language) {
		for _, m := range parse(files, name) {
			forms := map[plural.Form]string{plural.Zero: m.Zero, plural.One: m.One, plural.Two: m.Two, plural.Few: m.Few, plural.Many: m.Many, plural.Other: m.Other}
			isNoun := strings.HasPrefix(m.ID, "count.") && English().plural[m.ID]
			for n := 0; n < 200 && (l.plural[m.ID] || isNoun); n++ {
				if forms[plural.Cardinal.MatchPlural(language.Make(name), n, 0, 0, 0, 0)] == "" {
					t.Errorf("%s has no form for %d", m.ID, n)
					break
				}
			}
		}
	})
}

// stand gives an argument a value of the type that an English sentence takes it for.
func stand(name, text string, n int) any {
	uses := func(pattern string) bool { return regexp.MustCompile(fmt.Sprintf(pattern, name)).MatchString(text) }
	switch {
	case name == "Unit":
		return "round"
	case uses(`{{(list|join "[^"]*") \.%s}}`):
		return []string{"Ada", "Isabel"}
	case uses(`{{(date|clock|month) \.%s}}`):
		return time.Date(2030, time.September, 30, 18, 30, 0, 0, time.UTC)
	case name == "Count" || uses(`{{count \S+ \.%s}}`):
		return n
	}
	return "14:99"
}

func sayOrFail(t *testing.T, l *Language, key string, args []any) string {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s: %v", key, cause)
		}
	}()
	return l.Say(key, args...)
}

func TestEverySentenceCanBeSaidAndFitsItsPlace(t *testing.T) {
	english, room := entries("en"), map[string]int{}
	for _, u := range usesIn(t, "../internal", ".") {
		if u.most > 0 && (room[u.key] == 0 || u.most < room[u.key]) {
			room[u.key] = u.most
		}
	}
	room["draft.propose"], room["draft.revise"] = 45, 45
	eachLanguage(t, func(t *testing.T, _ string, l *Language) {
		for key, text := range english {
			if strings.HasPrefix(key, "command.") {
				room[key] = 100
			}
			for _, n := range []int{0, 1, 2, 5, 1_000_000} {
				args := []any{"Count", n}
				for _, name := range names(argument, text) {
					args = append(args, name, stand(name, text, n))
				}
				said := sayOrFail(t, l, key, args)
				if length := utf8.RuneCountInString(said); room[key] > 0 && length > room[key] || strings.Contains(said, "%!") || strings.Count(said, "**")%2 != 0 {
					t.Errorf("%s has %d characters where %d fit, or broken markup: %s", key, length, room[key], said)
					break
				}
			}
		}
	})
}

func TestTheWordsOnTheButtonsWorkInTypedMoves(t *testing.T) {
	drive := engine.Drive{Floors: 3, Width: 10}
	eachLanguage(t, func(t *testing.T, _ string, l *Language) {
		at := func(key, cell string) string { return l.Say(key, "Cell", cell) }
		wait, _, _ := strings.Cut(l.Say("typed.wait"), ",")
		block, _, _ := strings.Cut(l.Say("typed.block"), ",")
		carryOn, _, _ := strings.Cut(l.Say("typed.carry_on"), ",")
		for typed, want := range map[string]string{
			at("board.turn_at", "0:5") + " " + at("board.build_at", "1:2"):      "B 0:5 E 1:2",
			strings.ToUpper(carryOn + ", " + at("board.build_at", "1:2")):       "E 1:2",
			"🛑 " + at("board.turn_at", "0:5"):                                   "B 0:5",
			l.Say("hint.wait", "Rounds", 5) + ", " + at("board.turn_at", "0:5"): "5W B 0:5",
			l.Say("board.so_far", "Moves", "B 0:5"):                             "B 0:5",
			l.Say("board.moves", "Moves", "B 0:5"):                              "B 0:5",
			l.Say("solve.read", "Moves", "B 0:5"):                               "B 0:5",
			"⬆️ " + at("board.build_at", "0:5"):                                 "E 0:5",
			wait + " 5 b e w \u0412 \u0415 " + block:                            "5W B E W B E B",
		} {
			if moves, err := engine.ParseMoves(l.Moves(typed), drive); err != nil || moves.String() != want {
				t.Errorf("%q is read as %q, which gives %v (%v); want %s", typed, l.Moves(typed), moves, err, want)
			}
		}
	})
}

func TestLocalesFindTheirLanguageAndItsRules(t *testing.T) {
	date := time.Date(2030, time.May, 6, 0, 0, 0, 0, time.UTC)
	for locale, want := range map[Locale]string{
		"en-US": "12,345 · 2.5 · 6 May 2030 · A, B and Ida", "ko": "12,345 · 2.5 · 6 May 2030 · A, B and Ida", "": "12,345 · 2.5 · 6 May 2030 · A, B and Ida",
		"de": "12.345 · 2,5 · 6. Mai 2030 · A, B und Ida", "fr": "12\u00a0345 · 2,5 · 6 mai 2030 · A, B et Ida",
		"es-ES": "12.345 · 2,5 · 6 de mayo de 2030 · A, B e Ida", "es-419": "12,345 · 2.5 · 6 de mayo de 2030 · A, B e Ida",
		"pt-BR": "12.345 · 2,5 · 6 de maio de 2030 · A, B e Ida", "ru": "12\u00a0345 · 2,5 · 6 мая 2030 г. · A, B и Ida", "ja": "12,345 · 2.5 · 2030年5月6日 · A、B、Ida",
	} {
		l := Builtin().For(locale)
		got := strings.Join([]string{l.Say("count.time", "Count", 12345), l.Say("count.time", "Count", 2.5), l.Say("queue.date", "Date", date), l.List([]string{"A", "B", "Ida"})}, " · ")
		if got != want {
			t.Errorf("%q: got %q, want %q", locale, got, want)
		}
	}
}
