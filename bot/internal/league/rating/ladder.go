package rating

import (
	"math"

	"clonedrive/puzzles"
)

const (
	firstDeviation = 350
	// A rating is provisional while its deviation is over this.
	settled = 110
	lowest  = 100
	// A drive's rating follows from its level alone, so no player's depends on another's. A newcomer's is level 2's.
	levelZero, levelStep, levelDeviation = 1200, 150, 80
	// A win so many rounds over par counts as a draw.
	drawnOver = 2
)

// First is a newcomer's rating.
func First() Rating { return Rating{centre, firstDeviation, 0.06} }

// Provisional reports whether the rating still rests on few drives.
func (r Rating) Provisional() bool { return r.Deviation > settled }

// Rounded is the rating as players see it.
func (r Rating) Rounded() int { return int(math.Round(r.Value)) }

// Level returns the level of drive that is nearest to the rating.
func (r Rating) Level() puzzles.Level {
	return min(max(puzzles.Level(math.Round((r.Value-levelZero)/levelStep)), puzzles.MinLevel), puzzles.MaxLevel)
}

// Score is what a win counts for: 1 at par, and less with each round over it. A loss is 0.
func Score(overPar int) float64 { return drawnOver / float64(drawnOver+overPar) }

// Idle returns the rating after so many days without a drive. Each is a period without games, which makes it less sure.
func (r Rating) Idle(days int) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(float64(max(days, 0)))), firstDeviation)
	return r
}

// Climb returns the rating after one drive, which came so many days after the last.
func (r Rating) Climb(level puzzles.Level, score float64, idleDays int) Rating {
	r = r.Idle(idleDays).After(Game{Rating{Value: levelZero + levelStep*float64(level), Deviation: levelDeviation}, score})
	r.Value = max(r.Value, lowest)
	return r
}
