package textfile

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A Kind says what an [Entry] is.
type Kind int

// The kinds of entry.
const (
	Table  Kind = iota + 1 // Table is the start of a table, or of one table in an array.
	Text                   // Text is a string, or an array of strings with one to a line.
	Number                 // Number is an integer or a float.
	Other                  // Other is a value of any other type; only a date has a value.
	Broken                 // Broken is not TOML; the value says why, and the key may be empty.
)

// An Entry is a table or a key of a TOML file.
type Entry struct {
	Line  int
	Table string // Table is the table that holds Key or, for a Table, the one that starts, in lower case.
	Key   string // Key is in lower case.
	Kind  Kind
	Lines []Line // Lines hold the value.
}

// Value returns the value as text. Whole numbers are in decimal.
func (e Entry) Value() string {
	texts := make([]string, len(e.Lines))
	for i, l := range e.Lines {
		texts[i] = l.Text
	}
	return strings.Join(texts, "\n")
}

// TOML lists the tables and keys in lines, in order, and goes on after a
// mistake. Beyond TOML, it takes curly quotes as delimiters and any kind of
// space. It leaves a repeated key or table for the caller to judge.
func TOML(lines []Line) []Entry {
	var r reader
	for len(lines) > 0 {
		lines = lines[r.statement(lines):]
	}
	return r.entries
}

type reader struct {
	entries []Entry
	table   []string
	parser  unstable.Parser
	lines   []Line // lines are those of the statement being read.
	// The parser's offsets only grow, so lines are counted from the last one asked for.
	offset, index int
}

// statement reads the header, key or comment that starts lines, and counts the lines that it took.
func (r *reader) statement(lines []Line) int {
	first := lines[0].Text
	if strings.HasPrefix(first, "#") {
		return 1
	}
	// Valid TOML comes first: "“”" is a whole string, not three opening quotes.
	if r.read(lines[:1], first) {
		return 1
	}
	n, closed := statementLength(lines)
	text := Entry{Lines: lines[:n]}.Value()
	if closed && (r.read(lines[:n], text) || r.read(lines[:n], straighten(text))) {
		return n
	}
	r.broken(lines[0], diagnose(text, closed))
	if n == 1 && runsOn.MatchString(plain(first)) {
		n += textLength(lines[1:])
	}
	return n
}

// broken notes a mistake along with the key or table that was meant, so that
// it does not cause others.
func (r *reader) broken(l Line, why string) {
	e := Entry{Line: l.Number, Kind: Broken, Lines: []Line{{l.Number, why}}}
	if m := brokenHeader.FindStringSubmatch(plain(l.Text)); m != nil {
		r.startTable(l.Number, []string{strings.ToLower(m[1])})
	} else if end := strings.IndexAny(l.Text, "=:"); end >= 0 {
		e.Key = strings.ToLower(trim(l.Text[:end]))
	}
	e.Table = strings.Join(r.table, ".")
	r.entries = append(r.entries, e)
}

func (r *reader) startTable(line int, table []string) {
	r.table = table
	r.entries = append(r.entries, Entry{Line: line, Table: strings.Join(table, "."), Kind: Table})
}

// read takes text, which stands on lines, if it is one expression.
func (r *reader) read(lines []Line, text string) bool {
	data := []byte(text)
	r.parser.Reset(data)
	if !r.parser.NextExpression() || r.parser.NextExpression() || r.parser.Error() != nil {
		return false
	}
	r.parser.Reset(data)
	r.parser.NextExpression()
	r.lines, r.offset, r.index = lines, 0, 0
	if n := r.parser.Expression(); n.Kind == unstable.KeyValue {
		r.keyValue(r.table, n)
	} else {
		r.startTable(lines[0].Number, path(nil, n))
	}
	return true
}

// path appends the key of n to table. Nobody means a path that is very deep or
// long, and every later entry would repeat it, so it is cut short.
func path(table []string, n *unstable.Node) []string {
	const deepest, longest = 8, 100
	parts := append([]string(nil), table[:min(len(table), deepest-1)]...)
	for it := n.Key(); it.Next() && len(parts) < deepest; {
		part := it.Node().Data
		parts = append(parts, strings.ToLower(string(part[:min(len(part), longest)])))
	}
	return parts
}

