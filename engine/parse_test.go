package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/enginetest"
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
		{"B 1:", "1:", "not a whole place"},
		{"7", "7", "without a move"},
		{"carry on, turn round here", "carry on", "does not say how far"},
		{"вверх", "вверх", "is not a move"},
		{"W round 5", "round", "is not a move"},
		{" ", "", "no moves"},
		{strings.Repeat("W", engine.MaxMovesLength+1), "", "6,001 characters"},
		{strings.Repeat("Q", 100), strings.Repeat("Q", 39) + "…", "is not a move"},
	} {
		_, err := engine.ParseMoves(c.typed, drive(t, example))
		bad, ok := errors.AsType[*engine.MoveError](err)
		if !ok || bad.Text != c.text || !strings.Contains(words.English().Mistake(bad, bad.Text), c.says) {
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
			if bad, ok := errors.AsType[*engine.MoveError](err); !ok || !strings.Contains(words.English().Mistake(bad, ""), "\n") {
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

func TestMovesInOtherScriptsAndTheBoardsWords(t *testing.T) {
	for typed, want := range map[string]string{
		"B ٢:١٢، E ۳:۱":                                     "B 2:12 E 3:1",
		"b २:१२ । e ๓∶๑":                                    "B 2:12 E 3:1",
		"В 2:12, е 3:1":                                     "B 2:12 E 3:1",
		"Β 2:12 Ε 3:1 W х 3":                                "B 2:12 E 3:1 3W",
		"Turn round at 2:12 and build an elevator at 3:1":   "B 2:12 E 3:1",
		"Carry on, carry on, turn around at 2:12. Carry on": "B 2:12",
		"🛑 Block at 2:12, ▶️ Carry on, ⬆️ Build at 3:1":     "B 2:12 E 3:1",
		"🛑 `B 0:5` (block), then `6W` (wait, as the next move is for a later pass), then ⬆️ `E 1:2` (build).": "B 0:5 6W E 1:2",
		"Walk on, then turn round at… 2:12":                          "B 2:12",
		"`B 2:12` (turn round), then `E 3:1` (build).":               "B 2:12 E 3:1",
		"wait 5 rounds, Turn round here, Build here, turn, turn 1:2": "5W B E B B 1:2",
		"Carry on":                             "W",
		"/solve moves: turn round at **2:12**": "B 2:12",
		"Read as `B 2:12`":                     "B 2:12",
	} {
		d := drive(t, example)
		got, err := engine.ParseMoves(typed, d)
		if wanted, _ := engine.ParseMoves(want, d); err != nil || !slices.Equal(got, wanted) {
			t.Errorf("%q is read as %v, %v; want %s", typed, got, err, want)
		}
	}
}

func FuzzParseMovesGrows(f *testing.F) {
	for _, unit := range []string{"W", "B 1:2 ", "1", " ", "carry on ", "turn ", "5 ", "\u0301", "ﷺ"} {
		f.Add("W", unit, "?")
	}
	d := drive(f, example)
	f.Fuzz(func(t *testing.T, head, unit, tail string) {
		enginetest.CheckGrowth(t, head, unit, tail, engine.MaxMovesLength, func(text string) { _, _ = engine.ParseMoves(text, d) })
	})
}
