package textfile

import (
	"regexp"
	"slices"
	"strings"

	"clonedrive/engine/digits"
)

// The quotes that keyboards and word processors put for " and for '.
const (
	doubleQuotes = `"“”„‟«»＂`
	singleQuotes = `'‘’‚‛`
)

var (
	tripleQuote = regexp.MustCompile(`[` + doubleQuotes + `]{3}|[` + singleQuotes + `]{3}`)
	// newStatement matches a header or a key, which ends a text whose closing quotes are missing.
	newStatement = regexp.MustCompile(`^(?:\[+ *\w\w|\w\w[\w\s\p{Zs}.-]*=)`)
	// runsOn matches a key whose value may go on below: it has none, or only an opening quote.
	runsOn       = regexp.MustCompile(`^[^=:]*[=:] *(?:["']+[^"']*|\|)?$`)
	brokenHeader = regexp.MustCompile(`^\[+ *(\w{1,100})`)
	// looseHeader matches a header whose name would need quotes, such as [[puzzle 1]].
	looseHeader = regexp.MustCompile(`^(\[\[?) *(\pL+[ #:(][^\[\]'"]*)(\]\]?) *(?:#.*)?$`)
	// quoted matches a whole string and any comment after it.
	quoted = regexp.MustCompile(`(?s)^(?:` +
		`[` + doubleQuotes + `]{3}(?P<long>.*?)[` + doubleQuotes + `]{3}|` +
		`[` + singleQuotes + `]{3}(?P<longLiteral>.*?)[` + singleQuotes + `]{3}|` +
		`[` + doubleQuotes + `](?P<short>.*?)[` + doubleQuotes + `]|` +
		`[` + singleQuotes + `](?P<shortLiteral>.*?)[` + singleQuotes + `]` +
		`)[\s\p{Zs}]*(?:#[^\n]*)?$`)
	escapeOrQuote = regexp.MustCompile(`\\.|"`)
	leadingZeros  = regexp.MustCompile(`^0+(\d)`)
)

// statementLength counts the lines of the header or key that starts
// lines, and reports whether its quotes and brackets close.
func statementLength(lines []Line) (n int, closed bool) {
	_, value, _ := strings.Cut(lines[0].Text, "=")
	value = trim(value)
	if value == "" {
		return 1, true
	}
	if value[0] == '[' || value[0] == '{' {
		return bracketedLength(value, lines)
	}
	open := tripleQuote.FindStringIndex(value)
	if open == nil || open[0] != 0 || tripleQuote.MatchString(value[open[1]:]) {
		return 1, true
	}
	// The quotes of TOML close before any others, which may then stand inside.
	ends := []func(string) bool{tripleQuote.MatchString}
	if opener := value[:open[1]]; opener == `"""` || opener == "'''" {
		ends = slices.Insert(ends, 0, func(s string) bool { return strings.Contains(s, opener) })
	}
	// No search reads on past its end. Only the last text with its opener searches in vain, so reading stays linear.
	for _, end := range ends {
		for n = 1; n < len(lines) && !newStatement.MatchString(lines[n].Text); n++ {
			if end(lines[n].Text) {
				return n + 1, true
			}
		}
	}
	return n, false
}

// textLength counts the lines before the next header or key.
func textLength(lines []Line) int {
	for i, l := range lines {
		if newStatement.MatchString(l.Text) {
			return i
		}
	}
	return len(lines)
}

var basicString = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"`)

// opened counts the brackets that a line opens, less those that it closes, outside strings and comments.
func opened(line string) (n int) {
	quotesClose := true // If one quote does not close, no later one will, and looking again each time would be quadratic.
	for i := 0; i < len(line) && line[i] != '#'; i++ {
		switch c, rest := line[i], line[i:]; {
		case c == '[' || c == '{':
			n++
		case c == ']' || c == '}':
			n--
		case strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`):
			i += 2
		case c == '\'':
			i += strings.IndexByte(rest[1:], '\'') + 1
		case c == '"' && quotesClose:
			length := len(basicString.FindString(rest))
			i, quotesClose = i+max(length-1, 0), length > 0
		}
	}
	return n
}

func bracketedLength(value string, lines []Line) (n int, closed bool) {
	depth := 0
	for n = 1; ; n++ {
		depth += opened(value)
		if depth <= 0 {
			return n, true
		}
		if n == len(lines) || strings.HasPrefix(lines[n].Text, "[[") {
			return n, false
		}
		value = lines[n].Text
	}
}

// straighten rewrites a statement that is not TOML with plain quotes and
// spaces. What stands between the quotes of a string keeps its meaning.
func straighten(statement string) string {
	if m := looseHeader.FindStringSubmatch(plain(statement)); m != nil {
		return m[1] + "'" + trim(m[2]) + "'" + m[3]
	}
	key, value, ok := strings.Cut(statement, "=")
	if !ok || strings.HasPrefix(key, "[") {
		return plain(statement)
	}
	key = strings.Join(strings.Fields(plain(key)), "_") + "="
	value = trim(value)
	m := quoted.FindStringSubmatchIndex(value)
	for i, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if m == nil || m[2*i+2] < 0 {
			continue
		}
		inside := value[m[2*i+2]:m[2*i+3]]
		switch {
		case quote == `"` && value[0] != '"':
			inside = escapeOrQuote.ReplaceAllStringFunc(inside, func(s string) string { return `\` + strings.TrimPrefix(s, `\`) })
		case quote == `'` && value[0] != '\'':
			quote = `'''` // Such a string may hold an apostrophe.
		}
		return key + quote + inside + quote
	}
	return key + leadingZeros.ReplaceAllString(digits.Plain(plain(value)), "$1")
}

// plain replaces every unusual quote and space.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(doubleQuotes, r):
			return '"'
		case strings.ContainsRune(singleQuotes, r):
			return '\''
		case r != '\n' && blank(r):
			return ' '
		}
		return r
	}, s)
}

// diagnose says why a statement is not TOML, without quoting it.
func diagnose(statement string, closed bool) string {
	_, value, isKey := strings.Cut(plain(statement), "=")
	value = trim(value)
	switch {
	case strings.HasPrefix(statement, "["):
		return "this header cannot be read; it needs a line of its own, with only a name between its brackets, and as many ] as ["
	case !isKey:
		return `this line is not of the form key = value; start a comment with #, and put text of several lines between """ and """`
	case value == "" || value[0] == '#':
		return `a value must follow the = on the same line; text of several lines goes between """ and """`
	case value[0] == '[' || value[0] == '{':
		return "this list cannot be read; check its quotes, commas and closing bracket"
	case !closed:
		return `the text that starts here never ends; put the same three quotes (""") after its last line`
	case value[0] == '"' && strings.Contains(value, `\`):
		return `a backslash between double quotes starts an escape; write it twice (\\), or use 'single quotes'`
	case value[0] == '"' || value[0] == '\'':
		return `this text cannot be read; it needs the same quotes at both ends, none of them inside, and nothing after it but a # comment. Text of several lines goes between """ and """`
	}
	return `this line cannot be read; write text in quotes (key = "text") and a number as digits alone (key = 5)`
}
