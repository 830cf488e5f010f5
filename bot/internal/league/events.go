package league

import (
	"cmp"
	"slices"

	"clonedrive/storage"
)

// event returns the zero Event for 0.
func (g *Game) event(number storage.EventNumber) storage.Event {
	e, _ := g.tx.Events().Get(number)
	return e
}

// eventOf returns the zero Event for a period that is none.
func (g *Game) eventOf(period storage.Period) storage.Event {
	if period.Span != storage.OneEvent {
		return storage.Event{}
	}
	return g.event(storage.EventNumber(period.Number))
}

// book stores the event that a file is, if it is one. It goes on from an earlier version, or with the zero Event is new.
func (g *Game) book(file storage.SetFile, e storage.Event, plan Plan) storage.EventNumber {
	if !file.Event || len(plan.Puzzles) == 0 {
		return 0
	}
	if e.Number == 0 {
		last, _ := g.tx.Events().Last()
		e.Number = last.Number + 1
	}
	e.Name, e.Description, e.Epilogue, e.Dates = file.Set, file.Description, file.Epilogue, slices.Clone(plan.pastDates)
	for _, p := range plan.Puzzles {
		e.Dates = append(e.Dates, p.Date)
	}
	g.putEvent(e)
	return e.Number
}

// putEvent stores an event with some more dates, and with each of its dates once.
func (g *Game) putEvent(e storage.Event, more ...storage.Date) {
	e.Dates = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Dates, more))))
	g.tx.Events().Put(e)
}

// unbook takes a puzzle that will have no day out of its event. An event that has had a day keeps its number for good.
func (g *Game) unbook(q storage.Queued) {
	e := g.event(q.Event)
	e.Dates = slices.DeleteFunc(e.Dates, func(d storage.Date) bool { return d == q.Date() })
	if len(e.Dates) > 0 || e.First != 0 {
		g.tx.Events().Put(e)
	} else {
		g.tx.Events().Delete(q.Event)
	}
}

// bill records what a day that is opening has from its queued puzzle. An event whose first puzzle went back to the queue begins anew.
func (g *Game) bill(day *storage.Day, q storage.Queued) {
	if q.Puzzle.Proposal == 0 {
		day.Batch, day.Note, day.Event, day.Due = q.Batch, q.Note, q.Event, q.Date()
	}
	e := g.event(q.Event)
	if e.Number != 0 && (e.First == 0 || g.DayAt(e.First).Returned && e.Dates[0] == q.Date()) {
		e.First = day.Number
		g.tx.Events().Put(e)
	}
}

func (g *Game) hasQueued(e storage.Event) bool {
	return slices.ContainsFunc(e.Dates, func(date storage.Date) bool {
		q, _ := g.tx.Queue().Get(storage.QueuePositionOn(date))
		return q.Event == e.Number
	})
}

// finishEvents ends the events that have begun and have no puzzle left, as a day closes. That is final, so after
// an unplayed or void rest day an event waits for a fair day's length, in which the puzzle can be put back or mended.
func (g *Game) finishEvents(closing storage.Day) (finished []storage.Period) {
	waiting := map[storage.EventNumber]bool{}
	for day := closing; day.Number > 0 && closing.Closes.Sub(day.Closes) < FairDay; day, _ = g.tx.Days().Get(day.Number - 1) {
		if day.Rest && g.wasted(day) {
			waiting[day.Event] = true
		}
	}
	for e := range g.tx.Events().All() {
		if e.First != 0 && !e.Ended && !waiting[e.Number] && !g.hasQueued(e) {
			e.Ended = true
			g.tx.Events().Put(e)
			finished = append(finished, e.Number.Period())
		}
	}
	return finished
}

// eventAgo counts back from the event that began last.
func (g *Game) eventAgo(ago int) (storage.Period, error) {
	begun := slices.DeleteFunc(slices.Collect(g.tx.Events().All()), func(e storage.Event) bool { return e.First == 0 })
	slices.SortFunc(begun, func(a, b storage.Event) int { return cmp.Compare(b.First, a.First) })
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
	Description string // Only the event's first day has the description.
	Note        string
	Epilogues   []string // Epilogues are those of the events that ended with the day, which need not be one of theirs.
}

func (g *Game) billing(day storage.Day) Billing {
	e := g.event(day.Event)
	b := Billing{Event: e.Name, Number: slices.Index(e.Dates, day.Due) + 1, Of: len(e.Dates), Note: day.Note}
	if b.Number == 0 { // The event has been moved or corrected, and no longer has this day's date.
		b = Billing{Note: day.Note}
	} else if e.First == day.Number {
		b.Description = e.Description
	}
	for _, period := range day.Finished {
		if epilogue := g.eventOf(period).Epilogue; epilogue != "" {
			b.Epilogues = append(b.Epilogues, epilogue)
		}
	}
	return b
}
