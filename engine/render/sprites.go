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

// waist is the height at which a sprite looks centred.
const waist = 22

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

func upArrow() paint.Shape { return paint.Line(4, -6.5, -27, 0, -33.5, 6.5, -27) }

// A fixture is a sprite whose last coat is its sign.
type fixture struct{ sprite }

// blank leaves the sign off, for when something stands in front of it.
func (f fixture) blank() sprite { return f.sprite[:len(f.sprite)-1] }

func (z zoom) elevator() fixture {
	return fixture{sprite{z.coat(paint.Blue, cabin(3)), z.coat(paint.Sky, upArrow())}}
}

func (z zoom) built() fixture {
	plus := slices.Concat(paint.Line(3.6, -6, -14, 6, -14), paint.Line(3.6, 0, -20, 0, -8))
	return fixture{sprite{z.coat(paint.Sky, cabin(3)), z.coat(paint.Night, cabin(0.1)), z.coat(paint.Sky, upArrow(), plus)}}
}

func (z zoom) generator() fixture {
	return fixture{sprite{
		z.coat(paint.Violet, paint.Box(-15, -46, 15, 0, 4)),
		z.coat(paint.White, paint.Line(4.5, -9, -23, 2, -23), paint.Polygon(0, -32, 12, -23, 0, -14)),
	}}
}

func (z zoom) exit() fixture {
	return fixture{sprite{
		z.coat(paint.Green, paint.Rounded(16, 0, -32), paint.Box(-16, -32, 16, 0, 1)),
		z.coat(paint.Night, paint.Star(0, -25, 12, 5.2, 5)),
	}}
}

// doorway is the exit with a clone in it.
func (z zoom) doorway() sprite {
	return append(z.exit().blank(), z.coat(paint.Night, paint.Rounded(13, 0, -32), paint.Box(-13, -32, 13, 0, 1)))
}

// clone is a head on a body that points the way it walks. Its dark rim sets it off from whatever it stands on.
func (z zoom) clone(h engine.Direction) sprite {
	figure := func(ink paint.Ink, rim float64) coat {
		return z.facing(h, ink, paint.Rounded(5.5+rim, -1.5, -30), paint.Rounded(2+rim, -7, -20, 9, -11, -7, -2))
	}
	return sprite{figure(paint.Night, 2), figure(paint.White, 0)}
}

// leader is a larger clone with a crest.
func (z zoom) leader(h engine.Direction) sprite {
	crest := paint.Polygon(-11, -48, -6, -43, -2, -49, 2, -43, 7, -48, 5, -37, -9, -37)
	figure := func(rim float64) paint.Shape {
		return slices.Concat(paint.Rounded(7+rim, -2, -32), paint.Rounded(2+rim, -9, -22, 12, -12, -9, -2))
	}
	return sprite{z.facing(h, paint.Night, figure(2), paint.Box(-12, -47, 8, -35, 2)), z.facing(h, paint.Amber, crest, figure(0))}
}

// load is what a clone carries: the key before its face, and a stack of coins on its back.
func (z zoom) load(l engine.Load, h engine.Direction) (carried sprite) {
	if l.HasKey() {
		key := func(rim float64) paint.Shape {
			return slices.Concat(paint.Rounded(5.5+rim, 13, -39), paint.Line(3.5+2*rim, 13, -36, 13, -22, 18, -22))
		}
		carried = sprite{z.facing(h, paint.Night, key(1.5)), z.facing(h, paint.Amber, key(0)), z.facing(h, paint.Night, paint.Rounded(2, 13, -39))}
	}
	for i := range l.Coins() {
		y := -7 - 9*float64(i)
		carried = append(carried, z.facing(h, paint.Night, paint.Rounded(7.5, -16, y)), z.facing(h, paint.Amber, paint.Rounded(6, -16, y)))
	}
	return carried
}

// blocker is a no-entry sign. Its dark rim sets it off from a generator or an elevator.
func (z zoom) blocker() fixture {
	return fixture{sprite{
		z.coat(paint.Night, paint.Rounded(16, 0, -22)),
		z.coat(paint.Grey, paint.Box(-2.5, -10, 2.5, 0, 0.5)),
		z.coat(paint.Red, paint.Rounded(13, 0, -22)),
		z.coat(paint.White, paint.Box(-9, -25, 9, -19, 1)),
	}}
}

// spark has its origin in its middle.
func (z zoom) spark() sprite {
	return sprite{z.coat(paint.Red, paint.Star(0, 0, 19, 9, 8)), z.coat(paint.White, paint.Star(0, 0, 11, 5, 8))}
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
