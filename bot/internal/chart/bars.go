package chart

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"clonedrive/engine/render"
)

// A bar counts the days won within a range of rounds over par.
type bar struct {
	label string
	days  int
}

func (p *page) barsOf(overPar map[int]int) []bar {
	starts := []int{0, 1, 2, 3, 4, 5, 7, 10}
	bars := make([]bar, len(starts))
	for i, start := range starts {
		switch {
		case i == 0:
			bars[i].label = "0"
		case i == len(starts)-1:
			bars[i].label = fmt.Sprint("+", start, "…")
		case starts[i+1] == start+1:
			bars[i].label = fmt.Sprint("+", start)
		default:
			bars[i].label = fmt.Sprint("+", start, "–", starts[i+1]-1)
		}
	}
	for over, days := range overPar {
		next, _ := slices.BinarySearch(starts, max(over, 0)+1)
		bars[next-1].days += days
	}
	return bars
}

func (p *page) bars(bars []bar) {
	const tallest, lowest, line = 150, 6, 44
	most := slices.MaxFunc(bars, func(a, b bar) int { return a.days - b.days }).days
	if most <= 0 {
		return
	}
	base := p.y + line + tallest
	for i, b := range bars {
		column := p.column(i, len(bars), tallest)
		tone, top := render.Surface, base-lowest
		if b.days > 0 {
			tone, top = render.Fair, top-(tallest-lowest)*b.days/most
			if i == 0 {
				tone = render.Good
			}
			p.text(render.Bright, strconv.Itoa(b.days), 34, column, top-line/2)
		}
		p.box(tone, image.Rect(column.Min.X+6, top, column.Max.X-6, base))
		p.text(render.Faint, b.label, 32, column, base+line/2+4)
	}
	p.y = base + line
}
