package render

import (
	"fmt"
	"image"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// drawEnding draws the last frame: the verdict, the route of the clone that
// tells the story, and a ring about the place where that route ends.
func (r *replay) drawEnding(run engine.Run) {
	var route []engine.Cell
	for _, c := range run.Route() {
		route = append(route, c.Cell)
	}
	if run.Loss.Cause == engine.Laser {
		route = append(route, laserBeside(run.Loss.Clone.Cell))
	} else if leader, ok := run.End.Leader(); ok && leader.Number == run.Route()[0].Number && !run.Won() {
		route = append(route, leader.Cell) // its step in the last round
	}
	end := route[len(route)-1]

	ink := paint.Red
	if run.Won() {
		ink = paint.Green
	}
	r.drawTrail(route, ink)
	r.drawGame(run.End)
	if run.Loss.Cause == engine.Laser {
		r.spark.draw(r.Canvas, r.foot(end))
	}
	ring := sprite{r.zoom.coat(paint.Night, paint.Ring(32, 9)), r.zoom.coat(ink, paint.Ring(32, 5))}
	ring.draw(r.Canvas, r.above(end, 22))

	line := r.heading()
	banner := sprite{r.page.coat(ink, paint.Box(-pageWidth/2+16, -32, pageWidth/2-16, 32, 16))}
	banner.draw(r.Canvas, image.Pt(r.size.X/2, line.y))
	r.Label(headline(run), line.size, image.Pt(r.size.X/2, line.y), paint.Night)
}

// drawTrail runs along the slabs, where it hides nothing, and up the elevators.
func (r *replay) drawTrail(route []engine.Cell, ink paint.Ink) {
	thick := r.zoom.px(slabHeight)
	dot := func(c engine.Cell) image.Rectangle {
		return image.Rect(-thick/2, 0, thick-thick/2, thick).Add(r.foot(c))
	}
	for i := 1; i < len(route); i++ {
		step := dot(route[i-1]).Union(dot(route[i]))
		if route[i].Floor > route[i-1].Floor {
			step = dot(route[i])
		}
		r.Fill(step, ink)
	}
}

func headline(run engine.Run) string {
	switch loss := run.Loss; loss.Cause {
	case engine.Laser:
		return fmt.Sprintf("Lost: into the laser from %v in round %d", loss.Clone.Cell, loss.Round)
	case engine.OutOfClones:
		return fmt.Sprint("Lost: out of clones in round ", loss.Round)
	case engine.OutOfRounds:
		return fmt.Sprint("Lost: out of time after ", counted(loss.Round, "round"))
	}
	return fmt.Sprint("Won in ", counted(len(run.Rounds), "round"))
}
