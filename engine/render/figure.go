package render

import (
	"image"

	"clonedrive/engine/render/internal/paint"
)

// A Tone is a colour of the pictures, named for its use.
type Tone uint8

// The tones.
const (
	Background = Tone(paint.Night)
	Surface    = Tone(paint.Stripe)
	Faint      = Tone(paint.Grey)
	Bright     = Tone(paint.White)
	Good       = Tone(paint.Green)
	Fair       = Tone(paint.Blue)
	Bad        = Tone(paint.Red)
	Prize      = Tone(paint.Amber)
)

// A Mark is one part of a [Figure]: text if it has any, else a polygon if it
// has corners, else its box with the corners rounded.
type Mark struct {
	Tone    Tone
	Box     image.Rectangle
	Text    string        // Text is centred in Box, in a font as high as Box, or less if it would not fit.
	Corners []image.Point // Corners are measured from the top left of Box.
}

// Figure draws marks in order, as a PNG in the look of this package's other
// pictures. The size must not be empty.
func Figure(size image.Point, marks []Mark) []byte {
	c := paint.New(size)
	for _, m := range marks {
		ink, w, h := paint.Ink(m.Tone), m.Box.Dx(), m.Box.Dy()
		switch {
		case m.Text != "":
			for h > 1 && c.Measure(m.Text, h) > w {
				h--
			}
			c.Label(m.Text, h, m.Box.Min.Add(m.Box.Max).Div(2), ink)
		case len(m.Corners) > 0:
			var xy []float64
			for _, p := range m.Corners {
				xy = append(xy, float64(p.X), float64(p.Y))
			}
			c.Stamp(paint.Polygon(xy...).Mask(1, 1), m.Box.Min, ink)
		default:
			radius := min(12, float64(min(w, h))/3)
			c.Stamp(paint.Box(0, 0, float64(w), float64(h), radius).Mask(1, 1), m.Box.Min, ink)
		}
	}
	return c.PNG()
}
