package render

import (
	"image"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// drawEnding draws the last frame: the banner, the route of the clone that
// tells the story, and a frame about the cell where the run ended.
func (r *replay) drawEnding(run engine.Run) {
	ink, trail := paint.Red, paint.Amber
	if run.Won() {
		ink, trail = paint.Green, paint.Green
	}
	route := run.Route()
	leader, walking := run.End.Leader()
	if leader.Number == route[0].Number {
		route = append(route, leader) // The route lacks its step in the last round.
	}
	end := route[len(route)-1].Cell
	for i, c := range route[1:] {
		r.drawStep(route[i].Cell, c.Cell, trail, trailWidth)
	}
	if run.Loss.Cause == engine.Laser {
		r.drawStep(end, laserBeside(end), trail, trailWidth)
	} else if walking && !run.Won() {
		end = leader.Cell
	}
	r.drawFixtures()
	r.drawGame(run.End)
	r.drawFrame(end, ink)
	if run.Loss.Cause == engine.Laser {
		r.spark.draw(r.Canvas, r.above(laserBeside(end), waist))
	}
	r.drawEnd(run)
}

// trailWidth is how many units a route reaches to each side.
const trailWidth = 3

func (r *replay) drawStep(from, to engine.Cell, ink paint.Ink, width int) {
	if across, up := to.Pos-from.Pos, to.Floor-from.Floor; across*across+up*up > 1 {
		return // A step through the portal has no line.
	}
	step := image.Rectangle{r.above(from, waist), r.above(to, waist)}
	r.Fill(step.Canon().Inset(-max(r.zoom.px(width), 1)), ink)
}

func (r *replay) drawFrame(c engine.Cell, ink paint.Ink) {
	const side, top, bottom = 18, -cellHeight - 3, 3
	frame := paint.Line(4, -side, top, side, top, side, bottom, -side, bottom, -side, top)
	sprite{r.zoom.coat(ink, frame)}.draw(r.Canvas, r.foot(c))
}
