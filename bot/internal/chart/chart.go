// Package chart draws a player's record, in digits and signs. The message that carries it has their key.
package chart

import (
	"image"
	"time"

	"clonedrive/engine/render"
)

// A State is how a day went for a player.
type State int

// The states.
const (
	Won    State = iota + 1
	Missed       // A missed day closed with no win.
	Rest         // A rest day closed with no win, at no cost.
	Open         // An open day is neither closed nor won yet.
	Frozen       // A frozen day was missed, and a freeze saved the streak.
)

// A Day is one of a server's days, as one player had it.
type Day struct {
	Date   time.Time // Only the date counts, read in its own location.
	State  State
	Points int // Points is 0 unless the day was won.
	Crown  bool
}

// The page is measured in pixels, of which about three make one of a phone's.
const (
	width  = 960
	margin = 32
)

// Record draws a PNG: a calendar of the last six weeks of days, which come oldest
// first, above a bar chart of how many days were won so many rounds over par.
// Two ratings or more add a chart of those, which stands alone if no day was won. It is safe for concurrent use.
func Record(days []Day, overPar map[int]int, ratings []int) []byte {
	p := page{y: margin}
	if len(overPar) > 0 || len(ratings) < 2 {
		p.calendar(weeks(days))
		p.bars(p.barsOf(overPar))
		p.y += margin
	}
	if len(ratings) >= 2 {
		p.ratings(ratings)
	} else {
		p.y -= margin
	}
	return render.Figure(image.Pt(width, p.y+margin), p.marks)
}

// A page is filled from the top down.
type page struct {
	marks []render.Mark
	y     int // y says where the next part begins.
}

func (p *page) box(tone render.Tone, box image.Rectangle) {
	p.marks = append(p.marks, render.Mark{Tone: tone, Box: box})
}

// text centres a line on y, between the sides of within.
func (p *page) text(tone render.Tone, text string, size int, within image.Rectangle, y int) {
	box := image.Rect(within.Min.X+4, y-size/2, within.Max.X-4, y+size/2)
	p.marks = append(p.marks, render.Mark{Tone: tone, Box: box, Text: text})
}

// column returns the ith of n columns, from p.y down, less a gap on all sides.
func (p *page) column(i, n, height int) image.Rectangle {
	step := (width - 2*margin) / n
	return image.Rect(0, 0, step, height).Add(image.Pt((width-n*step)/2+i*step, p.y)).Inset(4)
}
