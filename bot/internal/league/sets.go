package league

import (
	"slices"

	"clonedrive/storage"
)

// A SetID tells a server's sets apart, which their names do not. It is 0 for no set.
type SetID uint64

// setID is odd for an event, and even for any other set, which is known by its batch.
func setID(batch storage.Order, event storage.EventNumber) SetID {
	if event != 0 {
		return SetID(event)<<1 | 1
	}
	return SetID(batch) << 1
}

func setIDOf(q storage.Queued) SetID { return setID(q.Batch, q.Event) }

// A QueuedSet is what a set still has in the queue, which for an event on its last day is nothing.
type QueuedSet struct {
	ID      SetID
	Name    string
	Event   storage.EventNumber
	Puzzles []storage.Queued
}

func bySet(queued []storage.Queued) (sets [][]storage.Queued) {
	index := map[SetID]int{}
	for _, q := range queued {
		if _, ok := index[setIDOf(q)]; !ok {
			index[setIDOf(q)], sets = len(sets), append(sets, nil)
		}
		sets[index[setIDOf(q)]] = append(sets[index[setIDOf(q)]], q)
	}
	return sets
}

// queuedSets lists the sets in the queue, and then the other events whose winners have not been named.
func (g *Game) queuedSets() (sets []QueuedSet) {
	for _, set := range bySet(slices.Collect(g.tx.Queue().All())) {
		sets = append(sets, QueuedSet{setIDOf(set[0]), set[0].Puzzle.Set, set[0].Event, set})
	}
	for e := range g.tx.Events().All() {
		if !e.Ended && !g.hasQueued(e) {
			sets = append(sets, QueuedSet{ID: setID(0, e.Number), Name: e.Name, Event: e.Number})
		}
	}
	return sets
}

// daysOfSet returns the days that a set has had, in order.
func (g *Game) daysOfSet(id SetID) (days []storage.Day) {
	if id == 0 {
		return nil
	}
	for day := range g.tx.Days().All() {
		if setID(day.Batch, day.Event) == id {
			days = append(days, day)
		}
	}
	return days
}
