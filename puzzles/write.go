package puzzles

import (
	"cmp"
	_ "embed" // The template is embedded.
	"fmt"
	"strings"
	"time"
)

//go:embed template.toml
var template string

// Template returns a commented set file for an author to start from.
func Template() []byte { return []byte(template) }

// TOML writes s as a set file that loads back to the same puzzles. Names that
// [Load] would refuse are first cut to one line of the allowed length.
func (s Set) TOML() []byte {
	var b []byte
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	story := func(key, value string, limit int) {
		value = shorten(value, limit)
		if value != "" {
			b = fmt.Appendf(b, "%s = \"%s\"\n", key, escape.Replace(value))
		}
	}
	text := func(key, value string) { story(key, value, MaxNameLength) }
	date := func(key string, value time.Time) {
		if !value.IsZero() {
			b = fmt.Appendf(b, "%s = %s\n", key, value.Format(time.DateOnly))
		}
	}
	number := func(key string, n int) {
		if n != 0 {
			b = fmt.Appendf(b, "%s = %d\n", key, n)
		}
	}
	text("name", s.Name)
	text("author", s.Author)
	date("start", s.Start)
	story("description", s.Description, maxDescription)
	story("epilogue", s.Epilogue, maxDescription)
	implied := s.Start // A date is left out where it can be, so that a new start moves the whole event.
	for _, p := range s.Puzzles {
		if len(b) > 0 {
			b = append(b, '\n')
		}
		b = append(b, "[[puzzle]]\n"...)
		text("title", p.Title)
		if p.Author != s.Author {
			text("author", p.Author)
		}
		if !p.Date.Equal(implied) {
			date("date", p.Date)
		}
		if !s.Start.IsZero() {
			implied = cmp.Or(p.Date, implied).AddDate(0, 0, 1)
		}
		story("note", p.Note, maxNote)
		story("ending", p.Ending, maxNote)
		number("clones", p.Drive.Clones)
		number("spare_elevators", p.Drive.Spares)
		number("rounds", p.Drive.Rounds)
		b = fmt.Appendf(b, "map = \"\"\"\n%s\n\"\"\"\n", strings.Join(p.Drive.Rows(), "\n"))
	}
	return b
}
