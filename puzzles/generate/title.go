package generate

import (
	_ "embed" // The titles are embedded.
	"math/rand/v2"
	"strings"
)

// titles is sections of one entry a line, each under its name and a colon.
// In an entry, {name} stands for any entry of that section. Tales have two such
// gaps and quips one, so tales are drawn more often to keep repeats rare.
//
//go:embed titles.txt
var titles string

// Title draws a name for a drive.
func Title(random *rand.Rand) string {
	text := "{title}"
	for {
		before, rest, found := strings.Cut(text, "{")
		if !found {
			return strings.ToUpper(text[:1]) + text[1:]
		}
		name, after, _ := strings.Cut(rest, "}")
		entries := section(name)
		text = before + entries[random.IntN(len(entries))] + after
	}
}

func section(name string) []string {
	// Git may check the file out with either line end.
	_, rest, _ := strings.Cut("\n"+strings.ReplaceAll(titles, "\r", ""), "\n"+name+":\n")
	entries, _, _ := strings.Cut(rest, "\n\n")
	return strings.Split(strings.TrimSpace(entries), "\n")
}
