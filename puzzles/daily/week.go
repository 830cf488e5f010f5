package daily

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"

	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
)

// Generate makes a drive for a date outside the calendar. It is the same on every machine, but
// not in every release, so the caller should store it. It calls pause as [generate.Puzzle] does.
func Generate(n Number, pause func() error) (Drive, error) {
	c, err := search(n, 0, nil, pause)
	return Drive{n, c.Puzzle, c.Ideas}, err
}

// crossingLevel is Friday's. The crossing is the hardest idea to see, so it waits for the end of the week.
const crossingLevel = 5

// After usualTries a drive may have any second kind of piece, and after mostTries a decoy on any date.
// Otherwise some would
// never be found, once the few ideas of their usual pieces have had their share of days or have just come.
const usualTries, mostTries = 8, 60

// search finds one of a number's candidates. Each try draws its own spec, so what is hard to come by gives way.
func search(n Number, index int, allows func([]ideas.Idea) bool, pause func() error) (generate.Candidate, error) {
	random := lots(n, index)
	for tries := 0; ; tries++ {
		spec := specFor(n, random)
		spec.Decoy = spec.Decoy || tries > mostTries
		if weekday := n.Date().Weekday(); tries > usualTries && tries%2 == 0 && weekday >= time.Wednesday {
			spec.Pieces, spec.Decoy = kinds()[weekday-time.Tuesday]|kinds()[random.IntN(len(kinds()))], false
		}
		spec.Allows = func(needed []ideas.Idea) bool {
			return (spec.Level >= crossingLevel || !slices.Contains(needed, ideas.Crossing)) && (allows == nil || allows(needed))
		}
		if c, found, err := generate.Small(spec, random, pause); found || err != nil {
			return c, err
		}
	}
}

// The streams of lots other than a candidate's, whose stream is its index.
const (
	decoyStream = -1
	titleStream = -2
)

// lots gives unrelated numbers for each drive and stream.
func lots(n Number, stream int) *rand.Rand {
	var key [32]byte
	binary.BigEndian.PutUint64(key[:], uint64(n))
	binary.BigEndian.PutUint64(key[8:], uint64(stream))
	return rand.New(rand.NewChaCha8(key))
}

// kinds are those of the weekdays from Tuesday to Saturday.
func kinds() []generate.Pieces {
	return []generate.Pieces{generate.Walls, generate.Chutes, generate.Portal, generate.Key, generate.Coins}
}

// specFor brings in one new kind of piece a weekday, and a mix on Sunday. The level rises from 1 or 2 on Monday to 7.
func specFor(n Number, random *rand.Rand) generate.Spec {
	kinds, weekday := kinds(), n.Date().Weekday()
	// A decoy takes a second kind, which Wednesday to Sunday have. 7 in 20 of those days are a quarter of all.
	spec := generate.Spec{Level: puzzles.Level(weekday), Decoy: lots(n, decoyStream).IntN(20) < 7}
	switch weekday {
	case time.Monday:
		return generate.Spec{Level: puzzles.Level(1 + random.IntN(2))}
	case time.Tuesday:
		return generate.Spec{Level: spec.Level, Pieces: generate.Walls}
	case time.Sunday:
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		spec.Level, spec.NearMisses, spec.Pieces = puzzles.MaxLevel, 4, kinds[0]|kinds[1]|kinds[1+random.IntN(2)]
		return spec
	}
	own := int(weekday - time.Tuesday)
	spec.Pieces = kinds[own]
	switch lot := random.IntN(12); {
	case lot < 2 && (weekday == time.Thursday || weekday == time.Friday):
		spec.Pieces |= generate.Coins
	case lot < 8 || spec.Decoy || weekday == time.Saturday: // Coins alone always come down to the same two ideas.
		spec.Pieces |= kinds[random.IntN(min(own, 3))]
	}
	return spec
}
