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
	pageWidth     = 960 // A drive wider than 26 gets a wider page.
	margin        = 64  // margin has room for floor numbers and a laser.
	headingHeight = 88
	rulerHeight   = 44
	legendHeight  = 76
	slabHeight    = 6
	// Small drives are enlarged, up to these limits.
	mapHeight, widestCell = 620, 72
)

// A scene is a drive on a canvas.
type scene struct {
	*paint.Canvas
	drive      engine.Drive
	page, zoom zoom            // These scale the text about the map, and what stands in it.
	size       image.Point     // size is that of the canvas.
	cell       image.Point     // cell is the size of one cell, with the slab beneath it.
	cells      image.Rectangle // cells is the box about all cells.
}

// newScene draws d as it is before round 1, and leaves blank the heading, the
// legend and a footnote of the given height.
func newScene(d engine.Drive, page zoom, footnote int) *scene {
	return framedScene(d, page, headingHeight, legendHeight+pieceRows(d)+footnote)
}

// framedScene leaves so many units blank above the map's rulers, and below.
func framedScene(d engine.Drive, page zoom, above, below int) *scene {
	const storey = cellHeight + slabHeight
	width := min(max((pageWidth-2*margin)/d.Width, cellWidth), widestCell)
	enlarged := max(min(zoom(width)/cellWidth, mapHeight/zoom(d.Floors*storey)), 1)

	s := &scene{drive: d, page: page, zoom: page * enlarged}
	s.cell = image.Pt(min(page.px(width), s.zoom.px(cellHeight)), s.zoom.px(storey))
	s.cells.Max = image.Pt(d.Width*s.cell.X, d.Floors*s.cell.Y)
	s.size.X = max(page.px(pageWidth), s.cells.Dx()+page.px(2*margin))
	s.cells = s.cells.Add(image.Pt((s.size.X-s.cells.Dx())/2, page.px(above+rulerHeight)))
	s.size.Y = s.cells.Max.Y + page.px(rulerHeight+below)
	s.Canvas = paint.New(s.size)

	s.drawColumns()
	s.drawFloors()
	s.drawLasers()
	s.drawFixtures()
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
	stagger := 0 // A stagger parts numbers that would run together.
	if s.drive.Width > 10 && s.cell.X < s.Measure("00", size)+s.page.px(10) {
		stagger = s.page.px(7)
	}
	for pos := range s.drive.Width {
		x := s.cells.Min.X + pos*s.cell.X
		column, ink, away := image.Rect(x, s.cells.Min.Y, x+s.cell.X, s.cells.Max.Y), paint.Grey, ruler/2-stagger
		if pos%2 == 0 {
			column.Min.Y, column.Max.Y = column.Min.Y-ruler, column.Max.Y+ruler
			ink, away = paint.White, ruler/2+stagger
			s.Fill(column, paint.Stripe)
		} else {
			s.Fill(column, paint.Panel)
		}
		for _, y := range [...]int{s.cells.Min.Y - away, s.cells.Max.Y + away} {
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
			s.Label(strconv.Itoa(floor), s.page.px(32), image.Pt(x, s.above(c, waist).Y), paint.White)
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

// drawFixtures writes its position on each, which spares a look at the ruler.
func (s *scene) drawFixtures() {
	draw := func(f fixture, ink paint.Ink, cells ...engine.Cell) {
		for _, c := range cells {
			f.draw(s.Canvas, s.foot(c))
			s.Label(strconv.Itoa(c.Pos), s.zoom.px(23), s.above(c, 13), ink)
		}
	}
	draw(s.zoom.elevator(), paint.White, s.drive.Elevators...)
	draw(s.zoom.generator(), paint.White, s.drive.Generator)
	draw(s.zoom.exit(), paint.Night, s.drive.Exit)
	for _, k := range kinds(s.drive) {
		f, ink := s.zoom.piece(k.Glyph)
		draw(f, ink, s.drive.Find(k.Glyph)...)
	}
}
