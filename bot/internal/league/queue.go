package league

import (
	"fmt"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Queue is the puzzles that admins have lined up.
type Queue struct{ *core }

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
func (l Queue) Load(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	list := records(set)
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		loaded, err := g.enqueue(list, c.Player, next)
		if loaded.Added > 0 {
			g.note(c, Change{Kind: "queued", Count: loaded.Added, Set: set.Name})
		}
		return loaded, err
	})
}

func records(set puzzles.Set) []storage.Puzzle {
	list := make([]storage.Puzzle, len(set.Puzzles))
	for i, p := range set.Puzzles {
		list[i] = record(set.Name, p)
	}
	return list
}

func record(set string, p puzzles.Puzzle) storage.Puzzle {
	return storage.Puzzle{Title: p.Title, Author: p.Author, Set: set, Lesson: p.Lesson, Level: int(p.Level),
		Drive: p.Drive, Par: p.Par, Proven: p.Proven, Solution: p.Solution.String(),
		Fingerprint: storage.Fingerprint(fmt.Sprintf("%x", [16]byte(puzzles.Fingerprint(p.Drive))))}
}

func (g *game) enqueue(list []storage.Puzzle, by storage.PlayerID, next bool) (Loaded, error) {
	loaded := Loaded{Queue: g.Queue().Len(), SetUp: g.server.Channel != 0}
	last, _ := g.Queue().Last()
	place, batch := last.Place+1, g.NextOrder()
	if next {
		first, _ := g.Queue().First()
		place = first.Place - storage.Place(len(list))
	}
	for i, p := range list {
		if known, ok := g.KnownDrives().Get(p.Fingerprint); ok {
			loaded.Repeats = append(loaded.Repeats, Repeat{i, known.Day})
			continue
		}
		g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
		g.Queue().Put(storage.Queued{Place: place + storage.Place(i), Batch: batch, By: by, Puzzle: p})
		loaded.Added++
	}
	if loaded.Queue+loaded.Added > MaxQueue {
		return Loaded{}, Refuse("queue_full", "Held", loaded.Queue, "Added", loaded.Added, "Most", MaxQueue)
	}
	loaded.Queue += loaded.Added
	return loaded, nil
}

// takePuzzle returns the puzzle of a day that is opening: the next in the queue, else a generated one.
func (g *game) takePuzzle(day storage.Day) (p storage.Puzzle, err error) {
	if queued, ok := g.Queue().First(); ok {
		p = queued.Puzzle
		g.Queue().Delete(queued.Place)
	} else if p, err = g.stocked(levelOf(day.Number, day.Date)); err == nil {
		g.Stock().Delete(p.Level)
	} else {
		return p, err
	}
	g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint, Day: day.Number})
	return p, nil
}

// A Lineup is the puzzles that wait.
type Lineup struct {
	Sets [][]storage.Queued // as they were queued together, the next first
	Len  int
	// Next is the number of the day that takes the first puzzle, and RunsOut when
	// the first day after the last puzzle opens. That is zero while no day is open.
	Next    storage.DayNumber
	RunsOut time.Time
}

// List returns a server's queue.
func (l Queue) List(guild storage.GuildID) (Lineup, error) {
	return ask(l.core, guild, func(g *game) (Lineup, error) {
		q := Lineup{Next: g.today.Number + 1}
		for queued := range g.Queue().All() {
			if len(q.Sets) == 0 || q.Sets[len(q.Sets)-1][0].Batch != queued.Batch {
				q.Sets = append(q.Sets, nil)
			}
			q.Sets[len(q.Sets)-1] = append(q.Sets[len(q.Sets)-1], queued)
			q.Len++
		}
		schedule, err := calendar.Of(g.server)
		if err == nil && g.isOpen() {
			q.RunsOut = g.today.Closes
			for range q.Len {
				q.RunsOut = schedule.Close(q.RunsOut)
			}
		}
		return q, err
	})
}

// Remove takes puzzles out of the queue, and counts those that were still there.
func (l Queue) Remove(c Caller, list []storage.Queued) (int, error) {
	return act(l.core, c.Guild, func(g *game) (removed int, _ error) {
		for _, q := range list {
			if there, _ := g.Queue().Get(q.Place); there.Batch == q.Batch {
				g.Queue().Delete(q.Place)
				g.KnownDrives().Delete(q.Puzzle.Fingerprint)
				removed++
			}
		}
		if removed > 0 {
			g.note(c, Change{Kind: "removed", Count: removed, Set: list[0].Puzzle.Set})
		}
		return removed, nil
	})
}
