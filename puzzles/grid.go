package puzzles

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"clonedrive/engine"
	"clonedrive/puzzles/textfile"
)

const (
	legend = ". (empty), ^ (elevator), S (generator), X (exit) and the pieces # v O + K D $"
	// pieceGlyphs has letters in either case, as a phone may type them.
	pieceGlyphs = "#vO+KD$Vokd"
)

// pieceOf returns the piece that a character of a map stands for, or 0.
func pieceOf(r rune) engine.Glyph {
	switch {
	case !strings.ContainsRune(pieceGlyphs, r):
		return 0
	case unicode.ToLower(r) == rune(engine.Chute):
		return engine.Chute
	}
	return engine.Glyph(unicode.ToUpper(r))
}

// readMap returns the drive that rows draw, without its budget. line is that of the map's key.
func (f *file) readMap(line int, rows []textfile.Line) engine.Drive {
	const beyondReading = 100 * engine.MaxFloors
	if len(rows) > beyondReading {
		f.refuse(line, "the map has %d rows, and the most floors are %d", len(rows), engine.MaxFloors)
		return engine.Drive{}
	}
	if played := matching(rows, playedRow, barePlayedRow); len(played) > 0 {
		f.refuse(played[0].Number, "%s", playedAdvice)
		return engine.Drive{}
	}
	known := len(f.problems)
	rows = f.unframe(f.plainRows(rows))
	if len(rows) == 0 {
		f.refuse(line, "the map is empty; draw a row for each floor with %s", legend)
		return engine.Drive{}
	}
	d := engine.Drive{Floors: len(rows), Width: usualWidth(rows)}
	if d.Floors > engine.MaxFloors {
		f.refuse(line, "the map has %d floors, and the most is %d", d.Floors, engine.MaxFloors)
	}
	if d.Width < engine.MinWidth || d.Width > engine.MaxWidth {
		f.refuse(line, "the map is %d wide, and must be from %d to %d", d.Width, engine.MinWidth, engine.MaxWidth)
	}
	var generators, exits []mark
	for floor := range rows {
		row := rows[d.Floors-1-floor]
		f.checkRow(row, d.Width, floor == d.Floors-1)
		for pos, glyph := range []rune(row.Text) {
			switch m := (mark{engine.Cell{Floor: floor, Pos: pos}, row.Number}); glyph {
			case 'S', 's':
				generators = append(generators, m)
			case 'X', 'x':
				exits = append(exits, m)
			case '^':
				d.Elevators = append(d.Elevators, m.Cell)
			default:
				if piece := pieceOf(glyph); piece != 0 {
					d.Pieces = append(d.Pieces, engine.Piece{Glyph: piece, At: m.Cell})
				}
			}
		}
	}
	d.Generator, d.Exit = f.only(line, "generator", 'S', generators), f.only(line, "exit", 'X', exits)
	if d.Generator.Floor != 0 {
		f.refuse(generators[0].line, "the generator S is on floor %d, and must be on floor 0, the map's last row", d.Generator.Floor)
	}
	if len(f.problems) == known {
		f.checkPieces(d, rows)
	}
	return d
}

// checkPieces gives each rule that a piece breaks the line of its row.
func (f *file) checkPieces(d engine.Drive, rows []textfile.Line) {
	var all interface{ Unwrap() []error }
	if len(d.Pieces) == 0 || !errors.As(d.Validate(), &all) {
		return
	}
	for _, problem := range all.Unwrap() {
		if bad, ok := errors.AsType[*engine.CellError](problem); ok {
			f.refuse(rows[d.Floors-1-bad.At.Floor].Number, "%v", bad)
		}
	}
}

// A mark is a glyph's cell, and the line of the file that draws it.
type mark struct {
	engine.Cell
	line int
}

func (f *file) only(line int, name string, glyph rune, marks []mark) engine.Cell {
	if len(marks) == 0 {
		f.refuse(line, "the map has no %s; mark one cell with %c", name, glyph)
		return engine.Cell{}
	}
	if len(marks) > 1 {
		f.refuse(marks[1].line, "the map has %s, among them %v and %v; keep one %c", count(len(marks), name), marks[0].Cell, marks[1].Cell, glyph)
	}
	return marks[0].Cell
}

func (f *file) checkRow(row textfile.Line, usual int, top bool) {
	glyphs := []rune(row.Text)
	pos := slices.IndexFunc(glyphs, func(r rune) bool { return !strings.ContainsRune(".^SXsx"+pieceGlyphs, r) })
	if pos >= 0 && slices.Contains(glyphs[:pos], '#') && unicode.IsLetter(glyphs[pos]) {
		f.refuse(row.Number, "unknown glyph %q at position %d; # is a wall, and starts a comment only after a space", glyphs[pos], pos)
		return
	} else if pos >= 0 {
		f.refuse(row.Number, "unknown glyph %q at position %d; %s", glyphs[pos], pos, glyphAdvice(glyphs[pos]))
	}
	if len(glyphs) != usual {
		f.refuse(row.Number, "this row has %s where another has %d; all rows must be the same length", count(len(glyphs), "cell"), usual)
	}
	if pos := slices.Index(glyphs, '^'); top && pos >= 0 {
		f.refuse(row.Number, "the elevator at position %d is on the top floor, where it leads nowhere; remove it or add a row above", pos)
	}
}

