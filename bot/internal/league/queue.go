package league

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// MaxQueue bounds a server's queue, at over five years of days.
const MaxQueue = 2 * puzzles.MaxPuzzles

func listingOf(set puzzles.Set, next bool) storage.SetFile {
	file := storage.SetFile{Set: set.Name, Description: set.Description, Epilogue: set.Epilogue, Event: !set.Start.IsZero(), Next: next}
	for _, p := range set.Puzzles {
		e := storage.FilePuzzle{Puzzle: StoredPuzzle(set.Name, p), Note: p.Note, Line: p.Line, DateLine: p.DateLine}
		e.Ending = p.Ending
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
	Clashes      []Clash // With any clash, nothing was queued.
	SetUp        bool    // SetUp says that the server has a channel.
	Calendar     []Booking
	Batch        storage.Order
	First        bool // The puzzles went first in line.
	Replaced     bool

	// Offer is what else the admin may do with the file. Unless it says that it is queued, nothing has changed.
	Offer *Offer
}

// LoadSet queues a set: on its dates, and otherwise last or, with next, first in line.
// A file that looks like a correction of a queued set changes nothing until [League.AcceptOffer].
func (l *League) LoadSet(c Caller, set puzzles.Set, next bool) (Loaded, error) {
	secret, err := l.newSecret()
	if err != nil {
		return Loaded{}, err
	}
	listed := listingOf(set, next)
	return Answer(l.update, c.Guild, func(g *Game) (loaded Loaded, _ error) {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		file := storage.Replacement{By: c.Player, Day: g.today.Number, SetFile: listed}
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
		g.tx.Replacements().Put(file)
		offer, err = g.offer(file, 0)
		loaded.Offer = &offer
		return loaded, err
	})
}

func (g *Game) queueNow() Loaded {
	return Loaded{Queue: g.tx.Queue().Len(), SetUp: g.server.Channel != 0, Calendar: g.calendar()}
}

// StoredPuzzle returns a puzzle of a set as it is stored.
func StoredPuzzle(set string, p puzzles.Puzzle) storage.Puzzle {
	return storage.Puzzle{Title: p.Title, Author: p.Author, Set: set, Lesson: p.Lesson, Level: int(p.Level),
		Drive: p.Drive, Par: p.Par, Proven: p.Proven, Solution: p.Solution.String(),
		Fingerprint: storage.Fingerprint(fmt.Sprintf("%x", [16]byte(puzzles.Fingerprint(p.Drive))))}
}

// positionFor returns where so many puzzles start that go last in line, or with next, first.
func (g *Game) positionFor(n int, next bool) storage.QueuePosition {
	if first, _ := g.tx.Queue().First(); next && first.Date() == 0 {
		return first.Position - storage.QueuePosition(n)
	}
	_, last := g.tail()
	return last + 1
}

// enqueue queues puzzles whose drives the server lacks. Those with no date take the free positions from one on, and those with no batch a new one.
func (g *Game) enqueue(list []storage.Queued, position storage.QueuePosition) (Loaded, error) {
	if held := g.tx.Queue().Len(); held+len(list) > MaxQueue {
		return Loaded{}, Refuse("queue_full", "Held", held, "Added", len(list), "Most", MaxQueue)
	}
	batch := g.NextOrder()
	for i, q := range list {
		q.Batch = cmp.Or(q.Batch, batch)
		if q.Date() == 0 {
			q.Position = position + storage.QueuePosition(i)
		}
		g.tx.Queue().Put(q)
		g.tx.KnownDrives().Put(storage.Known{Fingerprint: q.Puzzle.Fingerprint})
	}
	loaded := g.queueNow()
	loaded.Added, loaded.Batch = len(list), batch
	return loaded, nil
}

// Enqueue puts one puzzle last in line. The server must not know its drive.
func (g *Game) Enqueue(p storage.Puzzle) error {
	_, err := g.enqueue([]storage.Queued{{Puzzle: p}}, g.positionFor(1, false))
	return err
}

// takePuzzle gives a day that is opening its puzzle: one from the queue, else the calendar's, else a generated one.
func (g *Game) takePuzzle(day *storage.Day, schedule calendar.Schedule) error {
	waiting := g.nextInLine()
	if queued, ok := waiting.take(schedule.Date(day.Opened), schedule.Date(day.Closes)); ok {
		day.Puzzle = queued.Puzzle
		g.bill(day, queued)
		g.tx.Queue().Delete(queued.Position)
	} else if p, numbered, err := g.numberedOn(day.Date); err != nil {
		return err
	} else if numbered {
		day.Puzzle, day.DriveNumber = p, storage.DriveNumber(max(daily.On(day.Date.Time()), 0))
	} else {
		stocked, err := g.generated(recipeOfDay(g.server.DriveStyle(), day.Number, calendar.Weekday(day.Date)))
		if err != nil {
			return err
		}
		day.Puzzle = stocked.Puzzle
		g.tx.Stock().Delete(stocked.Recipe)
		g.tx.Previewed().Delete()
	}
	g.tx.KnownDrives().Put(storage.Known{Fingerprint: day.Puzzle.Fingerprint, Day: day.Number})
	return nil
}

// A Lineup is the puzzles that wait.
type Lineup struct {
	Sets     [][]storage.Queued // The next set comes first, and those with dates last.
	Len      int
	Calendar []Booking
	Next     storage.DayNumber
	Days     map[storage.QueuePosition]storage.DayNumber // Days says which day each puzzle without a date will have.
	RunsOut  time.Time                                   // RunsOut says when the first generated drive opens; zero while no day is open.
}

// Lineup returns a server's queue.
func (l *League) Lineup(guild storage.GuildID) (Lineup, error) {
	return Answer(l.view, guild, (*Game).lineup)
}

func (g *Game) lineup() (Lineup, error) {
	all := slices.Collect(g.tx.Queue().All())
	q := Lineup{Sets: bySet(all), Len: len(all), Calendar: g.calendar(), Next: g.today.Number + 1, Days: map[storage.QueuePosition]storage.DayNumber{}}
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
		q.Days[next.Position], opens = day, closes
	}
	if g.IsOpen() {
		q.RunsOut = opens
	}
	return q, nil
}

// RemoveQueued takes puzzles out of the queue, wherever they have moved to, and counts those that were still there.
func (l *League) RemoveQueued(c Caller, list []storage.Queued) (int, error) {
	batches := map[storage.Fingerprint]storage.Order{}
	for _, q := range list {
		batches[q.Puzzle.Fingerprint] = q.Batch
	}
	return Answer(l.update, c.Guild, func(g *Game) (removed int, _ error) {
		for _, q := range slices.Collect(g.tx.Queue().All()) {
			if batch, listed := batches[q.Puzzle.Fingerprint]; listed && batch == q.Batch {
				g.dequeue(q)
				removed++
			}
		}
		if removed > 0 {
			g.LogChange(c, storage.Change{Kind: "removed", Count: removed, Set: list[0].Puzzle.Set, Diffs: g.queueGrew(-removed)})
		}
		return removed, nil
	})
}

// dequeue takes out a puzzle that will have no day.
func (g *Game) dequeue(q storage.Queued) {
	g.tx.Queue().Delete(q.Position)
	g.tx.KnownDrives().Delete(q.Puzzle.Fingerprint)
	g.unbook(q)
	g.callFeatures(func(f Hooks) { f.OnDequeue(q.Puzzle) })
}

// queueGrew is for the history, after the queue has changed.
func (g *Game) queueGrew(by int) []storage.Diff {
	now := g.tx.Queue().Len()
	return []storage.Diff{diff("queue", now-by, now)}
}
