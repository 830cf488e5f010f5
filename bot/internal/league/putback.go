package league

import (
	"slices"

	"clonedrive/storage"
)

// unplayed reports whether a day used up a queued puzzle that nobody played. Its recap has then shown nothing.
func (g *game) unplayed(day storage.Day) bool {
	return day.Closed && !day.Tried && day.Puzzle.Set != "" && !g.footnote(day.Number).Returned
}

// PutBack queues the puzzles of days that nobody played again: in their event while it has no winners, and otherwise first in line.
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
			dateTaken := queue(g.Tx).Has(placeOn(note.Due)) || slices.ContainsFunc(list, func(e entry) bool { return e.Date == note.Due })
			if e := g.event(note.Event); e.Number != 0 && !e.Ended && !dateTaken { // It waits as if its date had been missed.
				back.Date, back.event = note.Due, e.Number
				g.putEvent(e, note.Due)
			}
			if next, _ := queue(g.Tx).First(); next.set() == note.set() { // It is beside the rest of its set again.
				back.batch = note.Batch
			}
			list = append(list, back)
			g.giveBack(number)
		}
		if len(list) == 0 {
			return Loaded{}, Refuse("put_back_already")
		}
		loaded, err := g.enqueue(list, 0, g.placeFor(len(list), true), 0)
		loaded.First = slices.ContainsFunc(list, func(e entry) bool { return e.Date == 0 })
		g.note(c, Change{Kind: "put_back", Count: len(list), Set: list[0].Set, Diffs: g.queueGrew(loaded.Added)})
		return loaded, err
	})
}

// giveBack frees the drive of an unplayed day to be queued again.
func (g *game) giveBack(number storage.DayNumber) {
	day, _ := g.Days().Get(number)
	note := g.footnote(number)
	note.Returned = true
	footnotes(g.Tx).Put(note)
	g.KnownDrives().Delete(day.Puzzle.Fingerprint)
	if day.Puzzle.Proposal != 0 { // A member's name stays only where deleting their data finds it.
		day.Puzzle.Author = ""
		g.putDay(day)
	}
}
