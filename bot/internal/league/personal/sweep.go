package personal

import (
	"context"
	"iter"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

const (
	// IdleDays is for how long a record is kept without play. Discord tells no bot that someone has removed it.
	IdleDays = 400
	// SweepEvery is how often [Records.Sweep] should begin.
	SweepEvery = time.Hour
	// SweepLoginsEvery is how often [Records.SweepLogins] should run, for none to be kept a day past its end.
	SweepLoginsEvery = 12 * time.Hour
	// mostSwept bounds the records of each kind that one action removes.
	mostSwept = 250
)

// Leftovers are records whose time has come.
type leftovers struct {
	marks []storage.IdleMark
	bars  []storage.Bar
}

// Sweep removes some idle records, and bars of numbers that are over. It reports whether there may be more.
// It looks at a player once in [IdleDays].
func (rs *Records) Sweep() (more bool, err error) {
	due, err := league.Answer(rs.actions.Peek, storage.PersonalScope, func(g game) (leftovers, error) { return g.leftovers(), nil })
	most := max(len(due.marks), len(due.bars))
	if most > 0 {
		err = rs.actions.Amend(storage.PersonalScope, func(g game) error {
			g.sweep(due)
			return nil
		})
	}
	return most == mostSwept && err == nil, unlessDamaged(err)
}

func (g game) leftovers() (due leftovers) {
	if !g.ClockIsSure() {
		return due
	}
	due.marks = leading(g.IdleMarks().All(), func(m storage.IdleMark) bool { return g.isLongAgo(m.Since) })
	due.bars = leading(g.PersonalBars().All(), func(b storage.Bar) bool {
		n := daily.Number(b.Number)
		return n <= daily.Latest(g.Now()) && !n.Live(g.Now())
	})
	return due
}

// leading returns the first few records, as far as they are due.
func leading[V any](records iter.Seq[V], isDue func(V) bool) (due []V) {
	for record := range records {
		if !isDue(record) || len(due) == mostSwept {
			break
		}
		due = append(due, record)
	}
	return due
}

func (g game) isLongAgo(date storage.Date) bool { return storage.DateOf(g.Now())-date > IdleDays }

func (g game) sweep(due leftovers) {
	for _, mark := range due.marks {
		g.IdleMarks().Delete(mark)
		activity, known := g.Activities().Get(mark.Player)
		switch {
		case !known || activity.Mark() != mark: // The player has deleted their record meanwhile.
		case g.isLongAgo(activity.Last):
			g.Lapse(mark.Player)
		default:
			activity.Filed = activity.Last
			g.Activities().Put(activity)
			g.IdleMarks().Put(activity.Mark())
		}
	}
	for _, bar := range due.bars {
		g.PersonalBars().Delete(bar)
	}
}

// SweepLogins removes the chats' links and logins that have run out, as the turn of a day does in a server.
// It looks only at players who hold one, and at each a few times in its life.
func (rs *Records) SweepLogins(ctx context.Context) error {
	ended, err := league.Answer(rs.actions.Peek, storage.PersonalScope, func(g game) (ended []storage.LoginID, _ error) {
		for login := range g.Boards().Logins().All() {
			if !g.Now().Before(login.Due) {
				ended = append(ended, login.LoginID)
			}
		}
		return ended, nil
	})
	for some := range slices.Chunk(ended, mostSwept) {
		if err != nil || ctx.Err() != nil {
			break
		}
		err = rs.actions.Amend(storage.PersonalScope, func(g game) error {
			for _, id := range some {
				g.Boards().Logins().Delete(id)
			}
			return nil
		})
	}
	return unlessDamaged(err)
}
