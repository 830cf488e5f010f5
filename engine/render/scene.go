package render

import (
	"image"
	"strconv"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// The parts of a picture, in units. A phone shows about 3 units to a pixel.
//
//	 counters
//	1 |  map  | 1
//	0 |       | 0
//	   ruler
const (
	pageWidth     = 960 // A drive wider than 26 gets a wider page.
	margin        = 64  // margin has room for floor numbers and a laser.
	headingHeight = 72
	rulerHeight   = 44
	slabHeight    = 6
	// Small drives are enlarged, up to a width of a cell and a height of the map.
	widestCell               = 72
	lowMap, filmMap, tallMap = 380, 460, 560
)

// A scene is a drive on a canvas.
type scene struct {
	*paint.Canvas
	drive      engine.Drive
	page, zoom zoom            // These scale the text about the map, and what stands in it.
	size       image.Point     // size is that of the canvas.
	cell       image.Point     // cell is the size of one cell, with the slab beneath it.
	cells      image.Rectangle // cells is the box about all cells.

	clock, cloneIcon, spareIcon sprite // These stand in the heading.
}

// newScene draws d as it is before round 1, and leaves the heading blank.
func newScene(d engine.Drive, page zoom, mapHeight zoom) *scene {
	const storey = cellHeight + slabHeight
	width := min(max((pageWidth-2*margin)/d.Width, cellWidth), widestCell)
	enlarged := max(min(zoom(width)/cellWidth, mapHeight/zoom(d.Floors*storey)), 1)

	s := &scene{drive: d, page: page, zoom: page * enlarged}
	s.cell = image.Pt(page.px(width), s.zoom.px(storey))
	s.cells.Max = image.Pt(d.Width*s.cell.X, d.Floors*s.cell.Y)
	s.size.X = max(page.px(pageWidth), s.cells.Dx()+page.px(2*margin))
	s.cells = s.cells.Add(image.Pt((s.size.X-s.cells.Dx())/2, page.px(headingHeight+8)))
	s.size.Y = s.cells.Max.Y + page.px(rulerHeight+6)
	s.Canvas = paint.New(s.size)
	s.clock, s.cloneIcon, s.spareIcon = s.icons().clock(), s.icons().clone(engine.Right), s.icons().built().sprite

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

// drawColumns stripes the positions, so that the eye can follow one to the ruler.
func (s *scene) drawColumns() {
	ruler, size := s.page.px(rulerHeight), min(s.cell.X*3/4, s.page.px(32))
	stagger := 0 // A stagger parts numbers that would run together.
	if s.drive.Width > 10 && s.cell.X < s.Measure("00", size)+s.page.px(10) {
		stagger = s.page.px(7)
	}
	for pos := range s.drive.Width {
		x := s.cells.Min.X + pos*s.cell.X
		column, ink, away := image.Rect(x, s.cells.Min.Y, x+s.cell.X, s.cells.Max.Y), paint.Grey, ruler/2-stagger
		if pos%2 == 0 {
			column.Max.Y += ruler
			ink, away = paint.White, ruler/2+stagger
			s.Fill(column, paint.Stripe)
		} else {
			s.Fill(column, paint.Panel)
		}
		s.Label(strconv.Itoa(pos), size, image.Pt(x+s.cell.X/2, s.cells.Max.Y+away), ink)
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

func (s *scene) drawFixtures() {
	draw := func(look sprite, cells ...engine.Cell) {
		for _, c := range cells {
			look.draw(s.Canvas, s.foot(c))
		}
	}
	draw(s.zoom.elevator().sprite, s.drive.Elevators...)
	draw(s.zoom.generator().sprite, s.drive.Generator)
	draw(s.zoom.exit().sprite, s.drive.Exit)
	for _, k := range kinds(s.drive) {
		draw(s.zoom.piece(k.Glyph), s.drive.Find(k.Glyph)...)
	}
}
