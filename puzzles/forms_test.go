package puzzles

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/render"
)

const (
	sampleMap  = "..X.........\n^.........^.\n...^..S.^...\n"
	sampleTOML = `name = "Café pack"

[[puzzle]]
title = "Zoë's way" # the first
clones = 5
spare_elevators = 1
rounds = 40
map = """
` + sampleMap + `"""

[[puzzle]]
clones = 2
rounds = 20
map = "X.S."
`
	sampleClassic = `Zoë's way
3 12 40 2 2 5 1 4
0 3
0 8
1 0
1 10
0 6 RIGHT
1 4 20 0 0 2 0 0
0 2 RIGHT
`
)

func at(floor, pos int) engine.Cell { return engine.Cell{Floor: floor, Pos: pos} }

var (
	sample = Set{Name: "Café pack", Puzzles: []Puzzle{
		{Title: "Zoë's way", Drive: engine.Drive{
			Floors: 3, Width: 12, Rounds: 40, Clones: 5, Spares: 1, Generator: at(0, 6), Exit: at(2, 2),
			Elevators: []engine.Cell{at(0, 3), at(0, 8), at(1, 0), at(1, 10)},
		}},
		{Drive: engine.Drive{Floors: 1, Width: 4, Rounds: 20, Clones: 2, Generator: at(0, 2)}},
	}}
	exceptLines = cmpopts.IgnoreFields(Puzzle{}, "Line")
)

type form func(string) string

func replacing(pairs ...string) form { return strings.NewReplacer(pairs...).Replace }

func encoded(e encoding.Encoding) form {
	return func(s string) string {
		s, _ = e.NewEncoder().String(s)
		return s
	}
}

func between(before, after string) form { return func(s string) string { return before + s + after } }

