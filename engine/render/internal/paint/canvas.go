// Package paint draws smooth shapes and text on paletted pictures, and encodes
// them. It keeps nothing between pictures, so separate canvases share no state.
package paint

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// An Ink is one of the colours of every picture. Its value is its place in the palette.
type Ink uint8

// The inks.
const (
	unchanged Ink = iota // This is never painted: it is a GIF frame's transparent colour.
	Night                // Night is the background.
	Panel
	Stripe
	Steel
	Grey
	White
	Blue
	Sky
	Green
	Violet
	Amber
	Red
	Ember
	inks
)

func palette() color.Palette {
	var p color.Palette
	for _, rgb := range [inks]uint32{
		Night: 0x0e1324, Panel: 0x171e36, Stripe: 0x222b4a, Steel: 0x55628c, Grey: 0xa3aed0, White: 0xf6f8ff,
		Blue: 0x2563d0, Sky: 0x9fdcff, Green: 0x4ae39a, Violet: 0x9340d9, Amber: 0xffc83d, Red: 0xff5c72, Ember: 0x54203a,
	} {
		p = append(p, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return p
}

// steps is the number of steps from no cover to full cover at a shape's edge.
const steps = 5

// A Canvas is a picture being drawn. Its palette begins with the inks, and
// gains the mixtures that smooth edges need as they come up.
type Canvas struct {
	img   *image.Paletted
	mixes [inks][steps][256]uint8 // mixes is indexed by ink, cover and the colour beneath, and 0 until needed.
	typeface
}

// New returns a canvas filled with Night.
func New(size image.Point) *Canvas {
	c := &Canvas{img: image.NewPaletted(image.Rectangle{Max: size}, palette()), typeface: newTypeface()}
	c.Fill(c.img.Rect, Night)
	return c
}

// Fill paints a rectangle.
func (c *Canvas) Fill(r image.Rectangle, ink Ink) {
	r = r.Intersect(c.img.Rect)
	row := bytes.Repeat([]byte{byte(ink)}, r.Dx())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(c.img.Pix[c.img.PixOffset(r.Min.X, y):], row)
	}
}

// Stamp paints through a mask whose origin is put on at.
func (c *Canvas) Stamp(mask *image.Alpha, at image.Point, ink Ink) {
	r := mask.Rect.Add(at).Intersect(c.img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.img.Pix[c.img.PixOffset(r.Min.X, y):][:r.Dx()]
		for x, alpha := range mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):][:r.Dx()] {
			switch cover := (int(alpha)*steps + 0x7f) / 0xff; cover {
			case 0:
			case steps:
				row[x] = byte(ink)
			default:
				mixed := &c.mixes[ink][cover][row[x]]
				if *mixed == 0 {
					*mixed = c.mix(ink, cover, row[x])
				}
				row[x] = *mixed
			}
		}
	}
}

// mix returns the palette's entry for ink laid thinly over another entry. It
// adds one only if there is room and no other would pass for it.
func (c *Canvas) mix(ink Ink, cover int, beneath uint8) uint8 {
	const alike = 3 * 7 * 7 // This is a squared distance.
	p := c.img.Palette
	over, under := p[ink].(color.RGBA), p[beneath].(color.RGBA)
	blend := func(a, b uint8) uint8 { return uint8((int(a)*cover + int(b)*(steps-cover)) / steps) }
	want := color.RGBA{blend(over.R, under.R), blend(over.G, under.G), blend(over.B, under.B), 0xff}

	nearest, least := 0, math.MaxInt
	for i := int(Night); i < len(p); i++ {
		have := p[i].(color.RGBA)
		r, g, b := int(have.R)-int(want.R), int(have.G)-int(want.G), int(have.B)-int(want.B)
		if distance := r*r + g*g + b*b; distance < least {
			nearest, least = i, distance
		}
	}
	if least <= alike || len(p) == 256 {
		return uint8(nearest)
	}
	c.img.Palette = append(c.img.Palette, want)
	return uint8(len(p))
}

// Save returns a function that puts the picture back as it is now.
func (c *Canvas) Save() (restore func()) {
	saved := bytes.Clone(c.img.Pix)
	return func() { copy(c.img.Pix, saved) }
}

// PNG encodes the picture.
func (c *Canvas) PNG() []byte { return c.encode(png.DefaultCompression) }

// QuickPNG takes about half the time, for a file that is a little larger.
func (c *Canvas) QuickPNG() []byte { return c.encode(png.BestSpeed) }

func (c *Canvas) encode(level png.CompressionLevel) []byte {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: level}).Encode(&file, c.img); err != nil {
		panic(err) // Only an empty canvas fails.
	}
	return file.Bytes()
}
