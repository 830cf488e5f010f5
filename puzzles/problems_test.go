package puzzles

import (
	"errors"
	"strings"
	"testing"

	"clonedrive/engine/render"
)

func problemsOf(t *testing.T, text string) Problems {
	t.Helper()
	set, err := Load(t.Context(), "set.toml", []byte(text), Options{})
	problems, ok := errors.AsType[Problems](err)
	if !ok || set.Puzzles != nil {
		t.Fatalf("got %+v, %v; want a refusal", set, err)
	}
	return problems
}

// Each mistake gives one problem, with no others in its wake.
func TestMistakes(t *testing.T) {
	toml := func(pairs ...string) string { return replacing(pairs...)(sampleTOML) }
	classic := func(pairs ...string) string { return replacing(pairs...)(sampleClassic) }
	posted := render.Map(sample.Puzzles[0].Drive) + "\n"
	for _, c := range []struct {
		text         string
		puzzle, line int
		want         string
	}{
		{"", 0, 0, "empty"},
		{"\ufeff \n```\n```", 0, 0, "empty"},
		{"# soon\nname = 'x'", 0, 0, "no puzzle"},
		{"Dear admin, hello", 0, 0, "neither a TOML set nor a classic drive"},
		{posted, 0, 0, "a map but not its budget"},
		{"\x89PNG\r\n\x1a\n\x00", 0, 0, "a picture"},
		{"\xff\xd8\xff\xe0", 0, 0, "a picture"},
		{"PK\x03\x04\x14\x00", 0, 0, "zip archive"},
		{"\x1f\x8b\x08", 0, 0, "an archive"},
		{`{\rtf1\ansi name}`, 0, 0, "rich text"},
		{"\x7fELF\x02\x01\x01\x00", 0, 0, "binary data"},
		{"\xff\xfea\x00b", 0, 0, "damaged UTF-16"},
		{"%PDF-1.7\n", 0, 0, "a PDF"},
		{"<!DOCTYPE html>\n<html>", 0, 0, "a web page"},

		{toml("name", "namme"), 0, 1, "did you mean name?"},
		{toml("name", "title"), 0, 1, "the set itself has a name"},
		{toml("name", "clones"), 0, 1, "put a [[puzzle]] line above it"},
		{toml("title", "name"), 1, 4, "a puzzle has a title"},
		{toml("clones = 5", "clnoes = 5"), 1, 5, "did you mean clones?"},
		{toml("spare_elevators", "spares"), 1, 6, "did you mean spare_elevators?"},
		{toml("spare_elevators", "difficulty"), 1, 6, "a puzzle takes title, author,"},
		{toml("spare_elevators", "extra.rounds"), 1, 6, `unknown key "extra.rounds"`},
		{toml("spare_elevators", "Clones"), 1, 6, "already given on line 5"},
		{toml("\"\"\"\n\n[[puzzle]]", "\"\"\"\n\n[[puzzles]]"), 2, 14, "did you mean [[puzzle]]?"},
		{toml("\"\"\"\n\n[[puzzle]]", "\"\"\"\n\n[[puzzle]"), 2, 14, "as many ] as ["},
		{toml("\"\"\"\n\n[[puzzle]]", "\"\"\"\n\n[[puzzle: two]]"), 2, 14, "did you mean [[puzzle]]?"},
		{sampleTOML + "[discord]\ntoken = 'x'", 0, 18, `no table "discord"`},
		{toml("clones = 5\n", ""), 1, 3, "clones is missing"},
		{toml("= 5", "= 0"), 1, 5, `from 1 to 200, not "0"`},
		{toml("= 5", "= 'five'"), 1, 5, "whole number"},
		{toml("= 5", "= 2.5"), 1, 5, "whole number"},
		{toml("= 5", "= true"), 1, 5, "whole number"},
		{toml("= 5", "="), 1, 5, "a value must follow"},
		{toml("clones = 5", "clones: 5"), 1, 5, "key = value"},
		{toml("= 40", "= 0"), 1, 7, "from 1 to 500"},
		{toml("= 40", "= 99999999999999999999"), 1, 7, "from 1 to 500"},
		{toml(`"Zoë's way"`, "My way"), 1, 4, "write text in quotes"},
		{toml("way", strings.Repeat("é", 75)), 1, 4, "81 characters"},
		{toml("way", `\nway`), 1, 4, "line break"},
		{toml("way", "\u202eway"), 1, 4, "U+202E"},
		{toml("way", `\o/`), 1, 4, "backslash"},
		{toml("\n\"\"\"", ""), 1, 8, "never ends"},
		{toml(`"""`, `"`), 1, 8, `between """ and """`},
		{toml(`"""`, ""), 1, 8, `between """ and """`},
		{toml(`map = "X.S."`, ""), 2, 14, "map is missing"},
		{toml(`"X.S."`, "3"), 2, 17, "must be text"},
		{toml(`"X.S."`, `""`), 2, 17, "map is empty"},
		{toml("X.S.", "X.S"+strings.Repeat(".", 98)), 2, 17, "101 wide"},
		{toml("^.........^.\n", strings.Repeat("^.........^.\n", 14)), 1, 8, "16 floors"},
		{toml("..X.........", "..X........"), 1, 9, "11 cells where another has 12"},
		{toml("^.........^.", "\n\n^...0.....^."), 1, 12, "glyph '0' at position 4; did you mean . (an empty cell), or the letter O"},
		{toml("^.........^.", "\n\n^...o.....^."), 1, 12, "the portal at 1:4 needs a landing"},
		{toml("^.........^.", "^..#......^."), 1, 11, "the elevator at 0:3 leads into the wall at 1:3"},
		{toml("^.........^.", "^...D.....^."), 1, 10, "the door at 1:4 needs a key"},
		{toml("^.........^.", "^$$$$$$...^."), 1, 10, "the coin at 1:6 is one too many"},
		{toml("...^..S.^...", "...^..S.^.v."), 1, 11, "the chute at 0:10 is on floor 0"},
		{toml("^.........^.", "^.........^.#left"), 1, 10, "# is a wall, and starts a comment only after a space"},
		{toml("^.........^.", "^... .....^."), 1, 10, "glyph ' ' at position 4"},
		{toml("^.........^.", "^...X.....^."), 1, 9, "2 exits, among them 1:4 and 2:2"},
		{toml("..X.........", "..X...^....."), 1, 9, "top floor"},
		{toml("X.S.", "X..."), 2, 17, "no generator"},
		{toml("..X.........", "..X...S.....", "..S.^", "....^"), 1, 9, "must be on floor 0"},
		{toml(sampleMap, strings.Replace(posted, "1|^.........^.|\n", "", 1)), 1, 9, `numbered "2"`},
		{toml(sampleMap, strings.ReplaceAll(posted, ".|", "|")), 1, 13, "the ruler has 12 positions"},
		{toml("= 40", "= 3"), 1, 3, "no way to win by round 3; allow more rounds"},
		{toml("clones = 2", "clones = 1"), 2, 14, "no way to win with 1 clone"},
		{toml(`"X.S."`, `"X.\nS."`), 2, 14, "no way to win with 0 spare elevators"},

		{classic("0 6 RIGHT\n", ""), 1, 2, "generator line is missing"},
		{classic("0 2 RIGHT\n", ""), 2, 8, "generator line is missing"},
		{classic("6 RIGHT", "6 LEFT"), 1, 7, "start heading right"},
		{classic("6 RIGHT", "6 RIHGT"), 1, 7, "not a generator line"},
		{classic("0 6 RIGHT", "1 6 RIGHT"), 1, 7, "must stand on floor 0"},
		{classic("3 12 40", "3 12"), 1, 2, "8 whole numbers"},
		{classic("3 12 40", "3 12 4O"), 1, 2, "8 whole numbers"},
		{classic("3 12 40", "3 12 900"), 1, 2, "rounds must be from 1 to 500"},
		{classic("0 8\n", ""), 1, 2, "announces 4 elevators, but the drive lists 3"},
		{classic("0 8\n", "0 x\n"), 1, 4, "not an elevator"},
		{classic("0 8\n", "0 3\n"), 1, 4, "already listed on line 3"},
		{classic("0 8\n", "0 12\n"), 1, 4, "outside the drive"},
		{classic("0 8\n", "0 6\n"), 1, 4, "share the cell"},
		{classic("6 RIGHT\n", "6 RIGHT\n0 7 RIGHT\n"), 2, 8, "belongs to no drive"},
		{sampleClassic + "Have fun", 2, 10, "belongs to no drive"},
	} {
		got := problemsOf(t, c.text)
		if p := got[0]; len(got) != 1 || p.Puzzle != c.puzzle || p.Line != c.line || !strings.Contains(p.Message, c.want) ||
			p.Unwinnable != strings.Contains(c.want, "no way to win") {
			t.Errorf("want only puzzle %d, line %d: %s; got\n%v", c.puzzle, c.line, c.want, got)
		}
	}
}

