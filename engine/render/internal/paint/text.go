package paint

import (
	"bytes"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A typeface rasterises each letter once for each size.
type typeface struct {
	font   *opentype.Font
	faces  map[int]font.Face
	glyphs map[letter]glyph
}

type letter struct {
	rune
	size int
}

type glyph struct {
	mask    *image.Alpha
	advance int
}

func newTypeface() typeface {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // The font is compiled in.
	}
	return typeface{f, map[int]font.Face{}, map[letter]glyph{}}
}

func (t typeface) glyph(l letter) glyph {
	if g, ok := t.glyphs[l]; ok {
		return g
	}
	if t.faces[l.size] == nil {
		face, err := opentype.NewFace(t.font, &opentype.FaceOptions{Size: float64(l.size), DPI: 72})
		if err != nil {
			panic(err)
		}
		t.faces[l.size] = face
	}
	bounds, mask, _, advance, _ := t.faces[l.size].Glyph(fixed.Point26_6{}, l.rune)
	g := glyph{&image.Alpha{}, advance.Round()}
	if reused, ok := mask.(*image.Alpha); ok {
		g.mask = &image.Alpha{Pix: bytes.Clone(reused.Pix), Stride: reused.Stride, Rect: bounds}
	}
	t.glyphs[l] = g
	return g
}

// Measure returns the width of text. A size is the height of the font in pixels.
func (t typeface) Measure(text string, size int) int {
	width := 0
	for _, r := range text {
		width += t.glyph(letter{r, size}).advance
	}
	return width
}

// Write paints a line of text that starts at at, which is level with the middle of its digits.
func (c *Canvas) Write(text string, size int, at image.Point, ink Ink) {
	at.Y += (size*3 + 4) / 8
	for _, r := range text {
		g := c.glyph(letter{r, size})
		c.Stamp(g.mask, at, ink)
		at.X += g.advance
	}
}

// Label paints a line of text about its centre.
func (c *Canvas) Label(text string, size int, centre image.Point, ink Ink) {
	c.Write(text, size, centre.Sub(image.Pt(c.Measure(text, size)/2, 0)), ink)
}
