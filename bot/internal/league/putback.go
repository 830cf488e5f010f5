package league

import (
	"slices"

	"clonedrive/storage"
)

// IsUnplayed reports whether a day used up a queued puzzle that nobody played. Its recap has then shown nothing.
func (g *Game) IsUnplayed(day storage.Day) bool {
	return day.Closed && !day.Tried && day.Puzzle.Set != "" && !day.Returned
}

// PutBack queues the puzzles of days that nobody played again: in their event while it has no winners, and otherwise first in line.
func (l *League) PutBack(c Caller, days ...storage.DayNumber) (Loaded, error) {
	return Answer(l.update, c.Guild, func(g *Game) (Loaded, error) {
		var list []storage.Queued
		for _, number := range days {
			day, _ := g.tx.Days().Get(number)
			if !g.IsUnplayed(day) {
				continue
			}
			back := storage.Queued{Puzzle: day.Puzzle, Note: day.Note}
			dateTaken := g.tx.Queue().Has(storage.QueuePositionOn(day.Due)) || slices.ContainsFunc(list, func(q storage.Queued) bool { return q.Date() == day.Due })
			if e := g.event(day.Event); e.Number != 0 && !e.Ended && !dateTaken { // It waits as if its date had been missed.
				back.Position, back.Event = storage.QueuePositionOn(day.Due), e.Number
				g.putEvent(e, day.Due)
			}
			if next, _ := g.tx.Queue().First(); setIDOf(next) == setID(day.Batch, day.Event) { // It is beside the rest of its set again.
				back.Batch = day.Batch
			}
			list = append(list, back)
			g.giveBack(number)
		}
		if len(list) == 0 {
			return Loaded{}, Refuse("put_back_already")
		}
		loaded, err := g.enqueue(list, g.positionFor(len(list), true))
		loaded.First = slices.ContainsFunc(list, func(q storage.Queued) bool { return q.Date() == 0 })
		g.LogChange(c, storage.Change{Kind: "put_back", Count: len(list), Set: list[0].Puzzle.Set, Diffs: g.queueGrew(loaded.Added)})
		return loaded, err
	})
}

// giveBack frees the drive of an unplayed day to be queued again.
func (g *Game) giveBack(number storage.DayNumber) {
	day, _ := g.tx.Days().Get(number)
	day.Returned = true
	g.tx.KnownDrives().Delete(day.Puzzle.Fingerprint)
	if day.Puzzle.Proposal != 0 { // A member's name stays only where deleting their data finds it.
		day.Puzzle.Author = ""
	}
	g.putDay(day)
}
