package league

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Queue is the puzzles that admins have lined up.
type Queue struct{ *core }

// MaxQueue bounds a server's queue, at over five years of days.
const MaxQueue = 2 * puzzles.MaxPuzzles

// Queued is a puzzle that waits for its day, with the fields that [storage.Queued] lacks.
type Queued struct {
	storage.Queued
	Note  string              `json:"note,omitzero"`
	Event scoring.EventNumber `json:"event,omitzero"`
}

func queue(tx *storage.Tx) storage.Table[storage.Place, Queued] {
	return storage.TableIn(tx, "queue", func(p storage.Place) []byte { return numberKey(uint64(p) ^ 1<<63) }, func(q Queued) storage.Place { return q.Place })
}

// A listing is a set that is to be queued.
type listing struct {
	Set         string  `json:"set"`
	Description string  `json:"description,omitzero"`
	Event       bool    `json:"event,omitzero"`
	Puzzles     []entry `json:"puzzles"`
}

type entry struct {
	storage.Puzzle
	Date storage.Date `json:"date,omitzero"`
	Note string       `json:"note,omitzero"`

	event scoring.EventNumber // that it goes back to
}

func listingOf(set puzzles.Set) listing {
	file := listing{Set: set.Name, Description: set.Description, Event: !set.Start.IsZero()}
	for _, p := range set.Puzzles {
		e := entry{Puzzle: record(set.Name, p), Note: p.Note}
		if !p.Date.IsZero() {
			e.Date = storage.DateOf(p.Date)
		}
		file.Puzzles = append(file.Puzzles, e)
	}
	return file
}

// Loaded is what came of loading a set.
type Loaded struct {
	Added, Queue int
	Repeats      []Repeat
	Clashes      []Clash // with any, nothing was queued
	SetUp        bool    // the server has a channel
	Calendar     []Booking

	// Earlier is the queued puzzles that the file may be meant to correct. [Queue.Replace] takes Batch to do so.
	Earlier []Queued
	Missing []Queued // those of Earlier that the file has no version of
	Batch   storage.Order
}

// A Repeat is a puzzle that was left out, since the server or the set has its drive already.
type Repeat struct {
	Index    int               // in the set
	InSet    bool              // an earlier puzzle of the set has it
	Day      storage.DayNumber // on which it was played; 0 if it is queued
	Unplayed bool              // so [Queue.PutBack] takes that day
}

