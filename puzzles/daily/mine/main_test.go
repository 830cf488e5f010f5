package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clonedrive/puzzles/daily"
)

func TestItOnlyAppends(t *testing.T) {
	first, _ := daily.Shipped(1)
	first.Puzzle.Title = "As it was"
	path := filepath.Join(t.TempDir(), "calendar.txt")
	for _, c := range []struct {
		text    string
		through daily.Number
		lines   int
		fails   bool
	}{
		{first.Line(), 2, 2, false},
		{first.Line(), 1, 1, false},
		{first.Line() + "2 6 1", 2, 1, true},
	} {
		if err := os.WriteFile(path, []byte(c.text), 0o644); err != nil {
			t.Fatal(err)
		}
		err := extend(t.Context(), path, c.through, io.Discard)
		after, _ := os.ReadFile(path)
		if (err != nil) != c.fails || !strings.HasPrefix(string(after), c.text) || strings.Count(string(after), "\n") != c.lines {
			t.Errorf("%q through %v: got %q, %v; want %d lines", c.text, c.through, after, err, c.lines)
		}
	}
}
