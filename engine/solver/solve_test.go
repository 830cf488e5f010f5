package solver_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/solver"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func drive(t failer, classic string) engine.Drive {
	t.Helper()
	var d engine.Drive
	if err := d.UnmarshalText([]byte(classic)); err != nil {
		t.Fatalf("drive %q: %v", classic, err)
	}
	return d
}

// solve also checks that the plan, typed as a player would, wins in par with no idle move.
func solve(t failer, d engine.Drive) solver.Solution {
	t.Helper()
	s := solver.Solve(d)
	moves, err := engine.ParseMoves(s.Moves.String(), d)
	if err != nil {
		t.Fatalf("plan %v: %v", s.Moves, err)
	}
	if run := engine.Replay(d, moves); run.Time() != s.Par || len(run.Unused) > 0 {
		t.Fatalf("%+v on %+v replays to %d, with unused moves %v", s, d, run.Time(), run.Unused)
	}
	return s
}

func wantPar(t failer, d engine.Drive, par int) {
	t.Helper()
	if s := solve(t, d); s.Par != par || !s.Proven {
		t.Fatalf("got %+v, want par %d proven, on %+v", s, par, d)
	}
}

func TestKnownPars(t *testing.T) {
	data, err := os.ReadFile("testdata/pars.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for line := range strings.Lines(string(data)) {
		var c struct {
			Drive engine.Drive
			Par   int
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		wantPar(t, c.Drive, c.Par)
	}
}

var classics = []struct {
	name string
	par  int
}{
	{"ep1-01", 12}, {"ep2-01", 14}, {"ep2-02", 15}, {"ep2-03", 30},
	{"ep2-04", 36}, {"ep2-05", 19}, {"ep2-06", 47}, {"ep2-09", 79},
}

func classic(t testing.TB, name string) engine.Drive {
	t.Helper()
	dir := os.Getenv("CLONEDRIVE_REFERENCE")
	if dir == "" {
		t.Skip("CLONEDRIVE_REFERENCE is not set")
	}
	text, err := os.ReadFile(filepath.Join(dir, "cases", "classic", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return drive(t, string(text))
}

func TestClassicPars(t *testing.T) {
	for _, c := range classics {
		t.Run(c.name, func(t *testing.T) { wantPar(t, classic(t, c.name), c.par) })
	}
}
