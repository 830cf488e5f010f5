package chart

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func december(day int) time.Time { return time.Date(2026, time.December, day, 9, 0, 0, 0, time.UTC) }

// words lists the text of a page, in the order drawn.
func (p *page) words() (words []string) {
	for _, m := range p.marks {
		if m.Text != "" {
			words = append(words, m.Text)
		}
	}
	return words
}

func TestTheCalendarSaysWithoutWordsHowEachDayWent(t *testing.T) {
	p := page{}
	p.calendar(weeks([]Day{
		{Date: december(1), State: Won, Points: 100, Crown: true},
		{Date: december(2), State: Missed},
		{Date: december(3), State: Rest},
		// Three days on one date, after two skips.
		{Date: december(4), State: Won, Points: 85}, {Date: december(4), State: Won, Points: 60, Crown: true}, {Date: december(4), State: Rest},
		// Still Sunday where it opened, though Monday in UTC.
		{Date: time.Date(2026, time.December, 6, 23, 0, 0, 0, time.FixedZone("", -8*3600)), State: Open},
	}))
	want := []string{
		"30", "1", "100", "2", "×", "3", "–", "4", "85", "5", "6", "?",
	}
	if diff := cmp.Diff(want, p.words()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	crowns := 0
	for _, m := range p.marks {
		crowns += min(len(m.Corners), 1)
	}
	if crowns != 2 {
		t.Errorf("got %d crowns, want 2", crowns)
	}
}

func year() (days []Day) {
	for i := range 365 {
		days = append(days, Day{Date: december(25 - 364 + i), State: Won, Points: 100 - i%90, Crown: i%3 == 0})
	}
	return days
}

func TestTheCalendarKeepsTheLastSixWeeks(t *testing.T) {
	squares := weeks(year())
	got := []string{squares[0].date.Format("Mon Jan 2"), squares[len(squares)-1].date.Format("Mon Jan 2")}
	if want := []string{"Mon Nov 16", "Sun Dec 27"}; !slices.Equal(got, want) || len(squares) != 42 {
		t.Errorf("got %d dates, %v; want 42, %v", len(squares), got, want)
	}
}

func TestEveryWinLandsInOneBar(t *testing.T) {
	p := page{}
	p.bars(p.barsOf(map[int]int{-1: 1, 0: 2, 4: 40, 5: 1, 6: 10, 7: 2, 9: 20, 10: 3, 400: 30}))
	want := []string{"3", "0", "+1", "+2", "+3", "40", "+4", "11", "+5–6", "22", "+7–9", "33", "+10…"}
	if diff := cmp.Diff(want, p.words()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRecordDecodesAndGrowsWithItsContent(t *testing.T) {
	height := 0
	for i, file := range [][]byte{
		Record([]Day{{Date: december(25), State: Open}}, nil, nil),
		Record(year()[:1], map[int]int{0: 1}, nil),
		Record(year(), map[int]int{0: 99_999, 3: 1}, nil),
	} {
		img, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		size, pixels := img.Bounds().Size(), img.(*image.Paletted)
		if size.X != width || size.Y <= height || size.Y > 1200 || !pixels.Opaque() || slices.Min(pixels.Pix) == slices.Max(pixels.Pix) {
			t.Errorf("record %d is %v after a height of %d, or is blank or transparent", i, size, height)
		}
		height = size.Y
	}
}
