package editor

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/width"

	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/textfile"
)

// A draft is a set as the keys of its file. It may be half made, which a [puzzles.Set] cannot be.
// Package puzzles judges it by reading it as a file, so the editor and the checker cannot disagree.
type draft struct {
	Set     keys   `json:"set"`
	Puzzles []keys `json:"puzzles"`
}

// keys are those of one table, with their values as text. An empty value leaves its key out.
type keys map[string]string

// The page has a field for each of these, and a file has them in this order.
var (
	setKeys    = []string{"name", "author", "start", "description", "epilogue"}
	puzzleKeys = []string{"title", "author", "date", "note", "ending", "clones", "spare_elevators", "rounds", "map"}
	numberKeys = []string{"clones", "spare_elevators", "rounds"}
)

// blank is the puzzle that an author starts from.
func blank() keys {
	return keys{"clones": "6", "map": "..X.........\n............\n............\n......S....."}
}

// drive leaves out all but the map and the budget.
func (k keys) drive() keys {
	return keys{"map": k["map"], "clones": k["clones"], "spare_elevators": k["spare_elevators"], "rounds": k["rounds"]}
}

// with returns a copy in which some keys are replaced.
func (k keys) with(changes keys) keys {
	changed := keys{}
	maps.Copy(changed, k)
	maps.Copy(changed, changes)
	return changed
}

func budgetOf(d engine.Drive) keys {
	return keys{"clones": strconv.Itoa(d.Clones), "spare_elevators": strconv.Itoa(d.Spares), "rounds": view.When(d.Rounds > 0, strconv.Itoa(d.Rounds))}
}

var (
	drawnRow   = regexp.MustCompile(`^[` + regexp.QuoteMeta(".S^X#vO+KD$") + `]+$`)
	lineBreaks = strings.NewReplacer("\r", "", "\n", " ", "\u2028", " ", "\u2029", " ", "\u0085", " ")
)

// drawable reports whether the page can show a map, whatever rules it breaks.
func drawable(grid string) bool {
	rows := strings.Split(grid, "\n")
	return len(rows) <= engine.MaxFloors && len(rows[0]) <= engine.MaxWidth &&
		!slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) || !drawnRow.MatchString(row) })
}

// text writes the draft as a set file, which need not load.
func (d draft) text() []byte {
	text := d.Set.appendTo(nil, setKeys)
	for _, p := range d.Puzzles {
		text = p.appendTo(append(text, "\n[[puzzle]]\n"...), puzzleKeys)
	}
	return bytes.TrimLeft(text, "\n")
}

func (k keys) appendTo(text []byte, order []string) []byte {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(key string) bool { return slices.Contains(order, key) })
	for _, key := range slices.Concat(order, others) {
		value := strings.TrimSpace(k[key])
		switch n, notWhole := strconv.Atoi(value); {
		case value == "":
		case key == "map" && drawable(value):
			text = fmt.Appendf(text, "map = \"\"\"\n%s\n\"\"\"\n", value)
		case notWhole == nil && slices.Contains(numberKeys, key):
			text = fmt.Appendf(text, "%s = %d\n", key, n)
		default:
			line, _ := toml.Marshal(keys{key: lineBreaks.Replace(value)}) // Any text can be written.
			text = append(text, line...)
		}
	}
	return text
}

// file is the draft's text as package puzzles writes it, if it is whole enough for that.
func (d draft) file(name string) []byte {
	set, err := puzzles.Read(name, d.text())
	if err != nil {
		return d.text()
	}
	return set.TOML()
}

// draftOf opens any file that can be read, and plain TOML whose mistakes the page can show and mend.
// Otherwise its error is the checker's.
func draftOf(name string, file []byte) (draft, error) {
	set, problems := puzzles.Read(name, file)
	if problems == nil {
		return decode(set.TOML())
	}
	if len(file) > puzzles.MaxFileSize {
		return draft{}, problems
	}
	d, err := decode(bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n")))
	unfit := func(p keys) bool { return !p.within(puzzleKeys) || !drawable(p["map"]) }
	if err != nil || len(d.Puzzles) == 0 || len(d.Puzzles) > puzzles.MaxPuzzles || !d.Set.within(setKeys) || slices.ContainsFunc(d.Puzzles, unfit) {
		return draft{}, problems
	}
	return d, nil
}

func (k keys) within(known []string) bool {
	for key := range k {
		if !slices.Contains(known, key) {
			return false
		}
	}
	return true
}

func decode(file []byte) (d draft, err error) {
	var head map[string]any
	var body struct{ Puzzle []map[string]any }
	err = errors.Join(toml.Unmarshal(file, &head), toml.Unmarshal(file, &body))
	delete(head, "puzzle")
	asText := func(table map[string]any) keys {
		k := keys{}
		for key, value := range table {
			switch value.(type) {
			case string, int64, toml.LocalDate:
				k[key] = strings.TrimSpace(fmt.Sprint(value))
			default:
				err = fmt.Errorf("%s is no text, whole number or date", key)
			}
		}
		return k
	}
	d.Set = asText(head)
	for _, table := range body.Puzzle {
		d.Puzzles = append(d.Puzzles, asText(table))
	}
	return d, err
}

var commentMark = regexp.MustCompile(`#|//|\\(?:u00|U000000|x)23`)

// hasComments reports whether a file that opens has more marks of a comment than its walls and texts account for.
func hasComments(file []byte) bool {
	d, _ := draftOf("", file) // Without a name, the file's own adds no mark.
	lines, _ := textfile.Lines(file)
	marks := 0
	for _, line := range lines {
		marks += len(commentMark.FindAllString(width.Fold.String(line.Text), -1))
	}
	return marks > len(commentMark.FindAllString(width.Fold.String(string(d.text())), -1))
}

// isClassic reports whether a file that opens is in the original game's format, which has no tables.
func isClassic(file []byte) bool {
	lines, _ := textfile.Lines(file)
	return !slices.ContainsFunc(textfile.TOML(lines), func(e textfile.Entry) bool { return e.Kind == textfile.Table })
}
