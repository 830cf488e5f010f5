package league

import (
	"context"
	"fmt"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A server in the varied style with nothing queued posts the calendar's drive of its date, so all share one.

// unfetched ends an action that needs the drive of a date outside the shipped calendar. It is fetched, and the action run again.
type unfetched daily.Number

func (u unfetched) Error() string { return fmt.Sprint("drive ", daily.Number(u), " is not at hand") }

// atHand returns a number's puzzle, if that takes no search and no other transaction.
func (l *League) atHand(n daily.Number) (storage.Puzzle, bool) {
	if p, known := l.numbered.Load(n); known { // A stored one comes first, since a later version may ship its date.
		return p.(storage.Puzzle), true
	}
	d, shipped := daily.Shipped(n)
	if !shipped {
		return storage.Puzzle{}, false
	}
	return StoredPuzzle("", d.Puzzle), true
}

// Numbered returns the puzzle of a number. If that has yet to be made, the action must end with the error, and is then run again.
func (g *Game) Numbered(n daily.Number) (storage.Puzzle, error) {
	p, ok := g.league.atHand(n)
	if !ok {
		return p, unfetched(n)
	}
	return p, nil
}

// Numbered returns the puzzle of a number. One outside the shipped calendar is made once for all servers, and stored.
func (l *League) Numbered(ctx context.Context, ticket pool.Ticket, n daily.Number) (storage.Puzzle, error) {
	if p, ok := l.atHand(n); ok {
		return p, nil
	}
	_, err, _ := l.preparing.Do(fmt.Sprint(n, ticket.Urgency), func() (any, error) { return nil, l.fetch(ctx, ticket, n) })
	p, _ := l.atHand(n)
	return p, err
}

// RecallNumbers reads the live numbers that were made before a restart, so that they are kept from spoiling as shipped ones are.
func (l *League) RecallNumbers() error {
	return unlessDamaged(l.opts.DB.View(storage.BotScope, func(tx *storage.Tx) error {
		for _, n := range daily.LiveAt(l.Now()) {
			if drive, stored := tx.DatedDrives().Get(storage.DriveNumber(n)); stored {
				l.numbered.Store(n, drive.Puzzle)
			}
		}
		return nil
	}))
}

func (l *League) fetch(ctx context.Context, ticket pool.Ticket, n daily.Number) error {
	number := storage.DriveNumber(n)
	var drive storage.DatedDrive
	stored := false
	err := l.opts.DB.View(storage.BotScope, func(tx *storage.Tx) error {
		drive, stored = tx.DatedDrives().Get(number)
		return nil
	})
	if unlessDamaged(err) != nil {
		return err
	}
	if !stored {
		err := l.opts.Pool.Do(ctx, ticket, func(turn *pool.Turn) error {
			made, err := l.opts.Calendar(n, turn.Pass)
			if err == nil {
				drive = storage.DatedDrive{Number: number, Puzzle: StoredPuzzle("", made)}
			}
			return err
		})
		if err != nil {
			return err
		}
		err = l.opts.DB.Update(storage.BotScope, func(tx *storage.Tx) error {
			tx.DatedDrives().Put(drive)
			return nil
		})
		if unlessDamaged(err) != nil {
			return err
		}
	}
	l.numbered.Store(n, drive.Puzzle)
	return nil
}

func (g *Game) followsCalendar() bool {
	return g.league.opts.Calendar != nil && g.server.DriveStyle() == storage.Varied
}

// numberedOn returns the calendar's puzzle for the next day, if that opens on a date with nothing queued.
// It reports false where the day gets a generated one: a second day on one date, and a drive that the server has had.
func (g *Game) numberedOn(date storage.Date) (p storage.Puzzle, numbered bool, err error) {
	if !g.followsCalendar() || g.today.Number > 0 && g.today.Date == date {
		return p, false, nil
	}
	p, ok := g.league.atHand(daily.On(date.Time()))
	if !ok {
		return p, false, unfetched(daily.On(date.Time()))
	}
	return p, !g.Knows(p.Fingerprint), nil
}

// nextNumber returns the number of the next day's date, if the calendar is to give that day its drive.
func (g *Game) nextNumber() (daily.Number, bool) {
	schedule, err := calendar.Of(g.server)
	if err != nil || !g.followsCalendar() {
		return 0, false
	}
	waiting, opens := g.nextInLine(), g.nextOpening()
	date := schedule.Date(opens)
	_, queued := waiting.take(date, schedule.Date(g.closeOf(schedule, opens)))
	_, numbered, missing := g.numberedOn(date)
	return daily.On(date.Time()), !queued && (numbered || missing != nil)
}

// lackingNumber returns the number that the next day needs, if it is not at hand.
func (g *Game) lackingNumber() (daily.Number, bool) {
	if g.server.Channel == 0 || !g.server.Removed.IsZero() || daily.Latest(g.now) > 1 && daily.Latest(g.now)+2 < daily.Last() {
		return 0, false
	}
	n, numbered := g.nextNumber()
	_, ok := g.league.atHand(n)
	return n, numbered && !ok
}

// MayPreview refuses to show the next day's puzzle if it is the calendar's, and names it instead.
func (l *League) MayPreview(guild storage.GuildID) error { return l.view(guild, (*Game).mayPreview) }

func (g *Game) mayPreview() error {
	if n, numbered := g.nextNumber(); numbered {
		return Refuse("preview_numbered", "Day", g.today.Number+1, "Number", max(n, 0))
	}
	return nil
}

// NumberOf is a day's number in the calendar, or 0.
func NumberOf(day storage.Day) daily.Number { return daily.Number(day.DriveNumber) }

// likeLive returns the live number of which a drive is a near copy, other than one, or 0.
func (g *Game) likeLive(d engine.Drive, but daily.Number) daily.Number {
	live := daily.LiveAt(g.now)
	i := slices.IndexFunc(live, func(n daily.Number) bool {
		p, ok := g.league.atHand(n)
		return ok && n != but && NearCopy(d, p.Drive)
	})
	if i < 0 {
		return 0
	}
	return max(live[i], 0)
}

// Scores reports whether the open day has a number, and its time has not run out.
func (g *Game) Scores(n daily.Number) bool {
	return g.IsOpen() && NumberOf(g.today) == n && (g.now.Before(g.today.Closes) || g.clockInDoubt)
}

// RefuseLikeLive refuses a drive whose solution would give away a number that some server may have open.
// A closed day's own number is left out, since its recap has the route.
func (g *Game) RefuseLikeLive(d engine.Drive, own daily.Number) error {
	if n := g.likeLive(d, own); n != 0 {
		return Refuse("drive_like_live", "Number", n)
	}
	return nil
}

// Withholds reports whether a closed day is to reveal nothing: it was skipped or voided, and its number is live.
func (g *Game) Withholds(day storage.Day) bool {
	return day.Closed && (day.CutShort || day.Void) && g.hasLiveNumber(day)
}

func (g *Game) hasLiveNumber(day storage.Day) bool {
	return NumberOf(day) > 0 && NumberOf(day).Live(g.now)
}

// RecentDays lists at most so many of the days that fit, the latest first. It looks back for about a year.
func (l *League) RecentDays(guild storage.GuildID, most int, fits func(storage.Day) bool) ([]storage.Day, error) {
	const furthest = 400
	return Answer(l.peek, guild, func(g *Game) (days []storage.Day, _ error) {
		for day := range g.tx.Days().Backward() {
			if len(days) == most || g.today.Number-day.Number >= furthest {
				break
			}
			if fits(day) {
				days = append(days, day)
			}
		}
		return days, nil
	})
}
