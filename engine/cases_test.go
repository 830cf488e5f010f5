package engine_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
)

// example is this drive:
//
//	4|.....X........|
//	3|^..^..........|
//	2|..^.........^.|
//	1|......^.^.^...|
//	0|...S....^..^..|
//	  01234567890123
const example = "5 14 35 4 5 5 0 9  0 8 0 11  1 6 1 8 1 10  2 2 2 12  3 0 3 3  0 3 RIGHT"

func drive(t testing.TB, classic string) engine.Drive {
	t.Helper()
	var d engine.Drive
	if err := d.UnmarshalText([]byte(classic)); err != nil {
		t.Fatalf("drive %q: %v", classic, err)
	}
	return d
}

func replay(t testing.TB, d engine.Drive, typed string) engine.Run {
	t.Helper()
	moves, err := engine.ParseMoves(typed, d)
	if err != nil {
		t.Fatalf("moves %q: %v", typed, err)
	}
	return engine.Replay(d, moves)
}

func trace(run engine.Run) []string {
	var lines []string
	for _, round := range run.Rounds {
		leader, _ := round.Game.Leader()
		lines = append(lines, leader.String())
	}
	return lines
}

func readCases[T any](t testing.TB, name string) []T {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil || len(data) == 0 {
		t.Fatalf("no cases in %s: %v", name, err)
	}
	var cases []T
	for line := range strings.Lines(string(data)) {
		var c T
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestTraces(t *testing.T) {
	for i, c := range readCases[struct {
		Name, Moves string
		Drive       engine.Drive
		Won         bool
		Rounds      int
		Trace       []string
	}](t, "traces.jsonl") {
		run := replay(t, c.Drive, c.Moves)
		if run.Won() != c.Won || len(run.Rounds) != c.Rounds {
			t.Errorf("line %d, %s: got won %v in %d, want %v in %d", i+1, c.Name, run.Won(), len(run.Rounds), c.Won, c.Rounds)
		}
		if diff := cmp.Diff(c.Trace, trace(run)); diff != "" {
			t.Errorf("line %d, %s (-want +got):\n%s", i+1, c.Name, diff)
		}
	}
}

type typedCase struct {
	Typed, Actions string
	Error          bool
}

func TestTypedMoves(t *testing.T) {
	d := drive(t, example)
	for _, c := range append(readCases[typedCase](t, "moves.jsonl"),
		typedCase{Typed: "W 2 W 3 B", Actions: "WWWWWB"},
		typedCase{Typed: "wait, 2, block", Actions: "WWB"},
		typedCase{Typed: "W x 2 1B", Actions: "WWB"},
		typedCase{Typed: "||B 1:8||||10W||B", Actions: "WWWWWWBWWWWWWWWWWB"},
		typedCase{Typed: "```text\nb\u200b 1:8…\n```", Actions: "WWWWWWB"},
		typedCase{Typed: "500W 500W B", Actions: ""},
		typedCase{Typed: "3 W2", Error: true},
		typedCase{Typed: "B 1", Error: true},
		typedCase{Typed: "B at", Error: true},
		typedCase{Typed: "W x", Error: true},
		typedCase{Typed: "B 1:8:2", Error: true},
	) {
		moves, err := engine.ParseMoves(c.Typed, d)
		if _, refused := errors.AsType[*engine.MoveError](err); refused != c.Error {
			t.Errorf("%q: got error %v, want one: %v", c.Typed, err, c.Error)
		} else if got := strings.TrimRight(engine.Replay(d, moves).Actions(), "W"); !c.Error && got != c.Actions {
			t.Errorf("%q: got %q, want %q", c.Typed, got, c.Actions)
		}
	}
}
