package puzzles

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"clonedrive/engine"
	"clonedrive/puzzles/textfile"
)

const (
	classicHeader = "floors, width, rounds, exit floor, exit position, clones, spare elevators and the number of elevators"
	headerLength  = 8
)

// A classicLine is a line of a classic file, by what it is shaped like.
type classicLine struct {
	textfile.Line
	numbers []int
	words   []string // words are the fields that are not numbers.
}

func splitClassic(l textfile.Line) classicLine {
	text, _, _ := strings.Cut(l.Text, "#")
	text, _, _ = strings.Cut(text, "//")
	c := classicLine{Line: l}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) || r == ',' || r == ';'
	}) {
		if n, ok := wholeNumber(field); ok {
			c.numbers = append(c.numbers, n)
		} else {
			c.words = append(c.words, field)
		}
	}
	return c
}

func (c classicLine) isComment() bool { return len(c.numbers)+len(c.words) == 0 }

// isData tells the lines of a drive, mistyped or not, from titles such as "Level 2".
func (c classicLine) isData() bool { return len(c.numbers) > max(len(c.words), 1) }

func (c classicLine) isHeader() bool { return c.isData() && len(c.numbers) > headerLength/2 }

func (c classicLine) isGenerator() bool {
	return len(c.numbers) == 2 && len(c.words) == 1 &&
		(strings.EqualFold(c.words[0], engine.Right.String()) || strings.EqualFold(c.words[0], engine.Left.String()))
}

func (c classicLine) cell() engine.Cell { return engine.Cell{Floor: c.numbers[0], Pos: c.numbers[1]} }

func isClassic(l textfile.Line) bool {
	c := splitClassic(l)
	return c.isHeader() || c.isGenerator()
}

func (f *file) readClassic(lines []textfile.Line) {
	var rest []classicLine
	for _, l := range lines {
		if c := splitClassic(l); !c.isComment() {
			rest = append(rest, c)
		}
	}
	for len(rest) > 0 {
		start := slices.IndexFunc(rest, classicLine.isHeader)
		if start < 0 {
			f.refuseStray(rest[0])
			return
		}
		end := start + 1 + driveLength(rest[start+1:])
		f.readClassicDrive(rest[:start], rest[start], rest[start+1:end])
		rest = rest[end:]
	}
}

// driveLength counts the lines that belong to the header before them: up to
// the generator's or, without one, up to the last that holds numbers.
func driveLength(lines []classicLine) int {
	n := 0
	for i, l := range lines {
		switch {
		case l.isHeader():
			return n
		case l.isGenerator():
			return i + 1
		case l.isData():
			n = i + 1
		}
	}
	return n
}

func (f *file) refuseStray(l classicLine) {
	f.refuse(l.Number, "%s belongs to no drive; a drive starts with %d numbers (%s) and ends with its generator line. Start a comment with #",
		quote(l.Text), headerLength, classicHeader)
}

// classicTitle joins the lines above a drive.
func (f *file) classicTitle(above []classicLine) string {
	var parts []string
	for _, l := range above {
		if l.isGenerator() || l.isData() && len(l.words) == 0 {
			f.refuseStray(l)
			return ""
		}
		parts = append(parts, l.Text)
	}
	if len(parts) == 0 {
		return ""
	}
	return f.name(above[0].Number, "title", strings.Join(parts, " "))
}

func (f *file) readClassicDrive(above []classicLine, header classicLine, body []classicLine) {
	p := f.start(header.Number)
	p.Title = f.classicTitle(above)
	if len(header.numbers) != headerLength || len(header.words) > 0 {
		f.refuse(header.Number, "a drive's first line must be %d whole numbers: %s", headerLength, classicHeader)
		return
	}
	last := len(body) - 1
	if last < 0 || len(body[last].words) == 0 {
		f.refuse(header.Number, "the generator line is missing; end the drive with the first round's line, such as 0 3 RIGHT for a generator at position 3")
		return
	}
	generator, elevators := body[last], body[:last]
	if !generator.isGenerator() || !strings.EqualFold(generator.words[0], engine.Right.String()) {
		f.refuse(generator.Number, "%s is not a generator line; clones start heading right, so write 0, the position and RIGHT", quote(generator.Text))
		return
	}
	n := header.numbers
	p.Drive = engine.Drive{
		Floors: n[0], Width: n[1], Rounds: n[2], Exit: engine.Cell{Floor: n[3], Pos: n[4]},
		Clones: n[5], Spares: n[6], Generator: generator.cell(),
	}
	if n[7] != len(elevators) {
		f.refuse(header.Number, "the last number announces %s, but the drive lists %d; each needs a line with its floor and position", count(n[7], "elevator"), len(elevators))
	}
	faults := violations(p.Drive)
	for _, fault := range faults {
		if strings.HasPrefix(fault, "the generator") {
			f.refuse(generator.Number, "%s", fault)
		} else {
			f.refuse(header.Number, "%s", fault)
		}
	}
	p.Drive.Elevators = f.classicElevators(p.Drive, faults, elevators)
}

// classicElevators tries each elevator alone in d, to put each fault on its
// line. It returns them in the order of a map, so that both formats agree.
func (f *file) classicElevators(d engine.Drive, known []string, lines []classicLine) []engine.Cell {
	var cells []engine.Cell
	seen := map[engine.Cell]int{}
	for _, l := range lines {
		if len(l.numbers) != 2 || len(l.words) > 0 {
			f.refuse(l.Number, "%s is not an elevator; write its floor and position, such as 0 3, and start a comment with #", quote(l.Text))
			continue
		}
		if first, ok := seen[l.cell()]; ok {
			f.refuse(l.Number, "the elevator at %v is already listed on line %d; remove one, and lower the count", l.cell(), first)
			continue
		}
		seen[l.cell()] = l.Number
		cells = append(cells, l.cell())
		d.Elevators = cells[len(cells)-1:]
		for _, fault := range violations(d) {
			if !slices.Contains(known, fault) {
				f.refuse(l.Number, "%s", fault)
			}
		}
	}
	slices.SortFunc(cells, func(a, b engine.Cell) int { return cmp.Or(cmp.Compare(a.Floor, b.Floor), cmp.Compare(a.Pos, b.Pos)) })
	return cells
}

func violations(d engine.Drive) []string {
	if err := d.Validate(); err != nil {
		return strings.Split(err.Error(), "\n")
	}
	return nil
}
