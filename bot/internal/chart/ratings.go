package chart

import (
	"image"
	"slices"
	"strconv"

	"clonedrive/engine/render"
)

// ratings draws a line of steps, a drive each, between the lowest rating and the highest.
func (p *page) ratings(history []int) {
	const height, labels, thick = 200, 130, 6
	low, high := slices.Min(history), slices.Max(history)
	top := p.y + margin/2
	x := func(i int) int { return margin + labels + i*(width-2*margin-labels)/len(history) }
	y := func(rating int) int { return top + height - height*(rating-low)/max(high-low, 1) }
	for _, rating := range slices.Compact([]int{low, high}) {
		p.box(render.Surface, image.Rect(x(0), y(rating)-1, width-margin, y(rating)+1))
		p.text(render.Faint, strconv.Itoa(rating), 32, image.Rect(margin, 0, margin+labels, 0), y(rating))
	}
	for i, rating := range history {
		before := history[max(i-1, 0)]
		p.box(render.Good, image.Rect(x(i), y(before), x(i), y(rating)).Inset(-thick/2))
		p.box(render.Good, image.Rect(x(i), y(rating), x(i+1), y(rating)).Inset(-thick/2))
	}
	p.y = top + height + margin/2
}
