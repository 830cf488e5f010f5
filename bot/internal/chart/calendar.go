package chart

import (
	"image"
	"slices"
	"strconv"
	"time"

	"clonedrive/engine/render"
)

const mostWeeks = 6

// The signs of the days that closed with no win.
const (
	MissedSign = "×"
	FrozenSign = "◊"
	RestSign   = "–"
)

// A square is one date of the calendar, with the days that opened on it.
type square struct {
	date time.Time
	days []Day
}

// weeks lays days out from a Monday to the Sunday after the latest.
func weeks(days []Day) []square {
	if len(days) == 0 {
		return nil
	}
	byDate := map[time.Time][]Day{}
	var dates []time.Time
	for _, d := range days {
		year, month, day := d.Date.Date()
		date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		byDate[date], dates = append(byDate[date], d), append(dates, date)
	}
	end := monday(slices.MaxFunc(dates, time.Time.Compare)).AddDate(0, 0, 7)
	dates = slices.DeleteFunc(dates, end.AddDate(0, 0, -7*mostWeeks).After)
	var squares []square
	for date := monday(slices.MinFunc(dates, time.Time.Compare)); date.Before(end); date = date.AddDate(0, 0, 1) {
		squares = append(squares, square{date, byDate[date]})
	}
	return squares
}

func monday(date time.Time) time.Time { return date.AddDate(0, 0, -(int(date.Weekday())+6)%7) }

func (p *page) calendar(squares []square) {
	const height = 104
	if len(squares) == 0 {
		return
	}
	for i, s := range squares {
		p.square(p.column(i%7, 7, height), strconv.Itoa(s.date.Day()), s.days)
		if i%7 == 6 {
			p.y += height
		}
	}
	p.y += margin
}

// best picks the day that a shared date shows: the best win, or else the latest.
func best(days []Day) Day {
	var shown Day
	for _, d := range days {
		if shown.State != Won || d.State == Won && d.Points >= shown.Points {
			shown = d
		}
	}
	shown.Crown = slices.ContainsFunc(days, func(d Day) bool { return d.State == Won && d.Crown })
	return shown
}

func (p *page) square(box image.Rectangle, label string, days []Day) {
	day := best(days)
	fill, small, large, text, size := render.Surface, render.Faint, render.Faint, "", 54
	switch day.State {
	case Won:
		fill, small, large, text, size = render.Fair, render.Bright, render.Bright, strconv.Itoa(day.Points), 46
		if day.Points >= 100 {
			fill, small, large = render.Good, render.Background, render.Background
		}
	case Missed:
		large, text = render.Bad, MissedSign
	case Frozen:
		large, text = render.Bright, FrozenSign
	case Rest:
		text = RestSign
	case Open:
		large, text = render.Bright, "?"
	}
	if len(days) > 1 { // A second card peeps out from beneath.
		p.box(render.Faint, image.Rectangle{box.Min.Add(image.Pt(8, 8)), box.Max})
		box.Max = box.Max.Sub(image.Pt(8, 8))
	}
	if day.State == Open {
		p.box(render.Bright, box)
		p.box(fill, box.Inset(3))
	} else if len(days) > 0 {
		p.box(fill, box)
	}
	corner := box
	if day.Crown {
		corner.Max.X -= 44
		p.crown(image.Pt(box.Max.X-48, box.Min.Y+8), small)
	}
	p.text(small, label, 26, corner, box.Min.Y+21)
	if text != "" {
		p.text(large, text, size, box, box.Max.Y-32)
	}
}

func (p *page) crown(at image.Point, tone render.Tone) {
	if tone == render.Bright {
		tone = render.Prize
	}
	corners := []image.Point{{0, 4}, {10, 13}, {18, 0}, {26, 13}, {36, 4}, {32, 26}, {4, 26}}
	p.marks = append(p.marks, render.Mark{Tone: tone, Box: image.Rectangle{at, at}, Corners: corners})
}
