package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles/textfile"
)

// Options adjust [Load].
type Options struct {
	// Progress, if set, is called after each puzzle, on the goroutine that called Load.
	Progress func(done, total int)
}

// Load reads a set file in either format and solves every puzzle. It takes the
// file whole or not at all: the error is [Problems], with every mistake and
// every puzzle that cannot be won, or else wraps the error of ctx.
// fileName serves only to name a set that does not name itself.
func Load(ctx context.Context, fileName string, data []byte, opts Options) (Set, error) {
	f := parse(fileName, data)
	for i, p := range f.set.Puzzles {
		if err := ctx.Err(); err != nil {
			return Set{}, fmt.Errorf("stopped after solving %d of %d puzzles: %w", i, len(f.set.Puzzles), err)
		}
		if !f.malformed[i+1] {
			p = p.Solved()
			p.Warnings = p.Check()
			if p.Par == 0 {
				f.problems = append(f.problems, Problem{Puzzle: i + 1, Line: p.Line, Message: whyUnwinnable(p), Unwinnable: true})
			}
			f.set.Puzzles[i] = p
		}
		if opts.Progress != nil {
			opts.Progress(i+1, len(f.set.Puzzles))
		}
	}
	return f.result()
}

// Read is [Load] without the solving, so it accepts drives that cannot be won.
// A puzzle that leaves out its round limit has a Drive.Rounds of 0, and cannot
// be played until [Puzzle.Solved] has set one.
func Read(fileName string, data []byte) (Set, error) { return parse(fileName, data).result() }

// whyUnwinnable raises one budget after another until there is a win.
func whyUnwinnable(p Puzzle) string {
	const verdict = "there is no way to win"
	d := p.Drive
	if !p.Proven {
		return "the solver reached its cap on work and found no way to win; make the map smaller or simpler, or check that it can be won"
	}
	wins := func() bool { return solver.Solve(d).Par > 0 }
	d.Rounds = engine.MaxRounds
	if d.Rounds > p.Drive.Rounds && wins() {
		return fmt.Sprintf("%s by round %d; allow more rounds", verdict, p.Drive.Rounds)
	}
	d.Clones = engine.MaxClones
	if d.Clones > p.Drive.Clones && wins() {
		return fmt.Sprintf("%s with %s; allow more, since each block and each build uses one up", verdict, count(p.Drive.Clones, "clone"))
	}
	return fmt.Sprintf("%s with %s; put elevators on a way up to the exit, or allow more spare ones", verdict, count(d.Spares, "spare elevator"))
}

// A file is a set being read, and what is wrong with it so far.
type file struct {
	lines     []textfile.Line
	set       Set
	problems  Problems
	malformed map[int]bool // malformed is keyed by puzzle number.

	startLine int
	dated     map[time.Time]int // dated gives the puzzle that has each date.
}

func parse(fileName string, data []byte) *file {
	if len(data) > MaxFileSize {
		return refusedFile("the file is over 1 MiB, the most that a set may take; split it into smaller sets")
	}
	lines, err := textfile.Lines(data)
	if err != nil {
		return refusedFile(err.Error())
	}
	f := &file{lines: lines, malformed: map[int]bool{}, dated: map[time.Time]int{}}
	has := func(re *regexp.Regexp) bool {
		return slices.ContainsFunc(lines, func(l textfile.Line) bool { return re.MatchString(l.Text) })
	}
	toml := has(surelyTOML)
	classic := !toml && slices.ContainsFunc(lines, isClassic)
	switch {
	case len(lines) == 0:
		return refusedFile("the file is empty; " + howToWrite)
	case classic:
		f.readClassic(lines)
	case !toml && f.refuseMessage(lines):
		return f
	case !toml && (has(framedRow) || has(walledRow)) && !has(keyLine): // A post's heading or a wall would pass for a comment.
		return refusedFile(noBudget)
	case has(maybeTOML):
		f.readTOML(lines)
	case has(mapRow):
		return refusedFile(noBudget)
	default:
		return refusedFile("the file is neither a TOML set nor a classic drive; " + howToWrite)
	}
	if n := len(f.set.Puzzles); n > MaxPuzzles {
		return refusedFile(fmt.Sprintf("the file holds %d puzzles, and the most is %d; split it into smaller sets", n, MaxPuzzles))
	} else if n == 0 && len(f.problems) == 0 {
		return refusedFile("the file holds no puzzle; " + howToWrite)
	}
	f.set.Name = cmp.Or(f.set.Name, nameOfFile(fileName))
	return f
}

const (
	howToWrite = `a puzzle is a [[puzzle]] line, then clones = 5, then map = """, the map's rows and """`
	noBudget   = "the file holds a map but not its budget; " + howToWrite
)

var (
	surelyTOML = regexp.MustCompile(`(?i)^(?:\[\[\W*puzzle\W*\]\]|(?:map|clones)[\s\p{Zs}]*=)`)
	maybeTOML  = regexp.MustCompile(`^(?:#|\[+\W*\w[^,]*$|[^=]{1,40}=)`)
	keyLine    = regexp.MustCompile(`^[^=]{1,40}=`)
	walledRow  = regexp.MustCompile(`^#[.^SXsx` + pieceGlyphs + `]*[.SX][.^SXsx` + pieceGlyphs + `]*$`)
	mapRow     = regexp.MustCompile(`^(?:\d+\|)?[` + pieceGlyphs + `]*[.^SXsx][.^SXsx` + pieceGlyphs + `]+\|?$`)
)

func refusedFile(message string) *file { return &file{problems: Problems{{Message: message}}} }

// maxProblems bounds the report on a file that is not a set at all.
const maxProblems = 5 * MaxPuzzles

// refuse notes a mistake in the puzzle being read, or in the file before its first puzzle.
func (f *file) refuse(line int, format string, args ...any) {
	f.refuseIn(len(f.set.Puzzles), line, format, args...)
}

// refuseIn notes a mistake in a puzzle or, if number is 0, outside any.
func (f *file) refuseIn(number, line int, format string, args ...any) {
	f.malformed[number] = true
	switch n := len(f.problems); {
	case n < maxProblems:
		f.problems = append(f.problems, Problem{Puzzle: number, Line: line, Message: fmt.Sprintf(format, args...)})
	case n == maxProblems:
		f.problems = append(f.problems, Problem{Line: line, Message: "there are more mistakes from here on, too many to list"})
	}
}

// start begins a puzzle, and returns it for filling in until the next one starts.
func (f *file) start(line int) *Puzzle {
	f.set.Puzzles = append(f.set.Puzzles, Puzzle{Line: line})
	return &f.set.Puzzles[len(f.set.Puzzles)-1]
}

func (f *file) result() (Set, error) {
	if len(f.problems) == 0 {
		return f.set, nil
	}
	for i, p := range f.problems {
		if p.Puzzle > 0 {
			f.problems[i].Title = f.set.Puzzles[p.Puzzle-1].Title
		}
	}
	slices.SortStableFunc(f.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return Set{}, f.problems
}
