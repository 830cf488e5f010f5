package words

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// typing is a language's words for moves.
type typing struct {
	meanings map[string]string
	phrases  []string // phrases has the longest first.
}

// Fold drops case, accents and width, which people type or not.
func Fold(text string) string {
	text, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn)), norm.NFC), text)
	return strings.Join(strings.Fields(strings.ToLower(text)), " ")
}

// toPlace stands for a word that follows a place, as Japanese has in "0:5 で block".
const toPlace = "\x00"

var placeFirst = regexp.MustCompile(`(\d+ ?: ?\d+) ?` + toPlace + ` ?(block|build|b\b|e\b)`)

func (l *Language) readTyping() typing {
	t := typing{meanings: map[string]string{}}
	for meaning, list := range map[string]string{
		"block": l.Say("typed.block"), "build": l.Say("typed.build"), "wait": l.Say("typed.wait"), "carry on": l.Say("typed.carry_on"),
		toPlace: l.Say("typed.after_place"), " ": l.Say("typed.ignored"),
	} {
		for phrase := range strings.SplitSeq(Fold(list), ",") {
			phrase = strings.TrimSpace(phrase)
			if phrase != "" && phrase != "-" {
				t.meanings[phrase] = meaning
			}
		}
	}
	// What stands around moves that are copied from the bot.
	for _, around := range []string{l.Say("board.so_far", "Moves", ""), l.Say("board.moves", "Moves", ""), l.Say("solve.read", "Moves", "")} {
		t.meanings[Fold(strings.ReplaceAll(around, "`", ""))] = " "
	}
	t.phrases = slices.SortedFunc(maps.Keys(t.meanings), func(a, b string) int { return len(b) - len(a) })
	return t
}

// Moves puts the language's words in typed moves into those that the engine reads.
func (l *Language) Moves(typed string) string {
	t, text := l.typing(), Fold(typed)
	var out strings.Builder
	for at := 0; at < len(text); {
		i := slices.IndexFunc(t.phrases, func(p string) bool {
			return strings.HasPrefix(text[at:], p) && !inWord(text, at) && !inWord(text, at+len(p))
		})
		if i < 0 {
			out.WriteByte(text[at])
			at++
			continue
		}
		out.WriteString(t.meanings[t.phrases[i]])
		at += len(t.phrases[i])
	}
	return strings.ReplaceAll(placeFirst.ReplaceAllString(out.String(), " $2 $1 "), toPlace, " ")
}

// inWord reports whether a place in a text is between two letters of a script that has spaces between its words.
func inWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return unicode.IsLower(before) && unicode.IsLower(after)
}
