package puzzles

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"clonedrive/engine"
	"clonedrive/engine/digits"
	"clonedrive/puzzles/textfile"
)

var (
	setKeys    = []string{"name", "author", "start", "description", "epilogue"}
	puzzleKeys = []string{"title", "author", "clones", "spare_elevators", "rounds", "map", "date", "note", "ending"}
)

func (f *file) readTOML(lines []textfile.Line) {
	entries := textfile.TOML(lines)
	n := tableLength(entries)
	f.readHead(entries[:n])
	for entries = entries[n:]; len(entries) > 0; entries = entries[n:] {
		n = 1 + tableLength(entries[1:])
		f.readTable(entries[0], entries[1:n])
	}
}

// tableLength counts the entries before the next table.
func tableLength(entries []textfile.Entry) int {
	for i, e := range entries {
		if e.Kind == textfile.Table {
			return i
		}
	}
	return len(entries)
}

func (f *file) readHead(entries []textfile.Entry) {
	entries, _ = f.withoutPosts(entries)
	keys := f.index(entries, "", setKeys)
	f.set.Name, f.set.Author = f.text(keys["name"]), f.text(keys["author"])
	f.set.Description, f.set.Epilogue = f.story(keys["description"], maxDescription), f.story(keys["epilogue"], maxDescription)
	f.set.Start, f.startLine = f.date(keys["start"]), keys["start"].Line
}

func (f *file) readTable(header textfile.Entry, entries []textfile.Entry) {
	const numbering = "0123456789 #:.()" // These may follow a table's name, as in [[puzzle 1]].
	near, same := textfile.Nearest(strings.TrimRight(digits.Plain(header.Table), numbering), "puzzle")
	if near == "" {
		f.refuseIn(0, header.Line, "a set has no table %s; each puzzle starts with [[puzzle]]", quote(header.Table))
		return
	}
	p := f.start(header.Line)
	if !same {
		f.refuse(header.Line, "a set has no table %s; did you mean [[puzzle]]?", quote(header.Table))
	}
	entries, pasted := f.withoutPosts(entries)
	keys := f.index(entries, header.Table, puzzleKeys)
	p.Title, p.Author = f.text(keys["title"]), cmp.Or(f.text(keys["author"]), f.set.Author)
	p.Note, p.Ending = f.story(keys["note"], maxNote), f.story(keys["ending"], maxNote)
	f.schedule(p, keys["date"])
	if e, ok := keys["map"]; !ok && !pasted {
		f.refuse(p.Line, `the map is missing; add map = """, then its rows, then """`)
	} else if e.Kind == textfile.Text {
		p.Drive = f.readMap(e.Line, e.Lines)
	} else if given(e) {
		f.refuse(e.Line, `the map must be text: map = """, then its rows, then """`)
	}
	if _, ok := keys["clones"]; !ok && !pasted {
		f.refuse(p.Line, "clones is missing; add a line such as clones = 5")
	}
	p.Drive.Clones = f.number(keys["clones"], 1, engine.MaxClones)
	p.Drive.Spares = f.number(keys["spare_elevators"], 0, engine.MaxSpares)
	p.Drive.Rounds = f.number(keys["rounds"], 1, engine.MaxRounds)
}

// index sorts the entries of one table by key, and refuses the rest. A key
// that was refused is kept as Broken, so that it is not also reported missing.
func (f *file) index(entries []textfile.Entry, table string, known []string) map[string]textfile.Entry {
	keys := map[string]textfile.Entry{}
	for _, e := range entries {
		typed := e.Key
		if e.Table != table {
			typed = strings.TrimPrefix(e.Table, table+".") + "." + e.Key
		}
		key, same := textfile.Nearest(typed, known...)
		first, repeated := keys[key]
		switch {
		case e.Kind == textfile.Broken && same && !repeated && (key == "start" || key == "date"):
			e = f.unquoted(e)
		case e.Kind == textfile.Broken:
			f.refuse(e.Line, "%s", e.Value())
		case !same:
			f.refuse(e.Line, "%s", unknownKey(typed, key, table == ""))
			e.Kind = textfile.Broken
		case repeated && first.Kind != textfile.Broken:
			f.refuse(e.Line, "%s is already given on line %d; remove one, or start a new puzzle with [[puzzle]]", key, first.Line)
		}
		if !repeated || first.Kind == textfile.Broken {
			e.Key = key
			keys[key] = e
		}
	}
	return keys
}

func unknownKey(key, near string, inHead bool) string {
	_, ofPuzzle := textfile.Nearest(key, puzzleKeys...)
	switch {
	case inHead && key == "title":
		return "title belongs to a puzzle, below a [[puzzle]] line; the set itself has a name"
	case inHead && key == "date":
		return "date belongs to a puzzle, below a [[puzzle]] line; the set itself has a start"
	case inHead && key == "ending":
		return "ending belongs to a puzzle, below a [[puzzle]] line; the set itself has an epilogue"
	case key == "epilogue":
		return "epilogue belongs to the set, above the first [[puzzle]]; a puzzle has an ending"
	case key == "start":
		return "start belongs to the set, above the first [[puzzle]]; a puzzle has a date"
	case key == "description":
		return "description belongs to the set, above the first [[puzzle]]; a puzzle has a note"
	case inHead && ofPuzzle:
		return key + " belongs to a puzzle; put a [[puzzle]] line above it"
	case key == "name":
		return "name belongs to the set, above the first [[puzzle]]; a puzzle has a title"
	case near != "":
		return fmt.Sprintf("unknown key %s; did you mean %s?", quote(key), near)
	case inHead:
		return fmt.Sprintf("unknown key %s; above the first [[puzzle]], a set takes %s", quote(key), strings.Join(setKeys, ", "))
	}
	return fmt.Sprintf("unknown key %s; a puzzle takes %s", quote(key), strings.Join(puzzleKeys, ", "))
}

// given reports whether e is there, and has not been refused already.
func given(e textfile.Entry) bool { return e.Kind != 0 && e.Kind != textfile.Broken }

func (f *file) text(e textfile.Entry) string { return f.limited(e, e.Value(), MaxNameLength) }

// story is text that may be written over several lines, which are joined.
func (f *file) story(e textfile.Entry, limit int) string {
	return f.limited(e, strings.ReplaceAll(e.Value(), "\n", " "), limit)
}

func (f *file) limited(e textfile.Entry, text string, limit int) string {
	if !given(e) {
		return ""
	}
	if e.Kind == textfile.Other {
		f.refuse(e.Line, `the %s must be text in quotes, like %s = "Spring"`, e.Key, e.Key)
	}
	return f.oneLine(e.Line, e.Key, text, limit)
}

func (f *file) number(e textfile.Entry, least, most int) int {
	if !given(e) {
		return 0
	}
	n, ok := wholeNumber(e.Value())
	if !ok || n < least || n > most {
		wrong := ""
		if e.Kind != textfile.Other {
			wrong = ", not " + quote(e.Value())
		}
		f.refuse(e.Line, "%s must be a whole number from %d to %d%s", e.Key, least, most, wrong)
	}
	return n
}

// wholeNumber also takes other scripts' digits, and 5.0 as a spreadsheet writes it.
func wholeNumber(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSuffix(digits.Plain(width.Fold.String(text)), ".0"))
	return n, err == nil
}
