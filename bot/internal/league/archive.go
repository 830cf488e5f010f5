package league

import (
	"context"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/pool"
	"clonedrive/storage"
)

// An Archive is what an admin can take away. It holds nothing of the open day's runs.
type Archive struct {
	Queued, Played []Filed
	Results        []storage.Result
	Names          map[storage.PlayerID]string
	// Unseen counts the queued puzzles that the admin did not load.
	Unseen int
}

// Filed is a puzzle with all else that its set file said of it.
type Filed struct {
	storage.Puzzle
	Date  storage.Date // 0 if it had none
	Note  string
	Event *Event // the same for all of an event's puzzles; nil outside one
}

// Archive gives pack, in the pool, a server's puzzles and the wins of its closed
// days. Queued puzzles that the admin did not load come only with all, and cost their days' crowns.
func (l Queue) Archive(ctx context.Context, c Caller, all bool, pack func(Archive) error) error {
	if err := l.view(c.Guild, func(*game) error { return nil }); err != nil { // turns the day
		return err
	}
	if err := (Corrections{l.core}).Finish(ctx, c.Guild); err != nil {
		return err
	}
	var unseen []storage.Puzzle
	err := l.opts.Pool.Do(ctx, c.Ticket(), func(*pool.Turn) error {
		var a Archive
		if err := l.peek(c.Guild, func(g *game) error { a, unseen = g.archive(c.Player, all); return nil }); err != nil {
			return err
		}
		return pack(a)
	})
	if err != nil || len(unseen) == 0 || !all {
		return err
	}
	return l.update(c.Guild, func(g *game) error {
		for _, p := range unseen {
			g.see(c.Player, p)
		}
		g.note(c, Change{Kind: "exported"})
		return nil
	})
}

func (g *game) archive(admin storage.PlayerID, all bool) (a Archive, unseen []storage.Puzzle) {
	booked := map[scoring.EventNumber]*Event{}
	for e := range events(g.Tx).All() {
		booked[e.Number] = &e
	}
	for _, q := range slices.Concat(byBatch(slices.Collect(queue(g.Tx).All()))...) {
		if q.By != admin {
			unseen = append(unseen, q.Puzzle)
		}
		if q.By == admin || all {
			a.Queued = append(a.Queued, Filed{q.Puzzle, q.Date(), q.Note, booked[q.Event]})
		}
	}
	for day := range g.Days().All() {
		note := g.footnote(day.Number)
		if note.Returned { // its date is that of the day on which it is played
			note.Due, note.Event = 0, 0
		}
		a.Played = append(a.Played, Filed{day.Puzzle, note.Due, note.Note, booked[note.Event]})
	}
	a.Unseen, a.Names = len(unseen), map[storage.PlayerID]string{}
	for p := range g.Players().All() {
		a.Names[p.ID] = p.Name
	}
	for r := range g.Results().All() {
		if r.Won() && !g.isOpenDay(r.Day) {
			a.Results = append(a.Results, r)
		}
	}
	return a, unseen
}
