package puzzles

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"clonedrive/internal/digits"
	"clonedrive/puzzles/textfile"
)

// schedule gives the puzzle being read its own date or, in an event, the one after the puzzle before it.
func (f *file) schedule(p *Puzzle, e textfile.Entry) {
	number, start := len(f.set.Puzzles), f.set.Start
	switch {
	case e.Kind != 0:
		p.Date, p.DateLine = f.date(e), e.Line
	case number == 1:
		p.Date, p.DateLine = start, f.startLine
	case !start.IsZero() && !f.set.Puzzles[number-2].Date.IsZero():
		before := f.set.Puzzles[number-2]
		p.Date, p.DateLine = before.Date.AddDate(0, 0, 1), before.DateLine
	}
	line := cmp.Or(e.Line, p.Line)
	switch other := f.dated[p.Date]; {
	case p.Date.IsZero():
	case p.Date.Before(start):
		f.refuse(line, "its date, %s, is before the event's start on line %d", p.Date.Format(time.DateOnly), f.startLine)
	case other != 0:
		f.refuse(line, "its date, %s, is also that of puzzle %d; a date has one puzzle", p.Date.Format(time.DateOnly), other)
	default:
		f.dated[p.Date] = number
	}
}

// unquoted reads a date that is no TOML, such as 26/04/2027, as if it stood in quotes.
func (f *file) unquoted(e textfile.Entry) textfile.Entry {
	i, _ := slices.BinarySearchFunc(f.lines, e.Line, func(l textfile.Line, number int) int { return l.Number - number })
	_, value, found := strings.Cut(f.lines[i].Text, "=")
	if value, _, _ = strings.Cut(value, "#"); !found || strings.ContainsAny(value, `"'“”`) {
		f.refuse(e.Line, "%s", e.Value())
		return e
	}
	e.Kind, e.Lines = textfile.Text, []textfile.Line{{Number: e.Line, Text: strings.TrimSpace(value)}}
	return e
}

func (f *file) date(e textfile.Entry) time.Time {
	if !given(e) {
		return time.Time{}
	}
	date, err := readDate(e.Value())
	if err != nil {
		f.refuse(e.Line, "the %s %s %v; write it like %s = 2027-04-26, with the year first", e.Key, quote(e.Value()), err, e.Key)
	}
	return date
}

var (
	timeOfDay = regexp.MustCompile(`[t ] ?(\d\d?:\d\d)(?::\d\d(?:\.0+)?)?(?:z|[+-]\d\d:\d\d| ?am| ?pm)?$`)
	dateParts = regexp.MustCompile(`\d+|\pL+`)
	packed    = regexp.MustCompile(`^(20\d\d)(\d\d)(\d\d)$`)
	// fillers stand between the parts of a date, and say nothing.
	fillers = []string{"st", "nd", "rd", "th", "of", "the", "年", "月", "日"}

	errNoDate = errors.New("is not a date")
)

// readDate takes the day, month and year in any order that can mean only one date.
func readDate(text string) (time.Time, error) {
	const longest = 60
	if len(text) > longest {
		return time.Time{}, errNoDate
	}
	text = strings.ToLower(digits.Plain(norm.NFKC.String(text)))
	if m := timeOfDay.FindStringSubmatch(text); m != nil {
		if strings.Trim(m[1], "0:") != "" { // a spreadsheet writes midnight
			return time.Time{}, errors.New("has a time of day, but days open at the server's post time")
		}
		text = strings.TrimSuffix(text, m[0])
	}
	var numbers []int
	month, weekday := 0, 0
	for _, part := range dateParts.FindAllString(packed.ReplaceAllString(text, "$1-$2-$3"), -1) {
		n, err := strconv.Atoi(part)
		m, w := named(part, 12, func(n int) fmt.Stringer { return time.Month(n) }), named(part, 7, func(n int) fmt.Stringer { return time.Weekday(n % 7) })
		switch {
		case err == nil:
			numbers = append(numbers, n)
		case m != 0 && month == 0:
			month = m
		case w != 0 && weekday == 0:
			weekday = w
		case !slices.Contains(fillers, part):
			return time.Time{}, errNoDate
		}
	}
	date, err := dateOf(numbers, month)
	if err == nil && weekday != 0 && date.Weekday() != time.Weekday(weekday%7) {
		return time.Time{}, fmt.Errorf("is a %v", date.Weekday())
	}
	return date, err
}

// named returns the number, from 1, of the name that a word of three letters or more begins; or 0.
func named(word string, names int, name func(int) fmt.Stringer) int {
	for n := 1; n <= names && len(word) >= 3; n++ {
		if strings.HasPrefix(strings.ToLower(name(n).String()), word) {
			return n
		}
	}
	return 0
}

// dateOf sorts out the numbers of a date, whose month is 0 unless it was named.
func dateOf(numbers []int, month int) (time.Time, error) {
	parts := len(numbers) + min(month, 1)
	at := slices.IndexFunc(numbers, func(n int) bool { return n >= 2000 && n < 3000 })
	switch {
	case at < 0 && (parts == 2 || parts == 3):
		return time.Time{}, errors.New("lacks a year of four digits")
	case parts != 3 || month == 0 && at == 1:
		return time.Time{}, errNoDate
	}
	year, rest := numbers[at], slices.Concat(numbers[:at], numbers[at+1:])
	day := rest[len(rest)-1]
	switch {
	case month != 0:
	case at == 0 || day > 12 || rest[0] == day:
		month = rest[0]
	case rest[0] > 12:
		day, month = rest[0], rest[1]
	case min(rest[0], day) > 0:
		return time.Time{}, fmt.Errorf("could be %d %v or %d %v", rest[0], time.Month(day), day, time.Month(rest[0]))
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if date.Day() != day || int(date.Month()) != month {
		return time.Time{}, errors.New("is in no calendar")
	}
	return date, nil
}
