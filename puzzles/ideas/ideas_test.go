package ideas_test

import (
	"slices"
	"testing"

	"clonedrive/engine/enginetest"
	"clonedrive/puzzles/ideas"
)

func TestWhatADriveNeeds(t *testing.T) {
	for _, c := range []struct {
		rows           string
		clones, spares int
		want           []ideas.Idea
	}{
		{"S..X", 3, 0, nil},
		{"X..S", 1, 0, nil},
		{"....... ..^..X. S.^....", 5, 0, []ideas.Idea{ideas.Crossing}},
		{"....... X.^.... S.^....", 5, 0, []ideas.Idea{ideas.SteppingOff}},
		{"X...#. S..^..", 5, 0, []ideas.Idea{ideas.FreeTurn}},
		{"X.....# S..^...", 5, 0, nil}, // the wall saves nothing
		{"...v.... .X..#.^. ..S..^..", 5, 0, []ideas.Idea{ideas.GoingDown}},
		{"....X. .S.#..", 5, 1, []ideas.Idea{ideas.Shortcut}},
		{"..K..S..D.X", 5, 0, []ideas.Idea{ideas.FreeTurn, ideas.WrongWay}},
		{"S.K.D.X", 5, 0, nil},             // the key is on the way
		{"X......$. S..^.....", 5, 0, nil}, // fetching the coin takes only 2 more than leaving it
		{"X.......$. S..^......", 5, 0, []ideas.Idea{ideas.LettingGo}},
		{"X...$. S..^..", 5, 0, []ideas.Idea{ideas.WrongWay}},
		{"X................. ...^.^..^......... .......#.^........ .....^..^..^...... ...#......^....... ..^..^...^..#..... .S^..^............", 6, 1, []ideas.Idea{ideas.Crossing}},
		{"X.........$....... .....+...^.......^ ..^............... .................. ........^......... $O...........^...$ ..S.....^....^....", 6, 1,
			[]ideas.Idea{ideas.BackDoor, ideas.WrongWay, ideas.LettingGo}},
	} {
		d := enginetest.Drawn(c.rows, c.clones, c.spares)
		if err := d.Validate(); err != nil {
			t.Fatal(err)
		}
		if got := ideas.Of(d); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.rows, got, c.want)
		}
	}
}

func TestADriveThatIsTooMuchForAStudyIsStillGraded(t *testing.T) {
	d := enginetest.Drawn("X...v.O$......#. ...v...$.^.....D ......$.......$. ....K....^.....$ .....+.........^ ...^S...........", 12, 3)
	d.Rounds = 100
	if ideas.NewStudy(d).Par.Time != 0 {
		t.Fatal("a study finds its par, so the test needs a harder drive")
	}
	if level := ideas.Grade(d); level < 2 || ideas.Of(d) == nil {
		t.Errorf("got level %d and the ideas %v", level, ideas.Of(d))
	}
}
