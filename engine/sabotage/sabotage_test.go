package sabotage_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/sabotage"
	"clonedrive/engine/solver"
)

var drive = enginetest.Drawn(".X...#.... ..^..$..^. ..^..S..^.", 8, 0)

func TestCellsAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"0:2 1:3", "0:2,1:3", " 0 : 2; 1:3. ", "`0:2` and `1:3`", "||0:2 1:3||", "０：２　１：３", "(0,2) (1,3)", "0 2 1 3", "0:2\u200b\n1:3", "٠:٢ ١:٣", "0:2 1:3 0:2"} {
		if cells, bad := sabotage.Parse(typed, drive); bad != nil || cells.String() != "0:2 1:3" {
			t.Errorf("%q: got %v, %v", typed, cells, bad)
		}
	}
	for typed, want := range map[string]string{
		"": "not cells", "0:2 1": "not cells", "-0:2": "not cells", "0:2:3": "not cells", "0 2 1": "not cells", "B 0:2": "not cells", "0:12345678901": "not cells",
		"3:0": "3:0 is outside", "0:10": "0:10 is outside", "0:5": "0:5 is neither", "2:1": "2:1 is neither", "1:5": "1:5 is neither", "2:3": "top floor",
		"0:0 0:1 0:2 0:3 0:4 0:6": "0:6 is a change too many",
	} {
		if _, bad := sabotage.Parse(typed, drive); bad == nil || !strings.Contains(bad.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, bad, want)
		}
	}
	if bad := sabotage.Check(enginetest.Drawn("X#. S..", 1, 0), engine.Cell{Pos: 1}); bad == nil || bad.Kind != sabotage.BelowObstacle {
		t.Errorf("below a wall: got %v", bad)
	}
}

func TestGains(t *testing.T) {
	d := enginetest.Drawn(".X........ ..^..S..^.", 8, 0)
	d.Rounds = 10
	for typed, want := range map[string][2]int{"0:2": {15, 6}, "0:1": {9, 0}, "0:2 0:8": {0, 0}, "0:2 0:8 0:9": {17, 8}} {
		cells, _ := sabotage.Parse(typed, d)
		if try := sabotage.Score(d, 9, cells); [2]int{try.Counted, try.Gain} != want || !try.Proven {
			t.Errorf("%s: got %+v, want the par and gain %v", typed, try, want)
		}
	}
	if try := sabotage.Score(d, 30, nil); try.Gain != 0 {
		t.Errorf("a faster drive gains %d", try.Gain)
	}
}

func TestAnyCheckedCellsLeaveAValidDrive(t *testing.T) {
	pick := rand.New(rand.NewPCG(1, 1)).IntN
	for range 300 {
		d := enginetest.Scatter(enginetest.Drawn("X...... .^...^. ...^... .S...^.", 6, 1), pick, "#", "v", "O+", "KD", "$", "#")
		var cells sabotage.Cells
		for range 9 {
			cells, _ = cells.Add(d, engine.Cell{Floor: pick(5), Pos: pick(8)})
		}
		try := sabotage.Score(d, solver.Solve(d).Par, cells)
		if err := try.Drive.Validate(); err != nil || len(cells) > sabotage.MaxCells || engine.Replay(try.Drive, try.Moves).Time() != try.Par {
			t.Fatalf("%v on %q: %+v, %v", cells, d.Rows(), try, err)
		}
	}
}
