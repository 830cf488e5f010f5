package puzzles

import (
	"fmt"
	"slices"

	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
)

// phoneWidth is the widest drive whose map fits a phone's 30 columns.
const phoneWidth = 26

// Check lists what may disappoint the players of a solved puzzle, each with what to try. None gives par away.
func (p Puzzle) Check() (warnings []string) {
	if p.Par > 0 {
		warnings = p.checkPar()
	}
	if p.Drive.Width > phoneWidth {
		warnings = append(warnings, fmt.Sprintf("too wide for a phone, at %d cells; keep the map to %d, or its rows wrap", p.Drive.Width, phoneWidth))
	}
	return warnings
}

func (p Puzzle) checkPar() (warnings []string) {
	switch {
	case engine.Replay(p.Drive, nil).Won():
		warnings = append(warnings, "it is won with no action; move the exit or an elevator off the path that the clones take by themselves")
	case p.obviousReachesPar():
		warnings = append(warnings, "the obvious rule (head for the nearest elevator) reaches par; add an elevator that tempts but costs more")
	}
	if !p.Proven {
		return append(warnings, "par is unproven, so a faster win may exist, and would count as par; try fewer coins or spare elevators")
	}
	tappable := Tappable(p.Solution)
	if tappable && len(p.Drive.Pieces) == 0 {
		return warnings
	}
	study := ideas.StudyOf(engine.Replay(p.Drive, p.Solution))
	for _, unused := range study.Unused() {
		warnings = append(warnings, unusedWarning(unused))
	}
	if other := study.Par.Run(p.Drive); !tappable && (other.Time() != p.Par || !Tappable(other.Moves())) {
		warnings = append(warnings, "par cannot be tapped out, since it lets the leader pass a cell and acts there on a later pass; move the wall, door or lift that brings the clones back")
	}
	return warnings
}

// Tappable reports whether some moves are places alone, with no wait to count.
func Tappable(moves engine.Moves) bool {
	return !slices.ContainsFunc(moves, func(m engine.Move) bool { return !m.Placed })
}

// unusedWords has what par does not do with each kind of piece, and what would make it do so.
var unusedWords = map[engine.Glyph]struct{ fault, remedy string }{
	engine.Wall:   {"par does not use the walls", "put one where it turns the clones or bars a short way"},
	engine.Chute:  {"par does not use the chutes", "put one on a short way, or above something that is needed"},
	engine.Portal: {"par does not use the portal", "bring its landing nearer to the exit"},
	engine.Key:    {"par does not use the key", "put a door on every short way to the exit"},
	engine.Coin:   {"par does not take a coin", "move one nearer to the way"},
}

func unusedWarning(u ideas.Unused) string {
	words := unusedWords[u.Kind]
	if u.Tempts > 0 {
		return fmt.Sprintf("%s, but a near miss does, %d slower, so it is a decoy; if that is not meant, %s", words.fault, u.Tempts, words.remedy)
	}
	return fmt.Sprintf("%s, and no near miss does; %s, or do without", words.fault, words.remedy)
}

// Warnings lists what is amiss with a set beyond each puzzle's own. It solves nothing.
func (s Set) Warnings() (warnings []Problem) {
	if s.Description != "" && s.Start.IsZero() {
		warnings = append(warnings, Problem{Message: "only an event shows its description; give the set a start"})
	}
	if s.Epilogue != "" && s.Start.IsZero() {
		warnings = append(warnings, Problem{Message: "only an event shows its epilogue; give the set a start"})
	}
	first := map[Digest]int{}
	for i, p := range s.Puzzles {
		digest := Fingerprint(p.Drive)
		if n, repeats := first[digest]; repeats {
			warnings = append(warnings, Problem{Puzzle: i + 1, Title: p.Title, Line: p.Line, Message: fmt.Sprintf("it repeats puzzle %d; change one, or take it out", n)})
		} else {
			first[digest] = i + 1
		}
	}
	return warnings
}
