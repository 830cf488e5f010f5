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
	Next        bool    `json:"next,omitzero"` // it goes first in line
	Puzzles     []entry `json:"puzzles"`
}

type entry struct {
	storage.Puzzle
	Date storage.Date `json:"date,omitzero"`
	Note string       `json:"note,omitzero"`

	Line     int `json:"line,omitzero"`
	DateLine int `json:"date_line,omitzero"`

	// These name the set that a puzzle goes back to.
	event scoring.EventNumber
	batch storage.Order
}

func listingOf(set puzzles.Set, next bool) listing {
	file := listing{Set: set.Name, Description: set.Description, Event: !set.Start.IsZero(), Next: next}
	for _, p := range set.Puzzles {
		e := entry{Puzzle: record(set.Name, p), Note: p.Note, Line: p.Line, DateLine: p.DateLine}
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
	Batch        storage.Order
	First        bool // in line
	Replaced     bool

	// Offer is what else the admin may do with the file. Unless it says that it is queued, nothing has changed.
	Offer *Offer
}

// Load queues a set: on its dates, and otherwise last or, with next, first in line.
// A file that looks like a correction of a queued set changes nothing until [Queue.Accept].
func (l Queue) Load(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	secret, err := l.newSecret()
	if err != nil {
		return Loaded{}, err
	}
	listed := listingOf(set, next)
	return act(l.core, c.Guild, func(g *game) (loaded Loaded, _ error) {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		file := replacement{By: c.Player, Day: g.today.Number, listing: listed}
		offer, err := g.offer(file, 0)
		if err != nil {
			return loaded, err
		}
		switch repeats, nothingNew := offer.nothingNew(); {
		case nothingNew:
			loaded = g.queueNow()
			loaded.Repeats = repeats
			return loaded, nil
		case offer.needsAnswer():
			file.Order = g.NextOrder()
		case len(offer.Add.Clashes) > 0:
			return Loaded{Clashes: offer.Add.Clashes}, nil
		default:
			loaded, err = g.carryOut(c, offer.Add, listed, nil)
			if err != nil || len(offer.Sets) == 0 {
				return loaded, err
			}
			file.Order = loaded.Batch
		}
		replacements(g.Tx).Put(file)
		offer, err = g.offer(file, 0)
		loaded.Offer = &offer
		return loaded, err
	})
}

func (g *game) queueNow() Loaded {
	return Loaded{Queue: queue(g.Tx).Len(), SetUp: g.server.Channel != 0, Calendar: g.calendar()}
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

// enqueue puts puzzles whose drives the server lacks on their dates, and otherwise in the free places from one on.
func (g *game) enqueue(list []entry, by storage.PlayerID, place storage.Place, event scoring.EventNumber) (Loaded, error) {
	if held := queue(g.Tx).Len(); held+len(list) > MaxQueue {
		return Loaded{}, Refuse("queue_full", "Held", held, "Added", len(list), "Most", MaxQueue)
	}
	batch := g.NextOrder()
	for i, p := range list {
		q := Queued{storage.Queued{Place: place + storage.Place(i), Batch: cmp.Or(p.batch, batch), By: by, Puzzle: p.Puzzle}, p.Note, cmp.Or(p.event, event)}
		if p.Date != 0 {
			q.Place = placeOn(p.Date)
		}
		queue(g.Tx).Put(q)
		g.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
	}
	loaded := g.queueNow()
	loaded.Added, loaded.Batch = len(list), batch
	return loaded, nil
}

// takePuzzle returns the puzzle of a day that is opening: one from the queue, else a generated one.
func (g *game) takePuzzle(day storage.Day, schedule calendar.Schedule) (p storage.Puzzle, err error) {
	waiting := g.nextInLine()
	if queued, ok := waiting.take(schedule.Date(day.Opened), schedule.Date(day.Closes)); ok {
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

// List returns a server's queue.
func (l Queue) List(guild storage.GuildID) (Lineup, error) { return ask(l.core, guild, (*game).lineup) }

func (g *game) lineup() (Lineup, error) {
	all := slices.Collect(queue(g.Tx).All())
	q := Lineup{Sets: bySet(all), Len: len(all), Calendar: g.calendar(), Next: g.today.Number + 1, Days: map[storage.Place]storage.DayNumber{}}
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
}

// Remove takes puzzles out of the queue, wherever they have moved to, and counts those that were still there.
func (l Queue) Remove(c Caller, list []Queued) (int, error) {
	batches := map[storage.Fingerprint]storage.Order{}
	for _, q := range list {
		batches[q.Puzzle.Fingerprint] = q.Batch
	}
	return act(l.core, c.Guild, func(g *game) (removed int, _ error) {
		for _, q := range slices.Collect(queue(g.Tx).All()) {
			if batch, listed := batches[q.Puzzle.Fingerprint]; listed && batch == q.Batch {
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

// queueGrew is for the history, after the queue has changed.
func (g *game) queueGrew(by int) []Diff {
	now := queue(g.Tx).Len()
	return []Diff{diff("queue", now-by, now)}
}