func (r *reader) keyValue(table []string, n *unstable.Node) {
	parts, key := path(table, n), n.Key()
	key.Next()
	last := len(parts) - 1
	e := Entry{Line: r.lines[r.lineIndex(key.Node())].Number, Table: strings.Join(parts[:last], "."), Key: parts[last], Kind: Other}
	switch v := n.Value(); {
	case v.Kind == unstable.InlineTable:
		r.inlineTable(parts, v)
		return
	case arrayOf(v, unstable.InlineTable):
		for it := v.Children(); it.Next(); {
			r.inlineTable(parts, it.Node())
		}
		return
	case arrayOf(v, unstable.String):
		e.Kind = Text
		for it := v.Children(); it.Next(); {
			e.Lines = append(e.Lines, r.text(it.Node())...)
		}
	case v.Kind == unstable.String:
		e.Kind, e.Lines = Text, r.text(v)
	case v.Kind == unstable.Integer, v.Kind == unstable.Float:
		number := string(v.Data)
		if whole, err := strconv.ParseInt(number, 0, 64); err == nil {
			number = strconv.FormatInt(whole, 10)
		}
		e.Kind, e.Lines = Number, []Line{{e.Line, number}}
	case v.Kind == unstable.LocalDate, v.Kind == unstable.LocalDateTime, v.Kind == unstable.DateTime:
		e.Lines = []Line{{e.Line, string(v.Data)}}
	}
	r.entries = append(r.entries, e)
}

func arrayOf(n *unstable.Node, kind unstable.Kind) bool {
	if n.Kind != unstable.Array || n.Child() == nil {
		return false
	}
	for it := n.Children(); it.Next(); {
		if it.Node().Kind != kind {
			return false
		}
	}
	return true
}

func (r *reader) inlineTable(table []string, n *unstable.Node) {
	r.entries = append(r.entries, Entry{Line: r.lines[r.lineIndex(n)].Number, Table: strings.Join(table, "."), Kind: Table})
	for it := n.Children(); it.Next(); {
		r.keyValue(table, it.Node())
	}
}

// text splits a string into the lines that are not blank or a code fence, each with its place in the file.
func (r *reader) text(n *unstable.Node) []Line {
	raw := string(r.parser.Raw(n.Raw))
	index := r.lineIndex(n)
	last := index + strings.Count(raw, "\n")
	if strings.Index(raw, "\n") == len(`"""`) {
		index++
	}
	var lines []Line
	parts := strings.Split(string(n.Data), "\n")
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if part != "" && (len(parts) == 1 || !fence.MatchString(part)) {
			lines = append(lines, Line{r.lines[min(index, last)].Number, part})
		}
		index++
	}
	return lines
}

func (r *reader) lineIndex(n *unstable.Node) int {
	for data := r.parser.Data(); r.offset < int(n.Raw.Offset); r.offset++ {
		if data[r.offset] == '\n' {
			r.index++
		}
	}
	return r.index
}

// Nearest returns the known name that key most resembles, or "" if none is
// close. It is the same name if only case, spaces, dashes and underscores differ.
func Nearest(key string, known ...string) (name string, same bool) {
	fold := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r == '_' || r == '-' || r == ' ' {
				return -1
			}
			return r
		}, strings.ToLower(s))
	}
	key = fold(key)
	const farthest = 3
	best := farthest + 1
	for _, k := range known {
		folded := fold(k)
		if folded == key {
			return k, true
		}
		if len(key) < 3 || len(key) > 2*len(folded)+farthest {
			continue
		}
		distance := levenshtein.ComputeDistance(key, folded)
		if strings.Contains(folded, key) || strings.Contains(key, folded) || strings.HasPrefix(folded, key[:len(key)-1]) {
			distance = min(distance, 2)
		} else if distance > (len(folded)+1)/2 {
			continue
		}
		if distance < best {
			name, best = k, distance
		}
	}
	return name, false
}
