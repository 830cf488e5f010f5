package engine

import (
	"regexp"
	"strings"
	"unicode"

	"clonedrive/engine/digits"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	actionToken tokenKind = iota + 1
	numberToken
	timesToken // This is x, * or ×, which ties a number to a move.
	atToken    // This is at or @, which leads to a place.
	colonToken
	thenToken // This separates, as a space does.
	onToken   // This is "carry on", for as many rounds as the next move says.
)

// A token is text[start:end] of the normalised input.
type token struct {
	kind       tokenKind
	action     Action
	number     int
	start, end int
}

// words is searched in order, so a word stands before the letter that starts it.
var words = []struct {
	text string
	token
}{
	{"wait", token{kind: actionToken, action: Wait}},
	{"block", token{kind: actionToken, action: Block}},
	{"build", token{kind: actionToken, action: Elevator}},
	{"elevator", token{kind: actionToken, action: Elevator}},
	{"then", token{kind: thenToken}},
	{"and", token{kind: thenToken}},
	{"turn", token{kind: actionToken, action: Block}},
	{"at", token{kind: atToken}},
	{"w", token{kind: actionToken, action: Wait}},
	{"b", token{kind: actionToken, action: Block}},
	{"e", token{kind: actionToken, action: Elevator}},
	{"x", token{kind: timesToken}},
	// Cyrillic and Greek letters that look the same.
	{"\u0412", token{kind: actionToken, action: Block}},
	{"\u0392", token{kind: actionToken, action: Block}},
	{"\u0415", token{kind: actionToken, action: Elevator}},
	{"\u0395", token{kind: actionToken, action: Elevator}},
	{"\u0425", token{kind: timesToken}},
	{"\u03a7", token{kind: timesToken}},
	{"*", token{kind: timesToken}},
	{"×", token{kind: timesToken}},
	{"@", token{kind: atToken}},
	{":", token{kind: colonToken}},
	{"∶", token{kind: colonToken}},
	{"꞉", token{kind: colonToken}},
	{"։", token{kind: colonToken}},
}

// phrases are the board's own words, and are searched first.
var phrases = []struct {
	pattern *regexp.Regexp
	token
}{
	{regexp.MustCompile(`(?i)^turn[\s-]*(?:a?round|back)(?:\s+here)?`), token{kind: actionToken, action: Block}},
	{regexp.MustCompile(`(?i)^(?:turn|block)\s+here`), token{kind: actionToken, action: Block}},
	{regexp.MustCompile(`(?i)^build\s+(?:an\s+elevator(?:\s+here)?|here)`), token{kind: actionToken, action: Elevator}},
	{regexp.MustCompile(`(?i)^(?:carry|walk)\s+on`), token{kind: onToken}},
}

// gloss matches what only explains the number before it, as in "wait 5 rounds", and a hint's "B 0:5 (block)".
var gloss = regexp.MustCompile("(?i)^[\\s`]*(?:rounds?\\b|\\((?:turn round|block|build)\\))")

// waitGloss matches what a hint says after a wait.
var waitGloss = regexp.MustCompile("(?i)^[\\s`]*\\(wait, [^()]{0,60}\\)")

// caption matches what stands before moves that are copied from the bot, or from a command.
var caption = regexp.MustCompile(`(?i)^\s*(?:/solve\s*)?(?:moves:|so far:|read as)?`)

var markup = strings.NewReplacer("```text", "```", "**", " ")

// normalise undoes what keyboards and chat do to text: full-width forms, other
// scripts' digits, invisible marks, bold, a caption, and the language on a code fence.
func normalise(text string) string {
	text = caption.ReplaceAllString(markup.Replace(text), "")
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, digits.Plain(norm.NFKC.String(text)))
}

func separates(r rune) bool {
	if '0' <= r && r <= ':' || 'A' <= r && r <= 'Z' { // Most typed moves need no more than this.
		return false
	}
	arrow := '←' <= r && r <= '⇿' || '➔' <= r && r <= '➾' || '⟰' <= r && r <= '⟿' || '⬅' <= r && r <= '⬍'
	return arrow || unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Quotation_Mark) ||
		strings.ContainsRune(",;.、。،؛۔٫٬՝।॥፣።၊·・`|()=>🛑▶", r)
}

func scan(text string) ([]token, error) {
	tokens, glossed := make([]token, 0, len(text)/2), strings.ContainsAny(text, "(rR")
	for at := 0; ; {
		skip := strings.IndexFunc(text[at:], func(r rune) bool { return !separates(r) })
		if skip < 0 {
			return tokens, nil
		}
		t, ok := scanToken(text, at+skip)
		if !ok {
			return nil, notAMove(wordAround(text, at+skip))
		}
		at = t.end
		if t.kind != thenToken {
			tokens = append(tokens, t)
		}
		if !glossed {
			continue
		}
		if t.kind == numberToken {
			at += len(gloss.FindString(text[at:]))
		} else if t.action == Wait {
			at += len(waitGloss.FindString(text[at:]))
		}
	}
}

func scanToken(text string, at int) (token, bool) {
	t := token{kind: numberToken, start: at, end: at}
	for ; t.end < len(text) && '0' <= text[t.end] && text[t.end] <= '9'; t.end++ {
		const beyondEveryLimit = 1 << 20
		t.number = min(t.number*10+int(text[t.end]-'0'), beyondEveryLimit)
	}
	if t.end > at {
		return t, true
	}
	for _, p := range phrases {
		if at+1 == len(text) || text[at+1] < 'A' { // A phrase begins with a word.
			break
		}
		if found := p.pattern.FindString(text[at:]); found != "" {
			p.start, p.end = at, at+len(found)
			return p.token, true
		}
	}
	for _, w := range words {
		if end := at + len(w.text); end <= len(text) && strings.EqualFold(text[at:end], w.text) {
			w.start, w.end = at, end
			return w.token, true
		}
	}
	return token{}, false
}

// wordAround returns the text between the separators on either side of at.
func wordAround(text string, at int) string {
	inWord := func(r rune) bool { return !separates(r) }
	start := len(strings.TrimRightFunc(text[:at], inWord))
	end := len(text) - len(strings.TrimLeftFunc(text[at:], inWord))
	return excerpt(text[start:end])
}

func excerpt(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
