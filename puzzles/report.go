package puzzles

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Problem is one reason to refuse a file. Title and Message are plain text,
// on one line, and may quote the file.
type Problem struct {
	Puzzle     int // Puzzle counts from 1, and is 0 for the file as a whole.
	Title      string
	Line       int // Line counts from 1, and is 0 for the file as a whole.
	Message    string
	Unwinnable bool // Unwinnable says that the puzzle is well formed, but has no way to win.
}

// String says where the problem is, and then what it is.
func (p Problem) String() string {
	switch {
	case p.Puzzle > 0:
		return fmt.Sprintf("%s, line %d: %s", label(p.Puzzle, p.Title), p.Line, p.Message)
	case p.Line > 0:
		return fmt.Sprintf("line %d: %s", p.Line, p.Message)
	}
	return p.Message
}

func label(number int, title string) string {
	if title == "" {
		return fmt.Sprintf("puzzle %d", number)
	}
	return fmt.Sprintf(`puzzle %d "%s"`, number, title)
}

// Problems is the error that refuses a file. It is in the order of the file.
type Problems []Problem

// Error gives each problem a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Report words the outcome of [Load] as plain text, without a final line end.
// Its first line sums up, and a warning is indented under its subject. It shows no map and no par, so its reader can still play.
func Report(set Set, err error) string {
	if err != nil {
		problems, ok := errors.AsType[Problems](err)
		if !ok {
			problems = Problems{{Message: err.Error()}}
		}
		lines := []string{fmt.Sprintf("The file is refused, with %s.", count(len(problems), "error"))}
		for _, p := range problems {
			lines = append(lines, "error: "+p.String())
		}
		return strings.Join(lines, "\n")
	}
	warnings, warned := map[int][]string{}, 0
	for i, p := range set.Puzzles {
		warnings[i+1] = slices.Clip(p.Warnings)
	}
	for _, w := range set.Warnings() {
		warnings[w.Puzzle] = append(warnings[w.Puzzle], w.Message)
	}
	var lines []string
	list := func(heading string, number int) {
		lines = append(lines, heading)
		for _, w := range warnings[number] {
			lines = append(lines, "  warning: "+w)
			warned++
		}
	}
	list("", 0)
	for i, p := range set.Puzzles {
		heading := fmt.Sprintf("%s, line %d: %s, %d wide, level %d", label(i+1, p.Title), p.Line, count(p.Drive.Floors, "floor"), p.Drive.Width, p.Level)
		if !p.Date.IsZero() {
			heading += p.Date.Format(", on Monday 2 January 2006")
		}
		list(heading, i+1)
	}
	lines[0] = fmt.Sprintf(`"%s": %s, %s.`, set.Name, count(len(set.Puzzles), "puzzle"), count(warned, "warning"))
	return strings.Join(lines, "\n")
}
