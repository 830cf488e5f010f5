// Package textfile reads text files as people save them: with any line
// ends, pasted from a chat, or with a word processor's quotes. Set
// files and the config file share it.
//
// Its messages never quote the file, which may hold a secret.
package textfile

import (
	"regexp"
	"strings"
	"unicode"
)

// A Line is one line of a file, without the spaces and invisible marks at its ends.
type Line struct {
	Number int // Number counts from 1, as an editor shows it.
	Text   string
}

// Lines decodes data and returns the lines that hold anything but a code fence.
// It refuses data that is not text, naming what it is where it can.
func Lines(data []byte) ([]Line, error) {
	all, err := decode(data)
	var lines []Line
	for i, raw := range all {
		if line := trim(raw); line != "" && !fence.MatchString(line) {
			lines = append(lines, Line{i + 1, line})
		}
	}
	return withoutJoinedFence(lines), err
}

func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func trim(s string) string { return strings.TrimFunc(s, blank) }

// fence matches a line that only opens or closes a code block. The name of a
// language has a letter that no map row has.
var fence = regexp.MustCompile("^(?:```+|~~~+) ?(?i:[a-z]*[a-rt-wyz][a-z]*)?$")

// withoutJoinedFence removes a fence that shares the first or the last line, as chat allows.
func withoutJoinedFence(lines []Line) []Line {
	if len(lines) > 0 {
		first, last := &lines[0].Text, &lines[len(lines)-1].Text
		*first = trim(strings.TrimPrefix(*first, "```"))
		*last = trim(strings.TrimSuffix(*last, "```"))
	}
	return lines
}
