// Package daily holds the calendar: one numbered drive a date, the same for everybody. docs/generator.md has its promises.
package daily

import (
	"strconv"
	"time"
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
