package generate

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"clonedrive/puzzles"
)

// Options say which set [Set] makes.
type Options struct {
	Level puzzles.Level
	Count int // Count is at most puzzles.MaxPuzzles.
	Seed  uint64
	// Pieces, if any, are on every drive.
	Pieces Pieces
	// Progress, if set, is called after each puzzle, on the goroutine that called Set.
	Progress func(done, total int)
}

// Set makes puzzles of one level, no two with the same map or title. It uses
// every core, yet the same options always give the same set, and a larger
// Count only adds to its end. The name leaves out the seed, which would let
// anyone who read it work out the puzzles to come.
func Set(ctx context.Context, opts Options) (puzzles.Set, error) {
	if opts.Level < puzzles.MinLevel || opts.Level > puzzles.MaxLevel {
		return puzzles.Set{}, fmt.Errorf("the level must be from %d to %d, not %d", puzzles.MinLevel, puzzles.MaxLevel, opts.Level)
	}
	if opts.Count < 1 || opts.Count > puzzles.MaxPuzzles {
		return puzzles.Set{}, fmt.Errorf("the count must be from 1 to %d, the most that a set holds, not %d", puzzles.MaxPuzzles, opts.Count)
	}
	var (
		set     = puzzles.Set{Name: fmt.Sprintf("Level %d drives", opts.Level)}
		seeds   = newRandom(opts.Seed, puzzles.MaxLevel+byte(opts.Level))
		seen    = map[string]bool{} // seen holds both maps and titles.
		pending []chan puzzles.Puzzle
		workers sync.WaitGroup
	)
	defer workers.Wait()
	for len(set.Puzzles) < opts.Count {
		if err := ctx.Err(); err != nil {
			return puzzles.Set{}, fmt.Errorf("stopped after %d of %d puzzles: %w", len(set.Puzzles), opts.Count, err)
		}
		// Several searches a core, so that the cores stay busy while the oldest one runs long.
		for len(pending) < min(8*runtime.GOMAXPROCS(0), opts.Count-len(set.Puzzles)) {
			seed, done := seeds.Uint64(), make(chan puzzles.Puzzle, 1)
			workers.Go(func() {
				if p, err := Puzzle(Wish{Level: opts.Level, Seed: seed, Pieces: opts.Pieces}, ctx.Err); err == nil {
					done <- p
				}
			})
			pending = append(pending, done)
		}
		var p puzzles.Puzzle
		select {
		case p = <-pending[0]:
			pending = pending[1:]
		case <-ctx.Done():
			continue
		}
		rows := strings.Join(p.Drive.Rows(), "\n")
		if seen[rows] || seen[p.Title] {
			continue
		}
		seen[rows], seen[p.Title] = true, true
		set.Puzzles = append(set.Puzzles, p)
		if opts.Progress != nil {
			opts.Progress(len(set.Puzzles), opts.Count)
		}
	}
	return set, nil
}
