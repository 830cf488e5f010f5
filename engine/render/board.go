package render

import (
	"image"
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// A Board is a picture of a game and of little else, to stand above buttons on a phone. It has no words.
type Board struct {
	Game    engine.Game
	Leader  bool // Leader draws the leader, and none of the clones behind it.
	Steps   []Step
	Labels  []engine.Cell // Each of the Labels bears its name, as a move gives it.
	Framed  []engine.Cell
	Crossed []engine.Cell
}

// A Step is a piece of a route, which may end in a laser. Later ones are drawn over earlier ones.
type Step struct {
	From, To engine.Cell
	Tone     Tone
	Width    int // Width runs from 1 to 9.
}

// PNG is 720 pixels wide for a drive of up to 26 positions. It is safe for concurrent use.
func (b Board) PNG() []byte {
	const page, border = 0.75, 6
	r := onScene(framedScene(b.Game.Drive(), page, border, border), nil)
	for _, s := range b.Steps {
		r.drawStep(s.From, s.To, paint.Ink(s.Tone), s.Width)
	}
	if len(b.Steps) > 0 {
		r.drawFixtures()
	}
	r.drawLabels(b.Labels)
	walking := b.Game.Walking()
	if !b.Leader {
		walking = nil
	}
	r.drawStanding(b.Game, walking[:min(len(walking), 1)])
	for _, s := range b.Steps {
		if !r.drive.Contains(s.To) {
			r.spark.draw(r.Canvas, r.above(s.To, waist))
		}
	}
	for _, c := range b.Crossed {
		sprite{r.zoom.coat(paint.Red, paint.Line(5, -11, -36, 11, -8), paint.Line(5, 11, -36, -11, -8))}.draw(r.Canvas, r.foot(c))
	}
	for _, c := range b.Framed {
		r.drawFrame(c, paint.Red)
	}
	return r.QuickPNG()
}

// drawLabels sets them at two heights by turns, so that each can be two cells wide.
func (s *scene) drawLabels(cells []engine.Cell) {
	size := min(s.page.px(32), s.cell.Y/2-1)
	for slices.ContainsFunc(cells, func(c engine.Cell) bool { return s.Measure(c.String(), size) > 7*s.cell.X/4 }) {
		size--
	}
	rows := s.drive.Rows()
	for _, c := range cells {
		at := s.foot(c).Sub(image.Pt(0, size/2-s.zoom.px(slabHeight)/2))
		if !standsLow(c, cells, rows[s.drive.Floors-1-c.Floor]) {
			at.Y -= size + 1
		}
		half := image.Pt(s.Measure(c.String(), size)/2+1, size/2)
		s.Fill(image.Rectangle{at.Sub(half), at.Add(half)}, paint.Night)
		s.Label(c.String(), size, at, paint.White)
	}
}

// standsLow has the first fixture among neighbouring labels go low, which leaves its sign in sight.
func standsLow(c engine.Cell, labelled []engine.Cell, row string) bool {
	has := func(pos int) bool { return slices.Contains(labelled, engine.Cell{Floor: c.Floor, Pos: pos}) }
	first := c.Pos
	for has(first - 1) {
		first--
	}
	for pos := first; has(pos); pos++ {
		if row[pos] != '.' {
			return (c.Pos-pos)%2 == 0
		}
	}
	return (c.Pos-first)%2 == 0
}
