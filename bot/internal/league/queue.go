package league

import (
	"fmt"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// MaxQueue bounds a server's queue, at over five years of days.
const MaxQueue = 2 * puzzles.MaxPuzzles

// Loaded is what came of loading a set.
type Loaded struct {
	Added, Queue int
	Repeats      []Repeat
	SetUp        bool // the server has a channel
}

// A Repeat is a puzzle that was left out, since the server has its drive already.
type Repeat struct {
	Index int               // in the set
	Day   storage.DayNumber // on which it was played; 0 if it is queued
}

// Load queues a set: last, or with next, first in line.
func (l *League) Load(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	records := make([]storage.Puzzle, len(set.Puzzles))
	for i, p := range set.Puzzles {
		records[i] = record(set, p)
	}
	loaded, err := act(l, c.Guild, func(g *game) (Loaded, error) { return g.enqueue(records, next) })
	if err == nil {
		l.opts.Log.Info("set loaded", "guild", c.Guild, "by", c.Player, "set", set.Name, "puzzles", loaded.Added)
	}
	return loaded, err
}

func record(set puzzles.Set, p puzzles.Puzzle) storage.Puzzle {
	return storage.Puzzle{Title: p.Title, Author: p.Author, Set: set.Name, Lesson: p.Lesson,
		Drive: p.Drive, Par: p.Par, Proven: p.Proven, Solution: p.Solution.String()}
}

func fingerprint(d engine.Drive) storage.Fingerprint {
	return storage.Fingerprint(fmt.Sprintf("%x", [16]byte(puzzles.Fingerprint(d))))
}

func (g *game) enqueue(records []storage.Puzzle, next bool) (Loaded, error) {
	loaded := Loaded{Queue: g.Queue().Len(), SetUp: g.server.Channel != 0}
	last, _ := g.Queue().Last()
	place := last.Place + 1
	if next {
		first, _ := g.Queue().First()
		place = first.Place - storage.Place(len(records))
	}
	for i, p := range records {
		key := fingerprint(p.Drive)
		if known, ok := g.KnownDrives().Get(key); ok {
			loaded.Repeats = append(loaded.Repeats, Repeat{i, known.Day})
			continue
		}
		g.KnownDrives().Put(storage.Known{Fingerprint: key})
		g.Queue().Put(storage.Queued{Place: place + storage.Place(i), Puzzle: p})
		loaded.Added++
	}
	if loaded.Queue+loaded.Added > MaxQueue {
		return Loaded{}, refuse("Nothing was queued: the queue holds %d puzzles, these are %d more, and the most is %d. Load a smaller set, or this one later.",
			loaded.Queue, loaded.Added, MaxQueue)
	}
	loaded.Queue += loaded.Added
	return loaded, nil
}

// takePuzzle returns the puzzle of a day that is opening: the next in the
// queue, else the tutorial drive that was played longest ago.
func (g *game) takePuzzle(day storage.Day) storage.Puzzle {
	queued, ok := g.Queue().First()
	puzzle := queued.Puzzle
	if ok {
		g.Queue().Delete(queued.Place)
	} else {
		tutorial, oldest := puzzles.Tutorial(), day.Number
		for _, p := range tutorial.Puzzles {
			if known, _ := g.KnownDrives().Get(fingerprint(p.Drive)); known.Day < oldest {
				puzzle, oldest = record(tutorial, p), known.Day
			}
		}
	}
	g.KnownDrives().Put(storage.Known{Fingerprint: fingerprint(puzzle.Drive), Day: day.Number})
	return puzzle
}
