package engine_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
)

func TestPieceTraces(t *testing.T) {
	for i, c := range readCases[struct {
		enginetest.Case
		Moves string
		Won   bool
		Time  int
		Trace []string
	}](t, "piece-traces.jsonl") {
		text, _ := c.Drive().MarshalText()
		d := drive(t, string(text))
		if diff := cmp.Diff(c.Map, d.Rows()); diff != "" {
			t.Errorf("line %d, stored and read back (-want +got):\n%s", i+1, diff)
		}
		run := replay(t, d, c.Moves)
		if run.Won() != c.Won || run.Time() != c.Time {
			t.Errorf("line %d: got won %v in %d, want %v in %d", i+1, run.Won(), run.Time(), c.Won, c.Time)
		}
		if diff := cmp.Diff(c.Trace, trace(run)); diff != "" {
			t.Errorf("line %d (-want +got):\n%s", i+1, diff)
		}
		if diff := cmp.Diff(c.Trace, trace(replay(t, d, run.Moves().String()))); diff != "" {
			t.Errorf("line %d, played again as %v (-want +got):\n%s", i+1, run.Moves(), diff)
		}
	}
}

func TestABadPieceIsNamedWithItsCell(t *testing.T) {
	for rows, want := range map[string]string{
		"Sv.X":     "chute at 0:1 is on floor 0",
		".#X S^.":  "elevator at 0:1 leads into the wall at 1:1",
		"KvX SD.":  "chute at 1:1 leads into the door at 0:1",
		"SO.X":     "portal at 0:1 needs a landing",
		"S+.X":     "landing at 0:1 needs a portal",
		"SOO+X":    "portal at 0:2 is one too many",
		"SK.X":     "key at 0:1 needs a door",
		"SD.X":     "door at 0:1 needs a key",
		"SKKDX":    "key at 0:2 is one too many",
		"S$$$$$$X": "coin at 0:6 is one too many",
		"S?X":      "'?' at 0:1 is no piece",
	} {
		bad, ok := errors.AsType[*engine.CellError](enginetest.Drawn(rows, 3, 0).Validate())
		if !ok || !strings.Contains(bad.Error(), want) || !strings.Contains(want, bad.At.String()) {
			t.Errorf("%s: got %v, want %q", rows, bad, want)
		}
	}
}

func TestWhereNoElevatorCanBeBuilt(t *testing.T) {
	d := enginetest.Drawn("X.#D.O S$...K", 9, 3)
	d.Pieces = append(d.Pieces, engine.Piece{Glyph: engine.Landing, At: engine.Cell{Pos: 4}})
	for moves, want := range map[string]engine.Reason{
		"E 0:0": "", "E 0:1": engine.OnPiece, "E 0:2": engine.BelowObstacle, "E 0:3": engine.BelowObstacle, "E 0:4": "", "E 0:5": engine.OnPiece,
	} {
		var got engine.Reason
		for _, u := range replay(t, d, moves).Unused {
			got = u.Reason
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", moves, got, want)
		}
	}
}
