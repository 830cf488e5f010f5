package view

import (
	"slices"
	"testing"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

func drawn(t *testing.T, rows string) puzzles.Puzzle {
	t.Helper()
	set, err := puzzles.Load(t.Context(), "", []byte("[[puzzle]]\nclones = 8\nspare_elevators = 1\nmap = \"\"\"\n"+rows+"\"\"\""), puzzles.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set.Puzzles[0]
}

func labels(rows ...discord.Row) (found []string) {
	for _, row := range rows {
		for _, button := range row.Buttons {
			found = append(found, button.Label)
		}
	}
	return found
}

func TestTheMainButtonsSayWhereTheClonesWillGo(t *testing.T) {
	for rows, want := range map[string][]string{
		"X...\n.S..": {"Left 🛑", "Right"},
		"X...\n..S#": {"Left", "Block at 0:2"},
	} {
		b := FreshBoard(1, session.Board{Drive: drawn(t, rows).Drive})
		if got := labels(wayRow(words.English(), b)); !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", rows, got, want)
		}
	}
}

func TestNoBoardShowsMoreThanSevenControlsOrHidesWhatMatters(t *testing.T) {
	p := drawn(t, ".X......\n..^..S^.")
	par, fresh := engine.Replay(p.Drive, p.Solution), board.New(p.Drive)
	stages := []board.Decisions{fresh, fresh.CarryOn(), fresh.CarryOn().CarryOn(), board.Of(par)}
	for _, decisions := range stages {
		for flags := range 1 << 7 {
			on := func(bit int) bool { return flags>>bit&1 == 1 }
			b := ChatBoard{Board: session.Board{Drive: p.Drive, Live: true, Hints: session.Hints{Offered: true}}, Decisions: decisions, Opened: on(0), Web: true}
			b.Link = When(on(0) && on(1), "https://example.com/")
			b.May.Sabotage, b.May.Nudge = on(2), on(2)
			if on(3) {
				b.Lessons.WarmUp = session.Lesson(1)
			}
			if on(4) {
				b.Lessons.Others = []session.Source{session.Lesson(9), session.Lesson(10), session.Lesson(11)}
			}
			if on(5) {
				b.Unsent = &par
			}
			if on(6) {
				b.Best = &session.DayWin{Time: p.Par, Par: p.Par}
			}
			rows := boardRows(words.English(), b)
			if controls(rows...) > MostControls || len(rows) > 5 {
				t.Fatalf("flags %07b: %d controls in %d rows", flags, controls(rows...), len(rows))
			}
			if got, want := slices.Contains(labels(rows...), "Submit"), decisions.Game().Won() && b.Best == nil; got != want {
				t.Fatalf("flags %07b: Submit is in sight: %v", flags, got)
			}
		}
	}
}
