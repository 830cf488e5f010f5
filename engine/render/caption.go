package render

import (
	"image"

	"clonedrive/engine/render/internal/paint"
)

// A caption is a sprite and the words beside it.
type caption struct {
	icon sprite
	text string
}

// A strip is a line of captions.
type strip struct {
	y, size int // in pixels: its middle, and its font
	icons   zoom
	ink     paint.Ink
}

func (s *scene) heading() strip {
	return strip{s.page.px(headingHeight / 2), s.page.px(36), s.page, paint.White}
}

func (s *scene) legend() strip {
	return strip{s.cells.Max.Y + s.page.px(rulerHeight+legendHeight/2), s.page.px(30), s.page * 0.85, paint.Grey}
}

// drawStrip centres captions on the page.
func (s *scene) drawStrip(line strip, captions ...caption) {
	icon, gap := line.icons.px(cellWidth+12), s.page.px(44)
	width := -gap
	for _, c := range captions {
		width += icon + s.Measure(c.text, line.size) + gap
	}
	x := (s.size.X - width) / 2
	for _, c := range captions {
		x = s.drawCaption(line, x, c) + gap
	}
}

// drawCaption begins at x, and returns where it ended.
func (s *scene) drawCaption(line strip, x int, c caption) int {
	c.icon.draw(s.Canvas, image.Pt(x+line.icons.px(cellWidth/2), line.y+line.icons.px(waist)))
	x += line.icons.px(cellWidth + 12)
	s.Write(c.text, line.size, image.Pt(x, line.y), line.ink)
	return x + s.Measure(c.text, line.size)
}
