package render

import (
	"image"
	"strings"

	"clonedrive/engine/render/internal/paint"
)

// A caption is a sprite and the words beside it.
type caption struct {
	icon sprite
	text string
}

// A strip is a line of captions.
type strip struct {
	y, size int // These are the strip's middle and the size of its font, in pixels.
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
	var all strings.Builder
	for _, c := range captions {
		all.WriteString(c.text)
	}
	text := all.String()
	width := len(captions)*(icon+gap) - gap
	line.size = s.fitting(text, line.size, s.size.X-gap-width)
	width += s.Measure(text, line.size)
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

// fitting returns a font's size, or a smaller one if a language's words need that to fit a width.
func (s *scene) fitting(text string, size, width int) int {
	for size > 1 && s.Measure(text, size) > width {
		size--
	}
	return size
}
