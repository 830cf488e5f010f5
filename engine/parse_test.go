package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"clonedrive/engine"
)

func TestErrorsNameTheTextAtFault(t *testing.T) {
	for _, c := range []struct{ typed, text, says string }{
		{"6W blok 10W", "blok", "is not a move"},
		{"W @everyone", "@everyone", "is not a move"},
		{"block 5", "block 5", "neither a count nor a place"},
		{"B 1:8 B 9:1", "B 9:1", "Floors run from 0 to 4 and positions from 0 to 13"},
		{"B 0W", "0W", "from 1 to 500"},
		{"999999999999W", "999999999999W", "from 1 to 500"},
		{"W 1:8", "1:8", "like B 0:1"},
		{"7", "7", "without a move"},
		{" ", "", "no moves"},
		{strings.Repeat("W", engine.MaxMovesLength+1), "", "6001 characters"},
		{strings.Repeat("Q", 100), strings.Repeat("Q", 39) + "…", "is not a move"},
	} {
		_, err := engine.ParseMoves(c.typed, drive(t, example))
		bad, ok := errors.AsType[*engine.MoveError](err)
		if !ok || bad.Text != c.text || !strings.Contains(bad.Error(), c.says) {
			t.Errorf("%.20q: got %v, want %q at fault and %q", c.typed, err, c.text, c.says)
		}
	}
}

func FuzzParseMoves(f *testing.F) {
	for _, c := range readCases[typedCase](f, "moves.jsonl") {
		f.Add(c.Typed)
	}
	d := drive(f, example)
	d.Spares = 2
	f.Fuzz(func(t *testing.T, typed string) {
		moves, err := engine.ParseMoves(typed, d)
		if err != nil {
			if bad, ok := errors.AsType[*engine.MoveError](err); !ok || bad.Fix == "" {
				t.Fatalf("got %#v, want a MoveError with a fix", err)
			}
			return
		}
		run := engine.Replay(d, moves)
		for _, printed := range []string{moves.String(), run.Moves().String(), run.Actions()} {
			if len(printed) <= engine.MaxMovesLength && !slices.Equal(trace(replay(t, d, printed)), trace(run)) {
				t.Errorf("%q is printed as %q, which is another run", typed, printed)
			}
		}
	})
}