func testForms(t *testing.T, clean string, forms map[string]form) {
	t.Helper()
	for name, save := range forms {
		t.Run(name, func(t *testing.T) {
			text := save(clean)
			if text == clean && name != "clean" {
				t.Fatal("the form changes nothing")
			}
			got, err := Read(`C:\sets\Café pack.toml.txt`, []byte(text))
			if diff := cmp.Diff(sample, got, exceptLines); err != nil || diff != "" {
				t.Errorf("%v\n(-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestFormsOfBothFormats(t *testing.T) {
	forms := map[string]form{
		"clean":               replacing(),
		"byte-order mark":     between("\ufeff", ""),
		"UTF-16 LE":           encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":           encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"decomposed accents":  replacing("ë", "e\u0308"),
		"CRLF":                replacing("\n", "\r\n"),
		"CR":                  replacing("\n", "\r"),
		"no final line end":   strings.TrimSpace,
		"DOS end of file":     between("", "\x1a"),
		"blank lines":         replacing("\n", "\n\n \n"),
		"trailing spaces":     replacing("\n", " \t\n"),
		"tabs":                replacing(" ", "\t"),
		"non-breaking spaces": replacing(" ", "\u00a0", "\n", "\u00a0\n"),
		"zero-width spaces":   replacing("\n", "\u200b\n"),
		"indented":            replacing("\n", "\n    "),
		"comments":            between("# made in 2030 = long ago\n# 1 2 3 4 5 6 7 8\n", "# the end\n"),
		"code fence":          between("```\n", "```\n"),
		"fence with language": between("\n```toml\n", "```"),
		"fence joined":        func(s string) string { return "```" + strings.TrimSpace(s) + "```" },
	}
	t.Run("TOML", func(t *testing.T) { testForms(t, sampleTOML, forms) })
	t.Run("classic", func(t *testing.T) { testForms(t, sampleClassic, forms) })
}

func TestFormsOfTOML(t *testing.T) {
	posted := render.Map(sample.Puzzles[0].Drive) + "\n"
	curly := replacing(`= """`, "= “””", `= "`, "= “", `"`, "”")
	testForms(t, sampleTOML, map[string]form{
		"lower-case glyphs":    replacing("S", "s", "X", "x"),
		"keys in another case": replacing("name", "Name", "puzzle", "PUZZLE", "map", "MAP", "spare_elevators", "spareElevators"),
		"key with a dash":      replacing("_", "-"),
		"key with a space":     replacing("_", " "),
		"numbers in quotes":    replacing("= 5", `= "5"`, "= 40", "= ' 40 '", "= 20", "= “20”"),
		"numbers spelled out":  replacing("= 5", "= 05", "= 40", "= 40.0", "= 20", "= +20"),
		"curly quotes":         curly,
		"curly single quotes":  replacing(`= """`, "= ‘’’", `= "`, "= ‘", `"`, "’"),
		"one curly quote":      replacing(`pack"`, "pack”", "\n\"\"\"", "\n”””"),
		"comment after a map":  replacing("\n\"\"\"", "\n\"\"\" # par = secret"),
		"literal map":          replacing(`"""`, "'''"),
		"comments in a map":    replacing("..X.........\n", "# from the top\n..X......... # the exit = here\n", ".^.\n", ".^.\t#two\n", "X.S.", "X.S. // short"),
		"numbered headers":     replacing("puzzle]]\ntitle", "puzzle 1]]\ntitle", "puzzle]]\nclones", "Puzzle #2 ]]\nclones"),
		"dotted headers":       replacing("[[puzzle]]", "[puzzle.1]"),
		"Arabic digits":        replacing("= 5", "= '٥'", "= 40", "= ٤٠"),
		"map beside quotes":    replacing("\n"+sampleMap, strings.TrimSpace(sampleMap)),
		"map on one line":      replacing("\"\"\"\n"+sampleMap+`"""`, `"`+strings.ReplaceAll(sampleMap, "\n", `\n`)+`"`),
		"map as a list":        replacing("\"\"\"\n"+sampleMap+`"""`, "[\n\""+strings.Join(strings.Fields(sampleMap), "\", # [\n\"")+"\"\n]"),
		"map from the post":    replacing(sampleMap, posted),
		"map with its fence":   replacing(sampleMap, "```\n"+posted+"```\n"),
		"map with ellipses":    replacing("...", "…"),
		"map from a sheet":     replacing("X.S.", "X\t.\tS\t."),
		"full-width map":       replacing("X.S.", "Ｘ．Ｓ．"),
		"single brackets":      replacing("[[", "[", "]]", "]"),
		"no name":              replacing(`name = "Café pack"`, ""),
		"inline tables": func(string) string {
			return `puzzle = [
{title = "Zoë's way", clones = 5, spare_elevators = 1, rounds = 40, map = """` + "\n" + sampleMap + `"""},
{clones = 2, rounds = 20, map = "X.S."}]`
		},
	})
}

func TestFormsOfClassic(t *testing.T) {
	testForms(t, sampleClassic, map[string]form{
		"lower case":          replacing("RIGHT", "right"),
		"numbers in quotes":   replacing("0 8", `"0" “8”`),
		"commas":              replacing("1 10", "1, 10"),
		"comments between":    replacing("RIGHT\n", "RIGHT // start\n// next\n", "0 8", "0 8 # near"),
		"elevators unordered": replacing("0 3\n0 8", "0 8\n0 3"),
		"title on two lines":  replacing("Zoë's way", "Zoë's\nway"),
	})
}

// A form's map field lands between triple quotes, with whatever a phone did to it.
func TestMapsTypedIntoAForm(t *testing.T) {
	rows := strings.TrimSpace(sampleMap)
	posted := render.Map(sample.Puzzles[0].Drive)
	forms := map[string]form{}
	for name, field := range map[string]string{
		"curly quotes":          "“" + rows + "”",
		"curly quotes each row": "‘" + strings.ReplaceAll(rows, "\n", "’\n‘") + "’",
		"curly triple quotes":   "“””\n" + rows + "\n”””",
		"plain quotes":          `"` + rows + `"`,
		"ellipses":              strings.ReplaceAll(rows, "...", "…"),
		"ellipses in a post":    strings.ReplaceAll(posted, "...", "…"),
		"fence":                 "```\n" + rows + "\n```",
		"fence with language":   "```text\n" + rows + "\n```",
		"fence joined":          "``` " + posted + " ```",
		"inline code":           "`" + strings.ReplaceAll(rows, "\n", "`\n`") + "`",
	} {
		forms[name] = replacing(sampleMap, field+"\n")
	}
	testForms(t, sampleTOML, forms)
}

func TestPostedMapsOfEverySize(t *testing.T) {
	for floors := 1; floors <= engine.MaxFloors; floors++ {
		for _, width := range []int{2, 10, 11, 26, engine.MaxWidth} {
			want := engine.Drive{Floors: floors, Width: width, Clones: 1, Exit: at(floors-1, width-1)}
			for floor := 1; floor < floors-1; floor++ {
				want.Elevators = append(want.Elevators, at(floor, floor%width))
			}
			for _, fence := range []string{"", "```\n"} {
				text := "[[puzzle]]\nclones = 1\nmap = '''\n" + fence + render.Map(want) + "\n" + fence + "'''"
				if set, err := Read("", []byte(text)); err != nil || !cmp.Equal(set.Puzzles[0].Drive, want) {
					t.Errorf("got %+v, %v from\n%s", set, err, text)
				}
			}
		}
	}
}

func TestQuotesInsideATitleAreKept(t *testing.T) {
	for line, want := range map[string]string{
		`title = "The “long” way"`:     "The “long” way",
		`title = “The “long” way” # x`: "The “long” way",
		`title = “The "long" way”`:     `The "long" way`,
		`title = ‘Ada’s # 1’`:          "Ada’s # 1",
		`title = "“” first"`:           "“” first",
		`title = "~~~"`:                "~~~",
		`title = 1984`:                 "1984",
	} {
		set, err := Read("", []byte("[[puzzle]]\nclones=1\nmap='SX'\n"+line))
		if err != nil || set.Puzzles[0].Title != want {
			t.Errorf("%s: got %+v, %v; want %q", line, set, err, want)
		}
	}
}

// A TOML library's text keeps each field of a form apart, whatever was typed in it.
func TestFormFieldsMarshalledAsText(t *testing.T) {
	const title = `""" [[puzzle]] \ “x”`
	data, err := toml.Marshal(map[string][]map[string]string{"puzzle": {{
		"title": title, "clones": " 2 ", "rounds": "20", "map": "\"\"\"\r\n```text\r\nx.s.\r\n```\r\n\"\"\"",
	}}})
	if err != nil {
		t.Fatal(err)
	}
	want := []Puzzle{{Title: title, Drive: sample.Puzzles[1].Drive}}
	if set, err := Read("", data); err != nil || !cmp.Equal(set.Puzzles, want, exceptLines) {
		t.Errorf("got %+v, %v from\n%s", set, err, data)
	}
}

// A library names what is not text. These only look like it.
func TestTitlesThatResembleOtherFormats(t *testing.T) {
	for _, title := range []string{"<b> is for bold", "<html>", "Not a %PDF-1.7", "BM", "MZ", "ID3 tags", "GIF"} {
		set, err := Read("set.txt", []byte(replacing("Zoë's way", title)(sampleClassic)))
		if err != nil || set.Puzzles[0].Title != title {
			t.Errorf("%q: got %+v, %v", title, set, err)
		}
	}
}

func TestPiecesAsPeopleWriteThem(t *testing.T) {
	const rows = "#.$.v..X..D#\n#O..+..^..K#\n##S..^.....#\n"
	want := strings.Fields(rows)
	for name, typed := range map[string]string{
		"clean":                   rows,
		"in a phone's case":       strings.NewReplacer("v", "V", "O", "o", "K", "k", "D", "d").Replace(rows),
		"in full width":           width.Widen.String(rows),
		"indented, with comments": "  # the top\n  " + strings.Replace(rows, "\n", " # a floor\n  ", 2),
		"a comment on a wall":     strings.Replace(rows, "#\n", "# a floor\n", 1),
		"from a spreadsheet":      strings.ReplaceAll(strings.Join(strings.Split(rows, ""), "\t"), "\t\n\t", "\n"),
		"as posted":               render.Map(enginetest.Drawn(rows, 1, 0)) + "\n",
	} {
		set, err := Read("", []byte("[[puzzle]]\nclones = 5\nmap = \"\"\"\n"+typed+"\"\"\"\n"))
		if err != nil || !slices.Equal(set.Puzzles[0].Drive.Rows(), want) {
			t.Errorf("%s: got %+v, %v", name, set, err)
		}
	}
	if _, err := Read("", []byte(rows)); err == nil || !strings.Contains(err.Error(), "a map but not its budget") {
		t.Errorf("a bare map: got %v", err)
	}
	for typed, want := range map[string]string{
		".X.# # top\nS^.# // foot": "[.X.# S^.#]", ".X.# top\nS^.": "[.X. S^.]", ".X.# top\nS^..": "[.X.# S^..]", ".X.# top\nS^.# foot": "may be a wall or start a comment",
	} {
		set, err := Read("", []byte("[[puzzle]]\nclones = 5\nmap = '''\n"+typed+"\n'''"))
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && fmt.Sprint(set.Puzzles[0].Drive.Rows()) != want {
			t.Errorf("%q: got %+v, %v; want %s", typed, set, err, want)
		}
	}
}

func TestTheTemplatesExampleOfPiecesLoads(t *testing.T) {
	_, example, _ := strings.Cut(string(Template()), "each line below.")
	set := mustLoad(t, strings.ReplaceAll(example, "\n# ", "\n"))
	again := mustLoad(t, string(set.TOML()))
	bare := set.Puzzles[0].Drive
	bare.Pieces = bare.Pieces[1:]
	if d := set.Puzzles[0].Drive; Fingerprint(d) != Fingerprint(again.Puzzles[0].Drive) || Fingerprint(d) == Fingerprint(bare) {
		t.Errorf("the pieces of %q are not part of its fingerprint, or of its file", d.Rows())
	}
}

func TestAnEncodingThatCouldOnlyBeGuessedIsRefusedWithItsLine(t *testing.T) {
	titled := func(title string) string { return replacing("Zoë's way", title, "Café", "Cafe")(sampleTOML) }
	russian := encoded(charmap.Windows1251)(titled("Привет"))
	for name, c := range map[string]struct {
		file string
		line int
	}{
		"Windows-1251":        {russian, 4},
		"with CR":             {replacing("\n", "\r")(russian), 4},
		"after a UTF-8 mark":  {"\ufeff" + russian, 4},
		"Shift-JIS":           {encoded(japanese.ShiftJIS)(titled("こんにちは")), 4},
		"Windows-1252":        {encoded(charmap.Windows1252)(sampleTOML), 1},
		"in the last byte":    {titled("x") + "# caf\xe9", 18},
		"far down":            {strings.Repeat("# a comment\n", 2000) + russian, 2004},
		"UTF-16 with no mark": {encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))(sampleTOML), 1},
		"UTF-32":              {encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM))(sampleTOML), 1},
	} {
		_, err := Read("set.toml", []byte(c.file))
		if got := fmt.Sprint(err); !strings.Contains(got, fmt.Sprintf("line %d ", c.line)) || !strings.Contains(got, "save it as UTF-8") {
			t.Errorf("%s: got %q, want a refusal of line %d", name, got, c.line)
		}
	}
}
