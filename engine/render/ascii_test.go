package render_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/render"
)

const example = "5 14 35 4 5 5 1 9  0 8 0 11  1 6 1 8 1 10  2 2 2 12  3 0 3 3  0 3 RIGHT"

func exampleRun(t testing.TB, typed string) engine.Run {
	t.Helper()
	var d engine.Drive
	if err := d.UnmarshalText([]byte(example)); err != nil {
		t.Fatal(err)
	}
	moves, err := engine.ParseMoves(typed, d)
	if err != nil {
		t.Fatal(err)
	}
	return engine.Replay(d, moves)
}

func TestRouteIsDrawnOnTheMap(t *testing.T) {
	for typed, want := range map[string]string{
		"B 1:8 B 3:2": `
4|...>>X........|
3|^.B^..........|
2|..^<<<<.....^.|
1|......^<B.^...|
0|...S>>>>^..^..|
  00000000001111
  01234567890123`,
		"E 0:5": `
4|.....X........|
3|^..^........>>*
2|..^...>>>>>>^.|
1|.....>^.^.^...|
0|...S>E..^..^..|
  00000000001111
  01234567890123`,
	} {
		if got := "\n" + render.Route(exampleRun(t, typed)); got != want {
			t.Errorf("%s: got%s\nwant%s", typed, got, want)
		}
	}
}

func TestMapFitsAPhone(t *testing.T) {
	d := engine.Drive{Floors: engine.MaxFloors, Width: 26, Exit: engine.Cell{Floor: 14, Pos: 25}}
	lines := strings.Split(render.Map(d), "\n")
	for _, line := range lines {
		if len(line) > 30 {
			t.Errorf("%q is %d columns, want at most 30", line, len(line))
		}
	}
	column := strings.IndexByte(lines[0], 'X')
	if got := lines[0][:2] + ":" + string([]byte{lines[15][column], lines[16][column]}); got != "14:25" {
		t.Errorf("the exit reads off as %s, want 14:25", got)
	}
}

func TestVerdict(t *testing.T) {
	const laser = "Lost: in round 14 a clone walked into the right laser from 3:13."
	for typed, want := range map[string][]string{
		"B 1:8 B 3:2": {"Won in 25 rounds."},
		"B 2:3 B": {laser, "B 2:3 was never reached: on floor 2 the leader walked only positions 8 to 12.",
			"B was not played: the game ended before its turn."},
		"B 4:5": {laser, "B 4:5 was never reached: the leader got no higher than floor 3."},
	} {
		if diff := cmp.Diff(want, english.Verdict(exampleRun(t, typed))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", typed, diff)
		}
	}
}
