package render

import (
	"image"
	"slices"
	"strconv"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// A Board is a picture of a game and of little else, to stand above buttons on a phone.
type Board struct {
	Game engine.Game
	// Playing draws the clones that walk in Game, and its time so far.
	Playing bool
	// Ended, if not nil, is the run whose end heads the picture.
	Ended   *engine.Run
	Steps   []Step
	Labels  []engine.Cell // Each of the Labels bears its position, unless something stands on it.
	Framed  []engine.Cell
	Crossed []engine.Cell
}

// A Step is a piece of a route, which may end in a laser. Later ones are drawn over earlier ones.
type Step struct {
	From, To engine.Cell
	Tone     Tone
	Width    int // Width runs from 1 to 9.
}

const boardPage = 0.75

// PNG is 720 pixels wide for a drive of up to 26 positions. It is safe for concurrent use.
func (b Board) PNG() []byte {
	r := onScene(newScene(b.Game.Drive(), boardPage, tallMap))
	for _, s := range b.Steps {
		r.drawStep(s.From, s.To, paint.Ink(s.Tone), s.Width)
	}
	if len(b.Steps) > 0 {
		r.drawFixtures()
	}
	var walking []engine.Clone
	switch {
	case b.Ended != nil:
		r.drawEnd(*b.Ended)
		walking = b.Game.Walking()
	case b.Playing:
		r.drawCounters(b.Game)
		walking = b.Game.Walking()
	default:
		r.drawCounters(engine.Start(r.drive))
	}
	r.drawLabels(b.Game, b.Labels)
	r.drawStanding(b.Game, walking)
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

// drawLabels writes above the route's line, on those cells that are bare floor.
func (s *scene) drawLabels(g engine.Game, cells []engine.Cell) {
	rows, walking, size := s.drive.Rows(), g.Walking(), min(s.zoom.px(24), s.page.px(30))
	for _, c := range cells {
		occupied := slices.ContainsFunc(walking, func(w engine.Clone) bool { return w.Cell == c })
		if rows[s.drive.Floors-1-c.Floor][c.Pos] == '.' && !occupied && !g.HasBlocker(c) && !g.HasElevator(c) {
			s.Label(strconv.Itoa(c.Pos), size, s.above(c, cellHeight).Add(image.Pt(0, size/2)), paint.White)
		}
	}
}
