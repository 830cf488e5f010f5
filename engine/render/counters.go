package render

import (
	"fmt"
	"image"
	"strconv"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// A counter is an icon and the digits beside it. Its limit follows in a fainter ink.
type counter struct {
	icon         sprite
	value, limit string
}

// icons is the zoom of the sprites in the heading.
func (s *scene) icons() zoom { return s.page * 1.1 }

// drawCounters shows the rounds played of those allowed, and what is left of the budget.
// Each has a place of its own, so that none moves from frame to frame.
func (s *scene) drawCounters(g engine.Game) {
	const room = 190
	counters := []counter{{s.clock, strconv.Itoa(g.Played()), fmt.Sprint("/", s.drive.Rounds)}, {icon: s.cloneIcon, value: strconv.Itoa(g.ClonesLeft())}}
	if s.drive.Spares > 0 {
		counters = append(counters, counter{icon: s.spareIcon, value: strconv.Itoa(g.SparesLeft())})
	}
	x := (s.size.X - s.page.px(room*len(counters)+30)) / 2
	s.drawCounter(x, counters[0])
	for i, c := range counters[1:] {
		s.drawCounter(x+s.page.px(room*(i+1)+90), c)
	}
}

// drawEnd shows how a run ended, on a green or a red banner: the time of a win and any coins, or else what was fatal.
func (s *scene) drawEnd(run engine.Run) {
	ink := paint.Red
	if run.Won() {
		ink = paint.Green
	}
	const gap, rim = 50, 6
	counters, width := s.endCounters(run), -s.page.px(gap)
	for _, c := range counters {
		width += s.counterWidth(c) + s.page.px(gap)
	}
	const top = headingHeight/2 - 2
	banner := sprite{s.page.coat(ink, paint.Box(-pageWidth/2+margin, -top, pageWidth/2-margin, top, 16)),
		s.page.coat(paint.Night, paint.Box(-pageWidth/4-margin, -top+rim/2, pageWidth/4+margin, top-rim/2, 16))}
	banner.draw(s.Canvas, image.Pt(s.size.X/2, s.page.px(headingHeight/2)))
	x := (s.size.X - width) / 2
	for _, c := range counters {
		s.drawCounter(x, c)
		x += s.counterWidth(c) + s.page.px(gap)
	}
}

func (s *scene) endCounters(run engine.Run) []counter {
	rounds := counter{s.clock, strconv.Itoa(len(run.Rounds)), fmt.Sprint("/", s.drive.Rounds)}
	switch run.Loss.Cause {
	case engine.Laser:
		return []counter{{icon: s.icons().beam(), value: run.Loss.Clone.Cell.String()}}
	case engine.OutOfClones:
		return []counter{{icon: s.cloneIcon, value: "0"}}
	case engine.OutOfRounds:
		return []counter{rounds}
	}
	counters := []counter{{icon: s.icons().exit().sprite}, {icon: s.clock, value: strconv.Itoa(run.Time())}}
	if carried, all := coins(run); all > 0 {
		counters = append(counters, counter{s.icons().piece(engine.Coin), strconv.Itoa(carried), fmt.Sprint("/", all)})
	}
	return counters
}

const counterSize = 44

func (s *scene) counterWidth(c counter) int {
	return s.icons().px(cellWidth+12) + s.Measure(c.value+c.limit, s.page.px(counterSize))
}

// drawCounter begins at x, in the heading.
func (s *scene) drawCounter(x int, c counter) {
	y, size := s.page.px(headingHeight/2), s.page.px(counterSize)
	c.icon.draw(s.Canvas, image.Pt(x+s.icons().px(cellWidth/2), y+s.icons().px(waist+1)))
	x += s.icons().px(cellWidth + 12)
	s.Write(c.value, size, image.Pt(x, y), paint.White)
	s.Write(c.limit, size, image.Pt(x+s.Measure(c.value, size), y), paint.Grey)
}
