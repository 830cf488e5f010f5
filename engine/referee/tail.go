package referee

import (
	"strings"
	"unicode"
)

const tailSize = 64 << 10 // tailSize is in bytes.

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if len(t.data) > 2*tailSize {
		t.data = append(t.data[:0], t.end()...)
	}
	return len(p), nil
}

func (t *tail) end() []byte { return t.data[max(0, len(t.data)-tailSize):] }

// lines returns the text with nothing in it that could drive a terminal.
func (t *tail) lines() []string {
	var lines []string
	for line := range strings.Lines(string(t.end())) {
		lines = append(lines, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
				return unicode.ReplacementChar
			}
			return r
		}, strings.TrimRight(line, "\r\n")))
	}
	return lines
}
