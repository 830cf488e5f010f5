package puzzles

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"clonedrive/puzzles/textfile"
)

// What the bot shows is easily pasted where a set file is wanted. Each such
// paste gets one error that says what to write, instead of one for every line.

var (
	// budgetLine matches the budget under a post, a preview or a map in the terminal.
	// A board's line must not match, since that is only what is left.
	budgetLine = regexp.MustCompile(`(?i)^[-#*_> ]*(\d{1,4}) clones?\W+(?:(\d{1,4}) spare elevators?\W+)?(\d{1,4}) rounds?(?:\W+level \d|\W+close[sd]\b.*)?[*_ .]*$`)
	// playedRow matches a numbered row with a mark of play in it or in place of a
	// laser. A review has two such rows side by side.
	playedRow = regexp.MustCompile(`^\d+ *(?:\*` + drawn + `[|*]|\|` + drawn + `(?:\*|[@<>BE]` + drawn + `\|))$`)
	// barePlayedRow matches one without its number. There B, E or * alone is as likely a slip.
	barePlayedRow = regexp.MustCompile(`^[|*]?[.^SXsxBE` + pieceGlyphs + `]*[@<>][.^SXsx@<>BE` + pieceGlyphs + `]*[|*]?$`)
)

const (
	drawn = `[.^SXsx@<>BE|* \d` + pieceGlyphs + `]*`

	playedAdvice = "this map is from a board or a played route, whose marks (@ < > B E *) hide what is under them; " +
		"copy the daily post's map instead, or write S for the generator and put back what the other marks cover"
)

// matching returns the lines that match any of the patterns, made plain.
func matching(lines []textfile.Line, patterns ...*regexp.Regexp) []textfile.Line {
	var found []textfile.Line
	for _, l := range lines {
		l.Text = plainRow(l.Text)
		if slices.ContainsFunc(patterns, func(re *regexp.Regexp) bool { return re.MatchString(l.Text) }) {
			found = append(found, l)
		}
	}
	return found
}

// keysOf spells a budget line as the lines of a set file.
func keysOf(budget textfile.Line) string {
	m := budgetLine.FindStringSubmatch(budget.Text)
	return fmt.Sprintf("clones = %s, then spare_elevators = %s, then rounds = %s", m[1], cmp.Or(m[2], "0"), m[3])
}

func (f *file) refusePost(number int, budget textfile.Line) {
	f.refuseIn(number, budget.Number, `this is a post as the bot shows it, not a set file; write it as these lines: `+
		`[[puzzle]], then %s, then map = """, then only the map's rows, then """`, keysOf(budget))
}

// refuseMessage refuses a file that is only posts or a board, and reports whether it was.
func (f *file) refuseMessage(lines []textfile.Line) bool {
	for _, budget := range matching(lines, budgetLine) {
		f.refusePost(0, budget)
	}
	if played := matching(lines, playedRow); len(f.problems) == 0 && len(played) > 0 {
		f.refuse(played[0].Number, "%s", playedAdvice)
	}
	return len(f.problems) > 0
}

// withoutPosts refuses each budget line in the map or among the keys of one
// table, and reports whether there was any. The entries that it returns lack
// the rest of the post, which would only add false errors.
func (f *file) withoutPosts(entries []textfile.Entry) (rest []textfile.Entry, pasted bool) {
	var budgets, prose []textfile.Line
	for _, e := range entries {
		if e.Kind == textfile.Broken {
			if l := f.line(e.Line); !strings.Contains(l.Text, "=") {
				prose = append(prose, l)
				continue
			}
		} else if e.Key == "map" {
			if inMap := matching(e.Lines, budgetLine); len(inMap) > 0 {
				budgets = append(budgets, inMap...)
				continue
			}
		}
		rest = append(rest, e)
	}
	loose := matching(prose, budgetLine)
	if len(budgets)+len(loose) == 0 {
		return entries, false
	}
	if len(matching(prose, framedRow)) > 0 { // This is a whole post, which is no part of this table.
		for _, budget := range loose {
			f.refusePost(0, budget)
		}
	} else {
		budgets = append(budgets, loose...)
	}
	for _, budget := range budgets {
		f.refuse(budget.Number, `this is a post's budget line; keep only the map's rows between """ and """, and above map write these lines: %s`, keysOf(budget))
	}
	f.malformed[len(f.set.Puzzles)] = true // It may lack its map and budget.
	return rest, true
}

// line returns the line of the file that an entry starts on.
func (f *file) line(number int) textfile.Line {
	i, _ := slices.BinarySearchFunc(f.lines, number, func(l textfile.Line, n int) int { return l.Number - n })
	return f.lines[i]
}
