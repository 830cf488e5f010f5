// Package daily holds the calendar: one numbered drive a date, the same for everybody. docs/generator.md has its promises.
package daily

import (
	"strconv"
	"time"

	"clonedrive/puzzles"
)

// A Number counts dates from #1, Monday 28 December 2026. Earlier dates have 0 or less, which players never see.
type Number int

const secondsADay = 24 * 60 * 60

// On returns the number of the date that a time has in its own zone.
func On(t time.Time) Number {
	year, month, day := t.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return Number((midnight.Unix() - Number(0).Date().Unix()) / secondsADay)
}

// Date returns the number's date, as its midnight in UTC.
func (n Number) Date() time.Time {
	return time.Date(2026, time.December, 27+int(n), 0, 0, 0, 0, time.UTC)
}

// String writes the number as players see it, such as #214.
func (n Number) String() string { return "#" + strconv.Itoa(int(n)) }

// A number first opens at midnight in the zone that is furthest east. It last opens just before
// the next midnight in the one that is furthest west, and that day may last 30 hours.
const (
	firstOpening = -14 * time.Hour
	lastClose    = (24 + 12 + 30) * time.Hour
)

// Latest is the highest number that may be open anywhere.
func Latest(now time.Time) Number { return On(now.UTC().Add(-firstOpening)) }

// Live reports whether some server may have the number open, so that nothing may spoil it by accident.
func (n Number) Live(now time.Time) bool {
	return n <= Latest(now) && now.Before(n.Date().Add(lastClose))
}

// LiveAt lists the numbers that are live, the latest first.
func LiveAt(now time.Time) (live []Number) {
	for n := Latest(now); n.Live(now); n-- {
		live = append(live, n)
	}
	return live
}

// Puzzle returns a number's shipped puzzle, or else generates it as [Generate] does.
func Puzzle(n Number, pause func() error) (_ puzzles.Puzzle, err error) {
	d, shipped := Shipped(n)
	if !shipped {
		d, err = Generate(n, pause)
	}
	return d.Puzzle, err
}