// Load queues a set: on its dates, and otherwise last or, with next, first in line.
func (l Queue) Load(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	file := listingOf(set)
	secret, err := l.newSecret()
	if err != nil {
		return Loaded{}, err
	}
	return act(l.core, c.Guild, func(g *game) (loaded Loaded, err error) {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		earlier, rest := g.earlierVersion(file), file
		if len(earlier) > 0 {
			rest.Puzzles = g.notYetPlayed(file.Puzzles, g.event(earlier[len(earlier)-1].Event))
		}
		if loaded.Clashes, err = g.clashes(file.Puzzles, nil); err != nil {
			return loaded, err
		}
		if len(loaded.Clashes) == 0 {
			loaded, err = g.enqueue(file.Puzzles, c.Player, g.placeFor(len(file.Puzzles), next), g.book(file, Event{}))
		} else if still, _ := g.clashes(rest.Puzzles, earlier); len(still) > 0 || len(rest.Puzzles) == 0 {
			return loaded, nil
		}
		if loaded.Added > 0 {
			g.note(c, Change{Kind: "queued", Count: loaded.Added, Set: set.Name, Diffs: []Diff{diff("queue", loaded.Queue-loaded.Added, loaded.Queue)}})
		}
		if loaded.Earlier = earlier; len(earlier) > 0 {
			if loaded.Missing = missingFrom(rest.Puzzles, earlier); loaded.Batch == 0 {
				loaded.Batch = g.NextOrder()
			}
			g.keepReplacement(c.Player, rest, loaded)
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

// placeFor returns where so many puzzles start that go last in line, or with next, first.
func (g *game) placeFor(n int, next bool) storage.Place {
	if first, _ := queue(g.Tx).First(); next && first.Date() == 0 {
		return first.Place - storage.Place(n)
	}
	_, last := g.tail()
	return last + 1
}

// enqueue puts a list on its dates, and otherwise in the free places from one on.
func (g *game) enqueue(list []entry, by storage.PlayerID, place storage.Place, event scoring.EventNumber) (Loaded, error) {
	loaded := Loaded{Queue: queue(g.Tx).Len(), SetUp: g.server.Channel != 0, Batch: g.NextOrder()}
	inSet := map[storage.Fingerprint]bool{}
	for i, p := range list {
		if known, ok := g.KnownDrives().Get(p.Fingerprint); inSet[p.Fingerprint] {
			loaded.Repeats = append(loaded.Repeats, Repeat{Index: i, InSet: true})
		} else if ok {
			day, _ := g.Days().Get(known.Day)
			loaded.Repeats = append(loaded.Repeats, Repeat{Index: i, Day: known.Day, Unplayed: g.unplayed(day)})
		} else {
			g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
			q := Queued{storage.Queued{Place: place + storage.Place(i), Batch: loaded.Batch, By: by, Puzzle: p.Puzzle}, p.Note, cmp.Or(p.event, event)}
			if p.Date != 0 {
				q.Place = placeOn(p.Date)
			}
			queue(g.Tx).Put(q)
			loaded.Added++
		}
		inSet[p.Fingerprint] = true
	}
	if loaded.Queue+loaded.Added > MaxQueue {
		return Loaded{}, Refuse("queue_full", "Held", loaded.Queue, "Added", loaded.Added, "Most", MaxQueue)
	}
	loaded.Queue, loaded.Calendar = loaded.Queue+loaded.Added, g.calendar()
	return loaded, nil
}

// takePuzzle returns the puzzle of a day that is opening: one from the queue, else a generated one.
func (g *game) takePuzzle(day storage.Day, schedule calendar.Schedule) (p storage.Puzzle, err error) {
	waiting := g.nextInLine()
	if queued, ok := waiting.take(day.Date, schedule.Date(day.Closes)); ok {
		p = queued.Puzzle
		g.bill(day.Number, queued)
		queue(g.Tx).Delete(queued.Place)
	} else if p, err = g.takeGenerated(g.options().style().orderOf(day.Number, calendar.Weekday(day.Date))); err != nil {
		return p, err
	}
	g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint, Day: day.Number})
	return p, nil
}

// A Lineup is the puzzles that wait.
type Lineup struct {
	Sets     [][]Queued // as they were queued together: the next first, and those with dates last
	Len      int
	Calendar []Booking
	Next     storage.DayNumber
	Days     map[storage.Place]storage.DayNumber // that the puzzles without a date will have
	RunsOut  time.Time                           // when the first generated drive opens; zero while no day is open
}

func byBatch(queued []Queued) (sets [][]Queued) {
	index := map[storage.Order]int{}
	for _, q := range queued {
		if _, ok := index[q.Batch]; !ok {
			index[q.Batch], sets = len(sets), append(sets, nil)
		}
		sets[index[q.Batch]] = append(sets[index[q.Batch]], q)
	}
	return sets
}

// List returns a server's queue.
func (l Queue) List(guild storage.GuildID) (Lineup, error) {
	return ask(l.core, guild, func(g *game) (Lineup, error) {
		all := slices.Collect(queue(g.Tx).All())
		q := Lineup{Sets: byBatch(all), Len: len(all), Calendar: g.calendar(), Next: g.today.Number + 1, Days: map[storage.Place]storage.DayNumber{}}
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return q, err
		}
		waiting, opens := lineOf(all), g.nextOpening()
		for day := q.Next; ; day++ {
			closes := g.closeOf(schedule, opens)
			next, ok := waiting.take(schedule.Date(opens), schedule.Date(closes))
			if !ok {
				break
			}
			q.Days[next.Place], opens = day, closes
		}
		if g.isOpen() {
			q.RunsOut = opens
		}
		return q, nil
	})
}

// Remove takes puzzles out of the queue, and counts those that were still there.
func (l Queue) Remove(c Caller, list []Queued) (int, error) {
	return act(l.core, c.Guild, func(g *game) (removed int, _ error) {
		for _, q := range list {
			if there, _ := queue(g.Tx).Get(q.Place); there.Batch == q.Batch && there.Puzzle.Fingerprint == q.Puzzle.Fingerprint {
				g.dequeue(q)
				removed++
			}
		}
		if removed > 0 {
			g.note(c, Change{Kind: "removed", Count: removed, Set: list[0].Puzzle.Set, Diffs: g.queueGrew(-removed)})
		}
		return removed, nil
	})
}

// dequeue takes out a puzzle that will have no day. If it was promoted, its proposal is open again.
func (g *game) dequeue(q Queued) {
	queue(g.Tx).Delete(q.Place)
	g.KnownDrives().Delete(q.Puzzle.Fingerprint)
	g.unbook(q)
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

// PutBack queues the puzzles of days that nobody played again: first in line, or in their event.
func (l Queue) PutBack(c Caller, days ...storage.DayNumber) (Loaded, error) {
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		var list []entry
		for _, number := range days {
			day, _ := g.Days().Get(number)
			if !g.unplayed(day) {
				continue
			}
			note := g.footnote(number)
			back := entry{Puzzle: day.Puzzle, Note: note.Note}
			if e := g.event(note.Event); e.Number != 0 && !queue(g.Tx).Has(placeOn(note.Due)) { // as if its date had been missed
				back.Date, back.event, e.Ended = note.Due, e.Number, false
				events(g.Tx).Put(e)
			}
			list = append(list, back)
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
		loaded, err := g.enqueue(list, 0, g.placeFor(len(list), true), 0)
		g.note(c, Change{Kind: "put_back", Count: len(list), Set: list[0].Set, Diffs: g.queueGrew(loaded.Added)})
		return loaded, err
	})
}

// queueGrew is for the history, after the queue has changed.
func (g *game) queueGrew(by int) []Diff {
	now := queue(g.Tx).Len()
	return []Diff{diff("queue", now-by, now)}
}
