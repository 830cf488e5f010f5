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

// book stores the event that a file is, if it is one. It goes on from one that is under way, or with the zero Event is new.
func (g *game) book(file listing, e Event) scoring.EventNumber {
	if !file.Event {
		return 0
	}
	if e.Number == 0 {
		last, _ := events(g.Tx).Last()
		e.Number = last.Number + 1
	}
	e.Name, e.Description = file.Set, file.Description
	for _, entry := range file.Puzzles {
		e.Dates = append(e.Dates, entry.Date)
	}
	slices.Sort(e.Dates)
	events(g.Tx).Put(e)
	return e.Number
}

// unbook takes a puzzle that will have no day out of its event.
func (g *game) unbook(q Queued) {
	e := g.event(q.Event)
	if e.Dates = slices.DeleteFunc(e.Dates, func(d storage.Date) bool { return d == q.Date() }); len(e.Dates) > 0 {
		events(g.Tx).Put(e)
	} else {
		events(g.Tx).Delete(q.Event)
	}
}

// bill records what a day that is opening has from its queued puzzle.
func (g *game) bill(day storage.DayNumber, q Queued) {
	if q.Note != "" || q.Date() != 0 {
		footnotes(g.Tx).Put(footnote{Day: day, Note: q.Note, Event: q.Event, Due: q.Date()})
	}
	if e := g.event(q.Event); e.Number != 0 && e.First == 0 {
		e.First = day
		events(g.Tx).Put(e)
	}
}

// finishEvents ends the events that have begun and have no puzzle left.
func (g *game) finishEvents() (finished []storage.Period) {
	for e := range events(g.Tx).All() {
		if e.First != 0 && !e.Ended && !slices.ContainsFunc(e.Dates, func(date storage.Date) bool {
			q, _ := queue(g.Tx).Get(placeOn(date))
			return q.Event == e.Number
		}) {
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
	if e.First == day {
		b.Description = e.Description
	}
	return b
}
