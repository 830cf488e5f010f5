package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/text/width"

	"clonedrive/engine"
	"clonedrive/engine/referee"
)

// An entrant is a program before the referee, and its score so far.
type entrant struct {
	name      string
	command   []string
	won, over int // These count the puzzles won, and the rounds over par in those.
	rank      int
}

// A game is one entrant on one puzzle.
type game struct {
	referee.Result
	entrant *entrant
	puzzle  numbered
}

// reason is a sentence on a loss, and empty after a win.
func (g game) reason() string {
	if g.Won || g.Fault != "" {
		return g.Fault
	}
	return english.Verdict(engine.Replay(g.puzzle.Drive, g.Moves))[0]
}

// over is 0 for a win that beats an unproven par.
func (g game) over() int {
	if !g.Won || g.puzzle.Par == 0 {
		return 0
	}
	return max(0, g.Rounds-g.puzzle.Par)
}

func (e *entrant) count(g game) {
	if g.Won {
		e.won++
		e.over += g.over()
	}
}

// rank sorts the best first. Equal scores share a rank, and keep their order.
func rank(entrants []*entrant) {
	compare := func(a, b *entrant) int { return cmp.Or(cmp.Compare(b.won, a.won), cmp.Compare(a.over, b.over)) }
	slices.SortStableFunc(entrants, compare)
	for i, e := range entrants {
		e.rank = i + 1
		if i > 0 && compare(e, entrants[i-1]) == 0 {
			e.rank = entrants[i-1].rank
		}
	}
}

// A scoreboard shows the referee's results.
type scoreboard interface {
	add(game) error
	finish(ranked []*entrant) error
}

// A table prints each game as it ends, so its columns are measured beforehand.
type table struct {
	out                                  io.Writer
	puzzles                              int
	numberWidth, titleWidth, playerWidth int // playerWidth is 0 outside a contest.
	begun                                bool
}

func newTable(out io.Writer, entrants []*entrant, picked []numbered) *table {
	t := &table{out: out, puzzles: len(picked), titleWidth: len("Puzzle")}
	for _, p := range picked {
		t.numberWidth, t.titleWidth = len(strconv.Itoa(p.number)), max(t.titleWidth, columns(p.Title))
	}
	if len(entrants) > 1 {
		for _, e := range entrants {
			t.playerWidth = max(t.playerWidth, len("Program"), columns(e.name))
		}
	}
	return t
}

func (t *table) row(number, title, player, result, rounds, par, moves string) string {
	pad := func(text string, n int) string { return text + strings.Repeat(" ", n-columns(text)) }
	title = pad(title, t.titleWidth)
	if t.playerWidth > 0 {
		title += "  " + pad(player, t.playerWidth)
	}
	return fmt.Sprintf("%*s  %s  %-8s  %6s  %3s  %s\n", t.numberWidth, number, title, result, rounds, par, moves)
}

func (t *table) add(g game) error {
	var text string
	if !t.begun {
		text, t.begun = t.row("#", "Puzzle", "Program", "Result", "Rounds", "Par", "Moves"), true
	}
	result, par := "lost", "-"
	if g.over() > 0 {
		result = fmt.Sprintf("won +%d", g.over())
	} else if g.Won {
		result = "won"
	}
	if g.puzzle.Par > 0 {
		par = strconv.Itoa(g.puzzle.Par)
	}
	text += t.row(strconv.Itoa(g.puzzle.number), g.puzzle.Title, g.entrant.name, result, strconv.Itoa(g.Rounds), par, g.Moves.String())
	if !g.Won {
		text += strings.Repeat(" ", t.numberWidth+4) + g.reason() + "\n"
	}
	_, err := io.WriteString(t.out, text)
	return err
}

func (t *table) finish(ranked []*entrant) error {
	w := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	if e := ranked[0]; len(ranked) == 1 {
		fmt.Fprintf(w, "\nWon %d of %d", e.won, t.puzzles)
		if e.won > 0 {
			fmt.Fprintf(w, ", %s over par", counted("round", e.over))
		}
		fmt.Fprintln(w, ".")
		return w.Flush()
	}
	fmt.Fprintln(w, "\nRank\tWon\tOver par\tProgram")
	for _, e := range ranked {
		fmt.Fprintf(w, "%d\t%d of %d\t%d\t%s\n", e.rank, e.won, t.puzzles, e.over, e.name)
	}
	return w.Flush()
}

// columns estimates the width of text on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			n++
		}
	}
	return n
}

// A jsonBoard writes a line a game. Those of a contest wait for the ranks.
type jsonBoard struct {
	out     io.Writer
	contest bool
	held    []game
}

func (b *jsonBoard) add(g game) error {
	if !b.contest {
		return b.write(g)
	}
	g.Stderr = nil
	b.held = append(b.held, g)
	return nil
}

func (b *jsonBoard) finish([]*entrant) error {
	for _, g := range b.held {
		if err := b.write(g); err != nil {
			return err
		}
	}
	return nil
}

func (b *jsonBoard) write(g game) error {
	var par *int
	if g.puzzle.Par > 0 {
		par = &g.puzzle.Par
	}
	return json.NewEncoder(b.out).Encode(struct {
		Title   string `json:"title"`
		Won     bool   `json:"won"`
		Rounds  int    `json:"rounds"`
		Moves   string `json:"moves"`
		Puzzle  int    `json:"puzzle"`
		Par     *int   `json:"par"`
		Reason  string `json:"reason,omitempty"`
		Program string `json:"program"`
		Rank    int    `json:"rank,omitempty"`
	}{g.puzzle.Title, g.Won, g.Rounds, g.Moves.String(), g.puzzle.number, par, g.reason(), g.entrant.name, g.entrant.rank})
}
