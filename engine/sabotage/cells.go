package sabotage

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clonedrive/engine"
	"clonedrive/engine/digits"
)

// MaxText is the most characters that [Parse] is meant to be given.
const MaxText = 200

// Cells are those that a player changes, in the order chosen.
type Cells []engine.Cell

// String writes them as [Parse] reads them.
func (cs Cells) String() string { return strings.Trim(fmt.Sprint([]engine.Cell(cs)), "[]") }

// A Kind is a way in which cells can be wrong.
type Kind int

// The kinds of mistake.
const (
	Unreadable Kind = iota
	TooMany
	Outside
	Taken
	OnTop
	BelowObstacle
)

// A Mistake says why some cells can't be changed.
type Mistake struct {
	Kind Kind
	Cell engine.Cell
}

func (m *Mistake) Error() string {
	return [...]string{
		Unreadable:    "those are not cells; write each as floor:position, like 2:7 3:1",
		TooMany:       fmt.Sprintf("%v is a change too many; the most is %d", m.Cell, MaxCells),
		Outside:       fmt.Sprintf("%v is outside the drive", m.Cell),
		Taken:         fmt.Sprintf("%v is neither an elevator nor plain floor", m.Cell),
		OnTop:         fmt.Sprintf("%v is on the top floor, where an elevator leads nowhere", m.Cell),
		BelowObstacle: fmt.Sprintf("an elevator at %v would lead into a wall or a door", m.Cell),
	}[m.Kind]
}

// Add returns the cells with one more, unless they have it.
func (cs Cells) Add(d engine.Drive, c engine.Cell) (Cells, *Mistake) {
	switch bad := Check(d, c); {
	case bad != nil:
		return cs, bad
	case slices.Contains(cs, c):
		return cs, nil
	case len(cs) == MaxCells:
		return cs, &Mistake{Kind: TooMany, Cell: c}
	}
	return append(slices.Clip(cs), c), nil
}

var (
	withColon = regexp.MustCompile(`(\d{1,9})\s*[:∶꞉]\s*(\d{1,9})`)
	// Without any colon, numbers pair up in order, as in (2,7) (3,1).
	withoutColon = regexp.MustCompile(`(\d{1,9})[\s,.]+(\d{1,9})`)
	joiner       = regexp.MustCompile(`(?i)\b(?:and|then)\b`)
	negative     = regexp.MustCompile(`(?:^|\D)[-−]\d`)
)

// Parse reads and checks cells as players type them. A cell that is named twice counts once.
func Parse(text string, d engine.Drive) (cells Cells, bad *Mistake) {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, digits.Plain(norm.NFKC.String(text)))
	cell := withColon
	if !cell.MatchString(text) {
		cell = withoutColon
	}
	rest := joiner.ReplaceAllString(cell.ReplaceAllString(text, " "), " ")
	found := cell.FindAllStringSubmatch(text, -1)
	if found == nil || negative.MatchString(text) || strings.ContainsFunc(rest, func(r rune) bool { return r == ':' || unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return nil, &Mistake{Kind: Unreadable}
	}
	for _, m := range found {
		floor, _ := strconv.Atoi(m[1])
		pos, _ := strconv.Atoi(m[2])
		cells, bad = cells.Add(d, engine.Cell{Floor: floor, Pos: pos})
		if bad != nil {
			return nil, bad
		}
	}
	return cells, nil
}
