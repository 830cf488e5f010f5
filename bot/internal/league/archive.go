package league

import (
	"cmp"
	"context"
	"slices"

	"clonedrive/bot/internal/pool"
	"clonedrive/storage"
)

// An Archive is what an admin can take away. It holds nothing of the open day's runs.
type Archive struct {
	Queued, Played []Filed
	// Results calls write for each win of the closed days, with its player's name. It reads a few at a time, and is for the job that got the archive.
	Results func(write func(r storage.Result, name string) error) error
	// Unseen counts the queued puzzles that the admin did not load.
	Unseen int
}

// Filed is a puzzle with all else that its set file said of it.
type Filed struct {
	storage.Puzzle
	SetID SetID        // SetID is 0 for generated drives and proposals, and for days from before sets were recorded.
	Date  storage.Date // Date is 0 if it had none.
	Note  string
	Event *storage.Event // Event is the same for all of an event's puzzles, and nil outside one.
}

// Archive gives pack, in the pool, a server's puzzles and the wins of its closed
// days. Queued puzzles that the admin did not load come only with all, and cost their days' crowns.
func (l *League) Archive(ctx context.Context, c Caller, all bool, pack func(Archive) error) error {
	if err := l.view(c.Guild, func(*Game) error { return nil }); err != nil { // The view turns the day.
		return err
	}
	if err := l.FinishRecount(ctx, c.Guild); err != nil {
		return err
	}
	var unseen []storage.Puzzle
	err := l.opts.Pool.Do(ctx, c.Ticket(), func(turn *pool.Turn) error {
		var a Archive
		var closed storage.DayNumber
		err := l.peek(c.Guild, func(g *Game) error {
			closed = g.today.Number
			if g.IsOpen() {
				closed--
			}
			a, unseen = g.archive(c.Player, all)
			return nil
		})
		if err != nil {
			return err
		}
		a.Results = func(write func(storage.Result, string) error) error { return l.eachWin(turn, c.Guild, closed, write) }
		return pack(a)
	})
	if err != nil || len(unseen) == 0 || !all {
		return err
	}
	return l.update(c.Guild, func(g *Game) error {
		for _, p := range unseen {
			g.See(c.Player, p)
		}
		g.LogChange(c, storage.Change{Kind: "exported"})
		return nil
	})
}

func (g *Game) archive(admin storage.PlayerID, all bool) (a Archive, unseen []storage.Puzzle) {
	booked := map[storage.EventNumber]*storage.Event{}
	for e := range g.tx.Events().All() {
		booked[e.Number] = &e
	}
	// A file has one puzzle for each date, so a mended puzzle takes its date from the one that it stands in for.
	type booking struct {
		set  SetID
		date storage.Date
	}
	taken := map[booking]bool{}
	for _, q := range slices.Concat(bySet(slices.Collect(g.tx.Queue().All()))...) {
		filed := Filed{q.Puzzle, setIDOf(q), q.Date(), q.Note, booked[q.Event]}
		taken[booking{filed.SetID, filed.Date}] = true
		if q.Puzzle.Proposal != 0 {
			filed.SetID = 0
		}
		if q.By != admin {
			unseen = append(unseen, q.Puzzle)
		}
		if q.By == admin || all {
			a.Queued = append(a.Queued, filed)
		}
	}
	for day := range g.tx.Days().Backward() {
		if day.Returned { // Its puzzle is exported from where it went.
			continue
		}
		filed := Filed{day.Puzzle, setID(day.Batch, day.Event), day.Due, day.Note, booked[day.Event]}
		if taken[booking{filed.SetID, day.Due}] || filed.Event != nil && !slices.Contains(filed.Event.Dates, day.Due) {
			filed.Date, filed.Event = 0, nil
		}
		taken[booking{filed.SetID, day.Due}] = true
		a.Played = append(a.Played, filed)
	}
	slices.Reverse(a.Played)
	a.Unseen = len(unseen)
	return a, unseen
}

// eachWin holds no transaction, and no bench of the pool, for longer than a batch takes.
func (l *League) eachWin(turn *pool.Turn, guild storage.GuildID, until storage.DayNumber, write func(storage.Result, string) error) (err error) {
	const batch = 1000
	var last storage.ResultID
	for read := batch; read == batch && err == nil; {
		read = 0
		err = l.opts.DB.View(guild, func(tx *storage.Tx) error {
			var player storage.Player
			for r := range tx.Results().After(last) {
				last = r.ResultID
				if player.ID != r.Player {
					player, _ = tx.Players().Get(r.Player)
				}
				if r.Won() && r.Day <= until {
					if err := write(r, player.Name); err != nil {
						return err
					}
				}
				read++
				if read == batch {
					break
				}
			}
			return nil
		})
		err = cmp.Or(err, turn.Pass())
	}
	return err
}
