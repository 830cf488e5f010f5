package league

import (
	"cmp"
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
	// Earlier is the queued puzzles that the file may be meant to correct. [Queue.Replace] takes Batch to do so.
	Earlier []storage.Queued
	Missing []storage.Queued // those of Earlier that the file has no version of
	Batch   storage.Order
}

// A Repeat is a puzzle that was left out, since the server or the set has its drive already.
type Repeat struct {
	Index    int               // in the set
	InSet    bool              // an earlier puzzle of the set has it
	Day      storage.DayNumber // on which it was played; 0 if it is queued
	Unplayed bool              // so [Queue.PutBack] takes that day
}

// Load queues a set: last, or with next, first in line.
func (l Queue) Load(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	list := records(set)
	secret, err := l.newSecret()
	if err != nil {
		return Loaded{}, err
	}
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		earlier := g.earlierVersion(list)
		var toPlay []storage.Puzzle
		if len(earlier) > 0 {
			toPlay = g.notYetPlayed(list)
		}
		loaded, err := g.enqueue(list, c.Player, g.placeFor(list, next))
		if loaded.Added > 0 {
			g.note(c, Change{Kind: "queued", Count: loaded.Added, Set: set.Name})
		}
		if loaded.Earlier = earlier; len(earlier) > 0 {
			loaded.Missing = missingFrom(list, earlier)
			g.keepCorrection(c.Player, set.Name, toPlay, loaded)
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

// placeFor returns where a list starts that goes last in line, or with next, first.
func (g *game) placeFor(list []storage.Puzzle, next bool) storage.Place {
	if next {
		first, _ := g.Queue().First()
		return first.Place - storage.Place(len(list))
	}
	last, _ := g.Queue().Last()
	return last.Place + 1
}

// enqueue puts a list in the free places from one on.
func (g *game) enqueue(list []storage.Puzzle, by storage.PlayerID, place storage.Place) (Loaded, error) {
	loaded := Loaded{Queue: g.Queue().Len(), SetUp: g.server.Channel != 0, Batch: g.NextOrder()}
	inSet := map[storage.Fingerprint]bool{}
	for i, p := range list {
		if known, ok := g.KnownDrives().Get(p.Fingerprint); inSet[p.Fingerprint] {
			loaded.Repeats = append(loaded.Repeats, Repeat{Index: i, InSet: true})
		} else if ok {
			day, _ := g.Days().Get(known.Day)
			loaded.Repeats = append(loaded.Repeats, Repeat{Index: i, Day: known.Day, Unplayed: g.unplayed(day)})
		} else {
			g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
			g.Queue().Put(storage.Queued{Place: place + storage.Place(i), Batch: loaded.Batch, By: by, Puzzle: p})
			loaded.Added++
		}
		inSet[p.Fingerprint] = true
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
	} else if p, err = g.takeGenerated(g.options().style().orderOf(day.Number, calendar.Weekday(day.Date))); err != nil {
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

func (g *game) sets() (sets [][]storage.Queued) {
	for queued := range g.Queue().All() {
		if len(sets) == 0 || sets[len(sets)-1][0].Batch != queued.Batch {
			sets = append(sets, nil)
		}
		sets[len(sets)-1] = append(sets[len(sets)-1], queued)
	}
	return sets
}

// List returns a server's queue.
func (l Queue) List(guild storage.GuildID) (Lineup, error) {
	return ask(l.core, guild, func(g *game) (Lineup, error) {
		q := Lineup{Sets: g.sets(), Len: g.Queue().Len(), Next: g.today.Number + 1}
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
			if there, _ := g.Queue().Get(q.Place); there.Batch == q.Batch && there.Puzzle.Fingerprint == q.Puzzle.Fingerprint {
				g.dequeue(q)
				removed++
			}
		}
		if removed > 0 {
			g.note(c, Change{Kind: "removed", Count: removed, Set: list[0].Puzzle.Set})
		}
		return removed, nil
	})
}

// dequeue takes out a puzzle that will have no day. If it was promoted, its proposal is open again.
func (g *game) dequeue(q storage.Queued) {
	g.Queue().Delete(q.Place)
	g.KnownDrives().Delete(q.Puzzle.Fingerprint)
	if p, _ := g.Proposals().Get(q.Puzzle.Proposal); p.Decision == storage.Promoted {
		if p.Decision = ""; p.Author == 0 {
			p.Decision = storage.Withdrawn
		}
		g.putProposal(p)
	}
}

// unplayed reports whether a day used up a queued puzzle that nobody played. Its recap has then shown nothing.
func (g *game) unplayed(day storage.Day) bool {
	return day.Closed && !day.Tried && day.Puzzle.Set != "" && !g.footnote(day.Number).Returned
}

// PutBack queues the puzzles of days that nobody played again, first in line.
func (l Queue) PutBack(c Caller, days ...storage.DayNumber) (Loaded, error) {
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		var list []storage.Puzzle
		for _, number := range days {
			day, _ := g.Days().Get(number)
			if !g.unplayed(day) {
				continue
			}
			list = append(list, day.Puzzle)
			note := g.footnote(number)
			note.Returned = true
			footnotes(g.Tx).Put(note)
			g.KnownDrives().Delete(day.Puzzle.Fingerprint)
			if day.Puzzle.Proposal != 0 { // a member's name stays only where deleting their data finds it
				day.Puzzle.Author = ""
				g.putDay(day)
			}
		}
		if len(list) == 0 {
			return Loaded{}, Refuse("put_back_already")
		}
		g.note(c, Change{Kind: "put_back", Count: len(list), Set: list[0].Set})
		return g.enqueue(list, 0, g.placeFor(list, true))
	})
}