func TestAllProblemsComeAtOnce(t *testing.T) {
	got := Report(Set{}, problemsOf(t, `[[puzzle]]
clones = many
title = "Late title"
map = "S?X"
[[puzzle]]
clones = 1
rounds = 2
map = "S.X"
[[puzzle]]
map = "S.X"`))
	want := `The file is refused, with 4 errors.
error: puzzle 1 "Late title", line 2: this line cannot be read; write text in quotes (key = "text") and a number as digits alone (key = 5)
error: puzzle 1 "Late title", line 4: unknown glyph '?' at position 1; a map has only ` + legend + `
error: puzzle 2, line 5: there is no way to win by round 2; allow more rounds
error: puzzle 3, line 9: clones is missing; add a line such as clones = 5`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOneLostCauseAmongThirty(t *testing.T) {
	const good, stuck = "[[puzzle]]\nclones = 2\nmap = 'X.S'\n", "[[puzzle]]\ntitle = 'Stuck'\nclones = 1\nmap = 'X.S'\n"
	got := problemsOf(t, strings.Repeat(good, 16)+stuck+strings.Repeat(good, 13))
	if len(got) != 1 || !strings.HasPrefix(got.Error(), `puzzle 17 "Stuck", line 49: there is no way to win`) {
		t.Errorf("got %v", got)
	}
}
