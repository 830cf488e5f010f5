package render

import (
	"image"
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// Sprites are designed in a cell of this many units. Their origin is the middle
// of the cell's lower edge, and y grows downwards.
const cellWidth, cellHeight = 32, 48

// A sprite is coats of ink, the lowest first.
type sprite []coat

type coat struct {
	mask *image.Alpha
	ink  paint.Ink
}

func (s sprite) draw(c *paint.Canvas, at image.Point) {
	for _, coat := range s {
		c.Stamp(coat.mask, at, coat.ink)
	}
}

// A zoom makes sprites at so many pixels to the unit. Each has its own outline,
// so that none is told from another by colour alone.
type zoom float64

func (z zoom) px(units int) int { return int(float64(units)*float64(z) + 0.5) }

func (z zoom) coat(ink paint.Ink, shapes ...paint.Shape) coat {
	return z.facing(engine.Right, ink, shapes...)
}

func (z zoom) facing(h engine.Direction, ink paint.Ink, shapes ...paint.Shape) coat {
	return coat{slices.Concat(shapes...).Mask(float64(z)*float64(h), float64(z)), ink}
}

// cabin is an elevator's outline, which points up.
func cabin(radius float64) paint.Shape {
	return paint.Rounded(radius, -12, -3, -12, -34, 0, -45, 12, -34, 12, -3)
}

func upArrow() paint.Shape { return paint.Line(4, -6.5, -30, 0, -36.5, 6.5, -30) }

func (z zoom) elevator() sprite {
	return sprite{z.coat(paint.Blue, cabin(3)), z.coat(paint.Sky, upArrow())}
}

func (z zoom) built() sprite {
	plus := slices.Concat(paint.Line(3.6, -6, -14, 6, -14), paint.Line(3.6, 0, -20, 0, -8))
	return sprite{z.coat(paint.Sky, cabin(3)), z.coat(paint.Night, cabin(0.1)), z.coat(paint.Sky, upArrow(), plus)}
}

func (z zoom) generator() sprite {
	return sprite{
		z.coat(paint.Violet, paint.Box(-15, -46, 15, 0, 4)),
		z.coat(paint.Night, paint.Line(4.5, -9, -34, 2, -34), paint.Polygon(0, -43, 12, -34, 0, -25)),
	}
}

func (z zoom) exit() sprite {
	return sprite{
		z.coat(paint.Green, paint.Rounded(16, 0, -32), paint.Box(-16, -32, 16, 0, 1)),
		z.coat(paint.Night, paint.Star(0, -33, 11, 4.8, 5)),
	}
}

// clone is a head on a body that points the way it walks.
func (z zoom) clone(h engine.Direction) sprite {
	figure := func(grow float64) paint.Shape {
		return slices.Concat(paint.Rounded(5+grow, -2, -29), paint.Rounded(1.5+grow, -7, -20, 9, -11, -7, -2))
	}
	return sprite{z.facing(h, paint.Night, figure(1.8)), z.facing(h, paint.White, figure(0))}
}

// leader is a larger clone that wears a peaked cap.
func (z zoom) leader(h engine.Direction) sprite {
	figure := func(grow float64) paint.Shape {
		return slices.Concat(
			paint.Rounded(1+grow, -13, -39, -3, -48, 8, -39),
			paint.Rounded(6.5+grow, -2.5, -33),
			paint.Rounded(2+grow, -10, -24, 12, -13, -10, -2))
	}
	return sprite{z.facing(h, paint.Night, figure(2)), z.facing(h, paint.Amber, figure(0))}
}

// blocker is a no-entry sign.
func (z zoom) blocker() sprite {
	return sprite{
		z.coat(paint.Night, paint.Rounded(16, 0, -22)),
		z.coat(paint.Grey, paint.Box(-2.5, -10, 2.5, 0, 0.5)),
		z.coat(paint.Red, paint.Rounded(14, 0, -22)),
		z.coat(paint.White, paint.Box(-9.5, -25, 9.5, -19, 1)),
	}
}

func (z zoom) spark() sprite {
	return sprite{z.coat(paint.Red, paint.Star(0, -20, 19, 9, 8)), z.coat(paint.White, paint.Star(0, -20, 11, 5, 8))}
}

func (z zoom) beam() sprite {
	return sprite{
		z.coat(paint.Ember, paint.Box(-7, -44, 7, -2, 1)),
		z.coat(paint.Red, paint.Box(-2.5, -44, 2.5, -2, 1)),
		z.coat(paint.Grey, paint.Box(-8, -48, 8, -41, 2), paint.Box(-8, -7, 8, 0, 2)),
	}
}

func (z zoom) clock() sprite {
	return sprite{
		z.coat(paint.Grey, paint.Rounded(17, 0, -22)),
		z.coat(paint.Night, paint.Line(3.6, 0, -33, 0, -22, 7, -17)),
	}
}
