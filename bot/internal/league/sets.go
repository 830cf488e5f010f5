package league

import (
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A SetID tells a server's sets apart, which their names do not. It is 0 for no set.
type SetID uint64

// setID is odd for an event, and even for any other set, which is known by its batch.
func setID(batch storage.Order, event scoring.EventNumber) SetID {
	if event != 0 {
		return SetID(event)<<1 | 1
	}
	return SetID(batch) << 1
}

func (q Queued) set() SetID { return setID(q.Batch, q.Event) }

func (f footnote) set() SetID { return setID(f.Batch, f.Event) }

// A QueuedSet is what a set still has in the queue, which for an event on its last day is nothing.
type QueuedSet struct {
	ID      SetID
	Name    string
	Event   scoring.EventNumber
	Puzzles []Queued
}

func bySet(queued []Queued) (sets [][]Queued) {
	index := map[SetID]int{}
	for _, q := range queued {
		if _, ok := index[q.set()]; !ok {
			index[q.set()], sets = len(sets), append(sets, nil)
		}
		sets[index[q.set()]] = append(sets[index[q.set()]], q)
	}
	return sets
}

// queuedSets lists the sets in the queue, and then the other events whose winners have not been named.
func (g *game) queuedSets() (sets []QueuedSet) {
	for _, set := range bySet(slices.Collect(queue(g.Tx).All())) {
		sets = append(sets, QueuedSet{set[0].set(), set[0].Puzzle.Set, set[0].Event, set})
	}
	for e := range events(g.Tx).All() {
		if !e.Ended && !g.hasQueued(e) {
			sets = append(sets, QueuedSet{ID: setID(0, e.Number), Name: e.Name, Event: e.Number})
		}
	}
	return sets
}

// daysOfSet returns the footnotes of the days that a set has had, in order.
func (g *game) daysOfSet(id SetID) (notes []footnote) {
	if id == 0 {
		return nil
	}
	for note := range footnotes(g.Tx).All() {
		if note.set() == id {
			notes = append(notes, note)
		}
	}
	return notes
}
