package render

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
)

func decoded(t *testing.T, b Board) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(b.PNG()))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func differ(a, b image.Image, within image.Rectangle) bool {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				return true
			}
		}
	}
	return false
}

func after(d engine.Drive, rounds int) engine.Game { return engine.Replay(d, nil).Rounds[rounds].Game }

func TestABoardShowsEveryCloneAndWhatItCarries(t *testing.T) {
	for _, row := range []string{"S.K..........DX", "S.$...........X"} {
		d := enginetest.Drawn(row, 8, 0)
		g, s := after(d, 10), newScene(d, boardPage, tallMap)
		img := decoded(t, Board{Game: g, Playing: true})
		for _, c := range g.Walking()[1:] {
			if seen, laden := shows(img, s, c.Cell, white), shows(img, s, c.Cell, amber); !seen || laden != (c.Load != 0) {
				t.Errorf("%s: the clone at %v is shown %v, with a load %v; it has %v", row, c.Cell, seen, laden, c.Load)
			}
		}
	}
}

func TestABoardsClockMovesWithTheRounds(t *testing.T) {
	d := enginetest.Drawn("S.........X", 1, 0)
	early, late := decoded(t, Board{Game: after(d, 1), Playing: true}), decoded(t, Board{Game: after(d, 2), Playing: true})
	if s := newScene(d, boardPage, tallMap); !differ(early, late, image.Rect(0, 0, s.size.X, s.page.px(headingHeight))) {
		t.Error("two rounds have the same heading")
	}
}

func TestNoLabelCoversAPieceOrAClone(t *testing.T) {
	d := enginetest.Drawn("X.v.+..$.#. S.^.O.K.D..", 8, 0)
	g, s := after(d, 1), newScene(d, boardPage, tallMap)
	plain, labelled := decoded(t, Board{Game: g, Playing: true}), decoded(t, Board{Game: g, Playing: true, Labels: cellsOf(d)})
	for _, c := range cellsOf(d) {
		bare := d.Rows()[d.Floors-1-c.Floor][c.Pos] == '.' && !slices.ContainsFunc(g.Walking(), func(w engine.Clone) bool { return w.Cell == c })
		half := image.Pt(s.cell.X/2, 0)
		if got := differ(plain, labelled, image.Rectangle{s.above(c, cellHeight).Sub(half), s.foot(c).Add(half)}); got != bare {
			t.Errorf("%v has a label: %v; it is bare: %v", c, got, bare)
		}
	}
}
