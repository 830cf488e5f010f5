package puzzles

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// controls reports whether r acts on a screen rather than showing on it. The
// bidirectional marks that Arabic and Hebrew names need affect no other text, and pass.
func controls(r rune) bool {
	const marks = "\u061c\u200e\u200f"
	return unicode.IsControl(r) && r != '\t' || unicode.Is(unicode.Bidi_Control, r) && !strings.ContainsRune(marks, r)
}

// oneLine returns text with a plain space for every other space and control character.
func oneLine(text string) string {
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || controls(r) {
			return ' '
		}
		return r
	}, text)))
}

// shorten returns text as one line of at most limit characters.
func shorten(text string, limit int) string {
	if runes := []rune(oneLine(text)); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return oneLine(text)
}

// quote sets a piece of the file into a message.
func quote(text string) string { return strconv.Quote(shorten(text, 40)) }

// name checks the text of a name, title or author.
func (f *file) name(line int, what, text string) string {
	return f.oneLine(line, what, text, MaxNameLength)
}

func (f *file) oneLine(line int, what, text string, limit int) string {
	if n := utf8.RuneCountInString(oneLine(text)); n > limit {
		f.refuse(line, "the %s has %d characters, and the most is %d; shorten it, or move the rest to a # comment", what, n, limit)
	} else if i := strings.IndexFunc(text, controls); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		f.refuse(line, `the %s holds a line break or a control character (%U); keep it to one line of plain text, and write a backslash as \\`, what, r)
	}
	return shorten(text, limit)
}

func nameOfFile(fileName string) string {
	base := fileName[strings.LastIndexAny(fileName, `/\`)+1:]
	base = strings.TrimSuffix(base, path.Ext(base))
	base = strings.TrimSuffix(base, ".toml") // Notepad saves set.toml as set.toml.txt.
	return cmp.Or(shorten(base, MaxNameLength), "Untitled set")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
