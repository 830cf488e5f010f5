package league

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// An Event is a set that was loaded with a start.
type Event struct {
	Number      scoring.EventNumber `json:"number"`
	Name        string              `json:"name"`
	Description string              `json:"description,omitzero"`
	Dates       []storage.Date      `json:"dates"`          // of its puzzles, played or not, in order
	First       storage.DayNumber   `json:"first,omitzero"` // 0 until it begins
	Ended       bool                `json:"ended,omitzero"`
}

func events(tx *storage.Tx) storage.Table[scoring.EventNumber, Event] {
	return storage.TableIn(tx, "events", numberKey, func(e Event) scoring.EventNumber { return e.Number })
}

// event returns the zero Event for 0.
func (g *game) event(number scoring.EventNumber) Event {
	e, _ := events(g.Tx).Get(number)
	return e
}

// eventOf returns the zero Event for a period that is none.
func (g *game) eventOf(period storage.Period) Event {
	if period.Span != scoring.OneEvent {
		return Event{}
	}
	return g.event(scoring.EventNumber(period.Number))
}

// book stores the event that a file is, if it is one. It goes on from an earlier version, or with the zero Event is new.
func (g *game) book(file listing, e Event, plan Plan) scoring.EventNumber {
	if !file.Event || len(plan.Puzzles) == 0 {
		return 0
	}
	if e.Number == 0 {
		last, _ := events(g.Tx).Last()
		e.Number = last.Number + 1
	}
	e.Name, e.Description, e.Dates = file.Set, file.Description, slices.Clone(plan.pastDates)
	for _, p := range plan.Puzzles {
		e.Dates = append(e.Dates, p.Date)
	}
	g.putEvent(e)
	return e.Number
}

// putEvent stores an event with some more dates, and with each of its dates once.
func (g *game) putEvent(e Event, more ...storage.Date) {
	e.Dates = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Dates, more))))
	events(g.Tx).Put(e)
}

// unbook takes a puzzle that will have no day out of its event. An event that has had a day keeps its number for good.
func (g *game) unbook(q Queued) {
	e := g.event(q.Event)
	e.Dates = slices.DeleteFunc(e.Dates, func(d storage.Date) bool { return d == q.Date() })
	if len(e.Dates) > 0 || e.First != 0 {
		events(g.Tx).Put(e)
	} else {
		events(g.Tx).Delete(q.Event)
	}
}

// bill records what a day that is opening has from its queued puzzle. An event whose first puzzle went back to the queue begins anew.
func (g *game) bill(day storage.DayNumber, q Queued) {
	if q.Puzzle.Proposal == 0 {
		footnotes(g.Tx).Put(footnote{Day: day, Batch: q.Batch, Note: q.Note, Event: q.Event, Due: q.Date()})
	}
	e := g.event(q.Event)
	if e.Number != 0 && (e.First == 0 || g.footnote(e.First).Returned && e.Dates[0] == q.Date()) {
		e.First = day
		events(g.Tx).Put(e)
	}
}

func (g *game) hasQueued(e Event) bool {
	return slices.ContainsFunc(e.Dates, func(date storage.Date) bool {
		q, _ := queue(g.Tx).Get(placeOn(date))
		return q.Event == e.Number
	})
}

// finishEvents ends the events that have begun and have no puzzle left, as a day closes. That is final, so after
// an unplayed or void rest day an event waits for a fair day's length, in which the puzzle can be put back or mended.
func (g *game) finishEvents(closing storage.Day) (finished []storage.Period) {
	waiting := map[scoring.EventNumber]bool{}
	for day := closing; day.Number > 0 && closing.Closes.Sub(day.Closes) < fairDay; day, _ = g.Days().Get(day.Number - 1) {
		if day.Rest && g.wasted(day) {
			waiting[g.footnote(day.Number).Event] = true
		}
	}
	for e := range events(g.Tx).All() {
		if e.First != 0 && !e.Ended && !waiting[e.Number] && !g.hasQueued(e) {
			e.Ended = true
			events(g.Tx).Put(e)
			finished = append(finished, e.Number.Period())
		}
	}
	return finished
}

// eventAgo counts back from the event that began last.
func (g *game) eventAgo(ago int) (storage.Period, error) {
	begun := slices.DeleteFunc(slices.Collect(events(g.Tx).All()), func(e Event) bool { return e.First == 0 })
	slices.SortFunc(begun, func(a, b Event) int { return cmp.Compare(b.First, a.First) })
	switch {
	case len(begun) == 0:
		return storage.Period{}, Refuse("no_event")
	case ago >= len(begun):
		return storage.Period{}, Refuse("event_too_early", "Count", len(begun))
	}
	return begun[ago].Number.Period(), nil
}

// A Billing is what a day's posts tell of its puzzle's place in a story.
type Billing struct {
	Event       string
	Number, Of  int
	Description string // on the event's first day
	Note        string
}

func (g *game) billing(day storage.DayNumber) Billing {
	note := g.footnote(day)
	e := g.event(note.Event)
	b := Billing{Event: e.Name, Number: slices.Index(e.Dates, note.Due) + 1, Of: len(e.Dates), Note: note.Note}
	if b.Number == 0 { // The event has been moved or corrected, and no longer has this day's date.
		return Billing{Note: note.Note}
	}
	if e.First == day {
		b.Description = e.Description
	}
	return b
}
