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

	"clonedrive/engine/digits"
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
	value, _, _ = strings.Cut(value, "#")
	if !found || strings.ContainsAny(value, `"'“”`) {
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
	timeOfDay = regexp.MustCompile(`[t ] ?(\d\d?):(\d\d(?::\d\d(?:\.0+)?)?)(?: ?(?:z|utc|uhr|h|[+-]\d\d:\d\d|([ap])\.? ?m\.?))?$`)
	dateParts = regexp.MustCompile(`\d+|\p{Han}曜日?|\p{Han}|\pL+`)
	packed    = regexp.MustCompile(`^(20\d\d)(\d\d)(\d\d)$`)

	errNoDate = errors.New("is not a date")
)

// readDate takes the day, month and year in any order that can mean only one date.
func readDate(text string) (time.Time, error) {
	const longest = 120 // This is in bytes.
	if len(text) > longest {
		return time.Time{}, errNoDate
	}
	text = digits.Plain(foldDate(strings.TrimSpace(text)))
	if m := timeOfDay.FindStringSubmatch(text); m != nil {
		if !isMidnight(m[1], m[2], m[3]) { // A spreadsheet writes midnight after a date.
			return time.Time{}, errors.New("has a time of day, but days open at the server's post time")
		}
		text = strings.TrimSuffix(text, m[0])
	}
	var numbers []int
	var words []string
	for _, part := range dateParts.FindAllString(packed.ReplaceAllString(text, "$1-$2-$3"), -1) {
		if n, err := strconv.Atoi(part); err == nil {
			numbers = append(numbers, n)
		} else {
			words = append(words, part)
		}
	}
	// No two of the languages give one name to different months, so the first reading that holds together is right.
	var firstErr error
	for _, language := range dateLanguages() {
		month, weekday, ok := language.read(words)
		if !ok {
			continue
		}
		date, err := dateOf(numbers, month)
		if err == nil && weekday != 0 && date.Weekday() != time.Weekday(weekday-1) {
			err = fmt.Errorf("is a %v", date.Weekday())
		}
		if err == nil {
			return date, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return time.Time{}, cmp.Or(firstErr, errNoDate)
}

func isMidnight(hour, rest, half string) bool {
	return strings.Trim(rest, "0:.") == "" && (half != "p" && strings.Trim(hour, "0") == "" || half == "a" && hour == "12")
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
