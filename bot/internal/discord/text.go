package discord

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

const (
	zeroWidthSpace     = "\u200b"
	firstStrongIsolate = "\u2068"
	popIsolate         = "\u2069"
)

// Escape makes a name or title show as typed, on one line, wherever Discord
// renders markdown. The result can be over twice as long: clip first.
func Escape(s string) string {
	s = strings.TrimSpace(oneLine(s))
	var b strings.Builder
	b.Grow(len(s))
	inNumber := true // After digits alone, a full stop would start a list.
	for i, r := range s {
		switch {
		case strings.ContainsRune("\\*_~`|<>#-[]:", r), r == '.' && inNumber && i > 0:
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '@':
			b.WriteString("@" + zeroWidthSpace) // A backslash does not stop @everyone.
		case r == '/' && i > 0 && isInviteHost(s[:i]):
			b.WriteString(`\/`)
		default:
			b.WriteRune(r)
		}
		inNumber = inNumber && '0' <= r && r <= '9'
	}
	return isolate(b.String())
}

// isInviteHost reports whether s ends in a host that Discord links even without a scheme.
func isInviteHost(s string) bool {
	s = strings.ToLower(s[max(0, len(s)-len("discordapp.com")):])
	return strings.HasSuffix(s, "discord.gg") || strings.HasSuffix(s, "discord.com") || s == "discordapp.com"
}

// Code shows typed text as inline code, on one line.
func Code(s string) string {
	s = oneLine(s)
	switch {
	case strings.TrimSpace(s) == "":
		return "` `"
	case strings.Contains(s, "`"):
		return isolate("`` " + splitBackticks(s) + " ``")
	}
	return isolate("`" + s + "`")
}

// Fence shows lines of text as a code block.
func Fence(s string) string {
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(s, "\r\n", "\n"), "\n"), "\n")
	for i, line := range lines {
		lines[i] = splitBackticks(oneLine(line))
	}
	return "```\n" + strings.Join(lines, "\n") + "\n```"
}

// Clip shortens s to at most n code points, ending in an ellipsis if it was cut.
func Clip(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	if n <= 0 {
		return ""
	}
	return string([]rune(s)[:n-1]) + "…"
}

// Timestamp shows t in the reader's zone. Style 'R' is relative ("in 3
// hours"), 't' a time, 'D' a date, and 'f' both.
func Timestamp(t time.Time, style byte) string {
	return fmt.Sprintf("<t:%d:%c>", t.Unix(), style)
}

// oneLine turns line breaks and tabs into spaces, and drops other control
// characters, those that steer the direction of text included.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s)
}

// splitBackticks leaves no two backticks side by side, as no escape works inside code.
func splitBackticks(s string) string {
	for strings.Contains(s, "``") {
		s = strings.ReplaceAll(s, "``", "`"+zeroWidthSpace+"`")
	}
	return s
}

// isolate keeps right-to-left text from reordering what stands beside it.
func isolate(s string) string {
	if !strings.ContainsFunc(s, rightToLeft) {
		return s
	}
	return firstStrongIsolate + s + popIsolate
}

func rightToLeft(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL || p.Class() == bidi.AN
}