func glyphAdvice(r rune) string {
	for _, g := range []struct{ like, advice string }{
		{" \t_-,·•*", "did you mean . (an empty cell)?"},
		{"0ОоΟο○◯", "did you mean . (an empty cell), or the letter O (a portal)?"},
		{"AΛ∧↑⬆▲△", "did you mean ^ (an elevator)?"},
		{"∨↓⬇▼▽ν", "did you mean v (a chute)?"},
		{"♯█■", "did you mean # (a wall)?"},
		{"КкΚ🔑", "did you mean K (the key)?"},
		{"€£¢¥🪙", "did you mean $ (a coin)?"},
		{"5§Gg@Ѕѕ", "did you mean S (the generator)?"},
		{"×✕✖❌ХхΧχ", "did you mean X (the exit)?"},
		{"BE<>", "that marks a move on a played route, and a map has only " + legend},
	} {
		if strings.ContainsRune(g.like, r) {
			return g.advice
		}
	}
	return "a map has only " + legend
}

// usualWidth is the length of most rows, so that the odd one gets the blame.
func usualWidth(rows []textfile.Line) int {
	usual, seen := 0, map[int]int{}
	for _, row := range rows {
		n := utf8.RuneCountInString(row.Text)
		seen[n]++
		if seen[n] > seen[usual] {
			usual = n
		}
	}
	return usual
}

// tabbedRow matches cells copied from a spreadsheet. Spaces between cells are
// not forgiven likewise, since a space could be meant as an empty cell.
var tabbedRow = regexp.MustCompile(`^[^\t](?:\t[^\t])+$`)

// rowComment needs a space beside its mark, which may otherwise be a wall or a mistyped cell.
var rowComment = regexp.MustCompile(`(?:\s(?:#|//)|(?:^#+|//)\s).*`)

// gluedComment matches a row whose last # may be a wall, or start the words after it.
var gluedComment = regexp.MustCompile(`^(\S+)# +\S*\pL`)

// plainRows returns the rows that are not empty, made plain. Whether a # between the cells
// and some words is a wall is told by the length of the other rows.
func (f *file) plainRows(rows []textfile.Line) (plain []textfile.Line) {
	var settled []textfile.Line
	for _, row := range rows {
		row.Text = plainRow(row.Text)
		if row.Text != "" {
			plain = append(plain, row)
			if !gluedComment.MatchString(row.Text) {
				settled = append(settled, row)
			}
		}
	}
	usual := usualWidth(settled)
	for i, row := range plain {
		if m := gluedComment.FindStringSubmatch(row.Text); m != nil {
			plain[i].Text = m[1]
			if utf8.RuneCountInString(m[1]) < usual {
				plain[i].Text += "#"
			}
		}
	}
	if len(settled) == 0 && len(plain) > 0 {
		f.refuse(plain[0].Number, "the # after these cells may be a wall or start a comment; put a space and a # before each comment")
	}
	return plain
}

// plainRow undoes what editors and keyboards do to a row, and drops quotes, fences and a comment around it.
func plainRow(row string) string {
	row = strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Zs, r):
			return ' '
		case r == 'ˆ':
			return '^'
		}
		return r
	}, width.Fold.String(row)))
	if tabbedRow.MatchString(row) {
		row = strings.ReplaceAll(row, "\t", "")
	}
	row = strings.TrimFunc(rowComment.ReplaceAllString(row, ""), func(r rune) bool { return r == '`' || r == ' ' || unicode.Is(unicode.Quotation_Mark, r) })
	return dots.Replace(row)
}

// dots spells out the characters that phones put for a run of full stops.
var dots = strings.NewReplacer("…", "...", "⋯", "...", "‥", "..")

var (
	framedRow = regexp.MustCompile(`^(\d*) *\|(.*)\|$`)
	rulerRow  = regexp.MustCompile(`^\d+$`)
)

// unframe removes the floor numbers, lasers and ruler of a map as the bot
// posts it. They must agree with the rows, which catches a partial copy.
func (f *file) unframe(rows []textfile.Line) []textfile.Line {
	if !slices.ContainsFunc(rows, func(l textfile.Line) bool { return framedRow.MatchString(l.Text) }) {
		return rows
	}
	floors := len(rows)
	for rulerRow.MatchString(rows[floors-1].Text) {
		floors--
	}
	rows, ruler := rows[:floors], rows[floors:]
	numbered := true
	for i, row := range rows {
		m := framedRow.FindStringSubmatch(row.Text)
		if m == nil {
			continue
		}
		rows[i].Text = m[2]
		if floor := floors - 1 - i; numbered && m[1] != "" && m[1] != strconv.Itoa(floor) {
			f.refuse(row.Number, "this row is numbered %s but stands where floor %d is; the rows must count down to 0 with none missing", quote(m[1]), floor)
			numbered = false
		}
	}
	if usual := usualWidth(rows); len(ruler) > 0 && len(ruler[len(ruler)-1].Text) != usual {
		last := ruler[len(ruler)-1]
		f.refuse(last.Number, "the ruler has %s but the rows have %d; correct the rows, or remove the ruler", count(len(last.Text), "position"), usual)
	}
	return rows
}
