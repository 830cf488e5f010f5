package render

import (
	"image"
	"strconv"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// The parts of a picture, in units. A phone shows about 3 units to a pixel.
//
//	heading
//	   ruler
//	1 |  map  | 1
//	0 |       | 0
//	   ruler
//	legend
const (
	pageWidth     = 960 // or more, for a drive wider than 26
	margin        = 64  // for floor numbers and a laser
	headingHeight = 88
	rulerHeight   = 44
	legendHeight  = 76
	slabHeight    = 6
	// Small drives are enlarged, up to these limits.
	mapHeight, widestCell = 620, 96
)

// A scene is a drive on a canvas.
type scene struct {
	*paint.Canvas
	drive      engine.Drive
	page, zoom zoom            // of the text about the map, and of what stands in it
	size       image.Point     // of the canvas
	cell       image.Point     // the size of one, with the slab beneath it
	cells      image.Rectangle // all of them
}

// newScene draws d as it is before round 1, and leaves the heading and the legend blank.
func newScene(d engine.Drive, page zoom) *scene {
	const storey = cellHeight + slabHeight
	width := min(max((pageWidth-2*margin)/d.Width, cellWidth), widestCell)
	enlarged := max(min(zoom(width)/cellWidth, mapHeight/zoom(d.Floors*storey)), 1)

	s := &scene{drive: d, page: page, zoom: page * enlarged}
	s.cell = image.Pt(min(page.px(width), s.zoom.px(cellHeight)), s.zoom.px(storey))
	s.cells.Max = image.Pt(d.Width*s.cell.X, d.Floors*s.cell.Y)
	s.size.X = max(page.px(pageWidth), s.cells.Dx()+page.px(2*margin))
	s.cells = s.cells.Add(image.Pt((s.size.X-s.cells.Dx())/2, page.px(headingHeight+rulerHeight)))
	s.size.Y = s.cells.Max.Y + page.px(rulerHeight+legendHeight)
	s.Canvas = paint.New(s.size)

	s.drawColumns()
	s.drawFloors()
	s.drawLasers()
	elevator := s.zoom.elevator()
	for _, c := range d.Elevators {
		s.drawNumbered(elevator, c, paint.White)
	}
	s.drawNumbered(s.zoom.generator(), d.Generator, paint.Night)
	s.drawNumbered(s.zoom.exit(), d.Exit, paint.Night)
	return s
}

// foot is where a sprite on c stands. A position past either end is in the laser.
func (s *scene) foot(c engine.Cell) image.Point {
	x := s.cells.Min.X + c.Pos*s.cell.X + s.cell.X/2
	return image.Pt(
		min(max(x, s.cells.Min.X-s.page.px(10)), s.cells.Max.X+s.page.px(10)),
		s.cells.Max.Y-c.Floor*s.cell.Y-s.zoom.px(slabHeight))
}

// above is so many units over the foot of c.
func (s *scene) above(c engine.Cell, units int) image.Point {
	return s.foot(c).Sub(image.Pt(0, s.zoom.px(units)))
}

// drawColumns stripes the positions, so that the eye can follow one to a ruler.
func (s *scene) drawColumns() {
	ruler, size := s.page.px(rulerHeight), min(s.zoom.px(24), s.page.px(32))
	for pos := range s.drive.Width {
		x := s.cells.Min.X + pos*s.cell.X
		column, ink := image.Rect(x, s.cells.Min.Y, x+s.cell.X, s.cells.Max.Y), paint.Grey
		if pos%2 == 0 {
			column.Min.Y, column.Max.Y, ink = column.Min.Y-ruler, column.Max.Y+ruler, paint.White
			s.Fill(column, paint.Stripe)
		} else {
			s.Fill(column, paint.Panel)
		}
		for _, y := range [...]int{s.cells.Min.Y - ruler/2, s.cells.Max.Y + ruler/2} {
			s.Label(strconv.Itoa(pos), size, image.Pt(x+s.cell.X/2, y), ink)
		}
	}
}

func (s *scene) drawFloors() {
	aside := s.page.px(41)
	for floor := range s.drive.Floors {
		c := engine.Cell{Floor: floor}
		y := s.foot(c).Y
		s.Fill(image.Rect(s.cells.Min.X, y, s.cells.Max.X, y+s.zoom.px(slabHeight)), paint.Steel)
		for _, x := range [...]int{s.cells.Min.X - aside, s.cells.Max.X + aside} {
			s.Label(strconv.Itoa(floor), s.page.px(32), image.Pt(x, s.above(c, cellHeight/2-2).Y), paint.White)
		}
	}
}

func (s *scene) drawLasers() {
	emitter := sprite{s.page.coat(paint.Grey, paint.Box(-9, -6, 9, 6, 3))}
	for _, pos := range [...]int{-1, s.drive.Width} {
		x := s.foot(engine.Cell{Pos: pos}).X
		beam := func(half int) image.Rectangle { return image.Rect(x-half, s.cells.Min.Y, x+half, s.cells.Max.Y) }
		s.Fill(beam(s.page.px(7)), paint.Ember)
		s.Fill(beam(s.page.px(3)), paint.Red)
		emitter.draw(s.Canvas, image.Pt(x, s.cells.Min.Y))
		emitter.draw(s.Canvas, image.Pt(x, s.cells.Max.Y))
	}
}

// drawNumbered writes the position on a fixture, which spares a look at the ruler.
func (s *scene) drawNumbered(fixture sprite, c engine.Cell, ink paint.Ink) {
	fixture.draw(s.Canvas, s.foot(c))
	s.Label(strconv.Itoa(c.Pos), s.zoom.px(23), s.above(c, 13), ink)
}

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
	return strip{s.size.Y - s.page.px(legendHeight/2), s.page.px(30), s.page * 0.85, paint.Grey}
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
	c.icon.draw(s.Canvas, image.Pt(x+line.icons.px(cellWidth/2), line.y+line.icons.px(cellHeight/2-2)))
	x += line.icons.px(cellWidth + 12)
	s.Write(c.text, line.size, image.Pt(x, line.y), line.ink)
	return x + s.Measure(c.text, line.size)
}
