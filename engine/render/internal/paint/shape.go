package paint

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// A Shape is a union of polygons. Join shapes with slices.Concat.
type Shape [][]point

type point struct{ x, y float64 }

// Polygon has the corners x0, y0, x1, y1 and so on.
func Polygon(xy ...float64) Shape {
	corners := make([]point, len(xy)/2)
	for i := range corners {
		corners[i] = point{xy[2*i], xy[2*i+1]}
	}
	return Shape{corners}
}

// Rounded is a convex polygon, given clockwise, grown by radius on every side.
// One corner makes a disc, and two make a stroke with round ends.
func Rounded(radius float64, xy ...float64) Shape {
	corners := Polygon(xy...)[0]
	outward := func(from, to point) float64 { return math.Atan2(from.x-to.x, to.y-from.y) }
	var outline []point
	for i, p := range corners {
		from := outward(corners[(i+len(corners)-1)%len(corners)], p)
		turn := math.Mod(outward(p, corners[(i+1)%len(corners)])-from+2*math.Pi, 2*math.Pi)
		if len(corners) == 1 {
			turn = 2 * math.Pi
		}
		pieces := math.Floor(turn*6) + 1
		for piece := range int(pieces) + 1 {
			sin, cos := math.Sincos(from + turn*float64(piece)/pieces)
			outline = append(outline, point{p.x + radius*cos, p.y + radius*sin})
		}
	}
	return Shape{outline}
}

// Box is a rectangle with round corners.
func Box(left, top, right, bottom, radius float64) Shape {
	left, top, right, bottom = left+radius, top+radius, right-radius, bottom-radius
	return Rounded(radius, left, top, right, top, right, bottom, left, bottom)
}

// Line is a stroke with round ends and joints.
func Line(width float64, xy ...float64) Shape {
	var s Shape
	for ; len(xy) >= 4; xy = xy[2:] {
		s = append(s, Rounded(width/2, xy[:4]...)...)
	}
	return s
}

// Star has its first tip straight up.
func Star(x, y, outer, inner float64, tips int) Shape {
	var xy []float64
	for i := range 2 * tips {
		radius := [...]float64{outer, inner}[i%2]
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(tips))
		xy = append(xy, x+radius*sin, y-radius*cos)
	}
	return Polygon(xy...)
}

// Mask rasterises s, stretched about its origin. A negative scale mirrors it.
func (s Shape) Mask(scaleX, scaleY float64) *image.Alpha {
	var bounds image.Rectangle
	for _, polygon := range s {
		for _, p := range polygon {
			x, y := int(math.Floor(p.x*scaleX)), int(math.Floor(p.y*scaleY))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	mask := image.NewAlpha(bounds)
	var r vector.Rasterizer
	for _, polygon := range s {
		r.Reset(bounds.Dx(), bounds.Dy())
		to := r.MoveTo
		for _, p := range polygon {
			to(float32(p.x*scaleX)-float32(bounds.Min.X), float32(p.y*scaleY)-float32(bounds.Min.Y))
			to = r.LineTo
		}
		r.ClosePath()
		r.Draw(mask, bounds, image.Opaque, image.Point{})
	}
	return mask
}
