package daily

import (
	"context"
	"slices"
	"sync"

	"clonedrive/puzzles/generate"
)

const (
	// leastCandidates that could all be the drive of a date are found before one is picked.
	leastCandidates = 3
	// daysAhead is how many dates are searched at once, so that the cores stay busy while one search runs long.
	daysAhead = 4
)

// Mine finds the drives that follow some from #1 on, up to a last number, and hands each to keep in order.
// They depend on nothing but the drives before them: not on the number of cores, nor on where an earlier run stopped.
func Mine(ctx context.Context, before []Drive, last Number, keep func(Drive) error) error {
	m := miner{past: slices.Clone(before), started: map[Number][]chan generate.Candidate{}}
	defer m.searches.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for n := Number(len(before) + 1); n <= last; n++ {
		for ahead := n; ahead < n+daysAhead && ahead <= last; ahead++ {
			// A search that starts early knows only the drives that were picked by then.
			for len(m.started[ahead]) < leastCandidates {
				m.start(ctx, ahead, m.past[:max(0, ahead-daysAhead)])
			}
		}
		d, err := m.pick(ctx, n)
		if err != nil {
			return err
		}
		if err := keep(d); err != nil {
			return err
		}
		m.past = append(m.past, d)
		delete(m.started, n)
	}
	return nil
}

type miner struct {
	past     history
	started  map[Number][]chan generate.Candidate
	searches sync.WaitGroup
}

// start looks for a number's next candidate in the background.
func (m *miner) start(ctx context.Context, n Number, known history) {
	index, found := len(m.started[n]), make(chan generate.Candidate, 1)
	m.started[n] = append(m.started[n], found)
	m.searches.Go(func() {
		if c, err := search(n, index, known.allowed(), ctx.Err); err == nil {
			found <- c
		}
	})
}

// pick returns the best of the next number's candidates. It replaces each one that the latest drives have ruled out.
func (m *miner) pick(ctx context.Context, n Number) (Drive, error) {
	var admitted []generate.Candidate
	for i := 0; len(admitted) < leastCandidates; i++ {
		select {
		case c := <-m.started[n][i]:
			if m.past.admits(c) {
				admitted = append(admitted, c)
			} else {
				m.start(ctx, n, m.past)
			}
		case <-ctx.Done():
			return Drive{}, ctx.Err()
		}
	}
	best := slices.MaxFunc(admitted, func(a, b generate.Candidate) int { return m.past.appeal(a) - m.past.appeal(b) })
	best.Title = m.past.title(n)
	return Drive{n, best.Puzzle, best.Ideas}, nil
}
