package daily

import (
	_ "embed" // The calendar is embedded.
	"fmt"
	"strings"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// calendar has a line for each drive, from #1 on. Players have met those that
// were released, so it is only ever appended to. See [Drive.Line] for its form.
//
//go:embed calendar.txt
var calendar string

// A Drive is the solved, graded and titled puzzle of one date.
type Drive struct {
	Number Number
	Puzzle puzzles.Puzzle
	Ideas  []ideas.Idea // Ideas are those that the drive needs, the most striking first.
}

// Last is the highest number that this binary ships.
func Last() Number { return Number(strings.Count(calendar, "\n")) }

// Shipped returns a drive of the calendar, and solves nothing. It reports false for a number outside 1 to [Last].
func Shipped(n Number) (Drive, bool) {
	var number Number
	for line := range strings.Lines(calendar) {
		number++
		if number != n {
			continue
		}
		d, err := parse(line)
		if err != nil {
			panic(fmt.Sprintf("daily: the calendar's line %d: %v", n, err))
		}
		return d, true
	}
	return Drive{}, false
}

// Read returns the drives of a calendar's text.
func Read(text string) ([]Drive, error) {
	var drives []Drive
	for line := range strings.Lines(text) {
		number := Number(len(drives) + 1)
		d, err := parse(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if d.Number != number {
			return nil, fmt.Errorf("line %d holds %v", number, d.Number)
		}
		drives = append(drives, d)
	}
	return drives, nil
}

// lineForm has the number, the clones, spares and rounds, the map's rows from the top, the level, par, its moves, the ideas and the title.
const lineForm = "%d %d %d %d %q %d %d %q %q %q\n"

// Line writes the drive as the calendar holds it.
func (d Drive) Line() string {
	p := d.Puzzle
	names := make([]string, len(d.Ideas))
	for i, idea := range d.Ideas {
		names[i] = string(idea)
	}
	return fmt.Sprintf(lineForm, d.Number, p.Drive.Clones, p.Drive.Spares, p.Drive.Rounds, strings.Join(p.Drive.Rows(), " "),
		p.Level, p.Par, p.Solution.String(), strings.Join(names, " "), p.Title)
}

func parse(line string) (Drive, error) {
	d := Drive{Puzzle: puzzles.Puzzle{Proven: true}}
	p := &d.Puzzle
	var drawn, moves, names string
	// Git may check the file out with either line end.
	_, err := fmt.Sscanf(strings.Replace(line, "\r", "", 1), lineForm,
		&d.Number, &p.Drive.Clones, &p.Drive.Spares, &p.Drive.Rounds, &drawn, &p.Level, &p.Par, &moves, &names, &p.Title)
	if err != nil || !strings.HasSuffix(line, "\n") {
		return Drive{}, fmt.Errorf("%q is not a whole drive", line)
	}
	rows := strings.Split(drawn, " ")
	p.Drive.Floors, p.Drive.Width = len(rows), len(rows[0])
	for floor := range rows {
		for pos, character := range []byte(rows[len(rows)-1-floor]) {
			p.Drive.Place(character, engine.Cell{Floor: floor, Pos: pos})
		}
	}
	if err := p.Drive.Validate(); err != nil {
		return Drive{}, err
	}
	for name := range strings.FieldsSeq(names) {
		d.Ideas = append(d.Ideas, ideas.Idea(name))
	}
	p.Solution, err = engine.ParseMoves(moves, p.Drive)
	return d, err
}
