package league

import (
	"context"
	"slices"
	"sync"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A correction may change every player's figures, which is too much for one action. So it
// stores its fact with a recount, which then goes through the players a batch at a time,
// and goes on after a restart.

const (
	// recountBatch is about how many results one action recounts.
	recountBatch = 1000
	// editedDays is how far back a day's post is edited when its crown passes on.
	editedDays = 31
)

// staleAfter returns the last player whose stored figures are sure to be right, and whether a recount is under way.
func staleAfter(tx *storage.Tx) (storage.PlayerID, bool) {
	if r, ok := tx.Recount().Get(); ok {
		return r.Done, true
	}
	return ^storage.PlayerID(0), false
}

// StartRecount has every player's figures worked out again, by [League.FinishRecount].
func (g *Game) StartRecount() {
	g.tx.Recount().Put(storage.Recount{})
	g.Wake()
}

// Effects are what a correction changed.
type Effects struct {
	Points           int // Points is the change in all players' points together.
	Streaks, Freezes int // These count the players whose running streak changed, and the others whose freezes did.
	Crowned, Deposed []Row
	Titles           []TitleChange
	// Before and After are the record of the player who was ruled on.
	Before, After storage.Player
}

// A TitleChange is a finished period whose champions changed.
type TitleChange struct{ Before, After Champions }

func (e *Effects) add(more Effects) {
	e.Points, e.Streaks, e.Freezes = e.Points+more.Points, e.Streaks+more.Streaks, e.Freezes+more.Freezes
	e.Crowned, e.Deposed = append(e.Crowned, more.Crowned...), append(e.Deposed, more.Deposed...)
}

// A counter works out players' figures from the facts, within one transaction.
type counter struct {
	*Game
	days    scoring.Days
	tops    map[storage.DayNumber]int
	effects Effects
}

func (g *Game) counter() *counter {
	return &counter{Game: g, days: daysOf(g.tx), tops: map[storage.DayNumber]int{}}
}

func (c *counter) top(day storage.DayNumber) int {
	if _, known := c.tops[day]; !known {
		c.tops[day] = 0
		for row := range c.leaders(day) {
			c.tops[day] = row.Score
			break
		}
	}
	return c.tops[day]
}

// career works out a player's figures, and returns the results that hold their wins. It changes nothing.
func (c *counter) career(id storage.PlayerID) (scoring.Career, []storage.Result) {
	record, won := c.recordOf(id)
	career := record.Career(c.days)
	career.Crown(record, c.days, c.top)
	return career, won
}

// Careers returns a function that works out any player's figures from the facts, with the results that hold their wins.
func (g *Game) Careers() func(storage.PlayerID) (scoring.Career, []storage.Result) {
	return g.counter().career
}

// figures returns a player's record and wins as they should be, and changes nothing.
func (c *counter) figures(p storage.Player) (storage.Player, []storage.Result) {
	career, won := c.career(p.ID)
	for i, worth := range career.Wins {
		won[i] = withWorth(won[i], worth)
	}
	career.Player.Name = p.Name
	return career.Player, won
}

func withWorth(r storage.Result, w scoring.Worth) storage.Result {
	r.Points, r.Streak, r.Crown = w.Points, w.Streak, w.Crown
	return r
}

// recount stores a player's figures as they should be, and counts their wins.
func (c *counter) recount(id storage.PlayerID) (wins int) {
	before, ok := c.tx.Players().Get(id)
	if !ok {
		return 0
	}
	record, won := c.recordOf(id)
	career := record.Career(c.days)
	for period, total := range career.Totals {
		c.tx.Standings(period).Set(id, total.Score, total.Order, total.Parts...)
	}
	career.Crown(record, c.days, c.top)
	for i, r := range won {
		if now := withWorth(r, career.Wins[i]); now != r {
			c.tx.Results().Put(now)
			if now.Crown != r.Crown {
				c.outdateDay(r.Day)
			}
		}
	}
	after := career.Player
	after.Name = before.Name
	if after != before {
		c.tx.Players().Put(after)
	}
	c.effects.note(before, after)
	return len(won)
}

func (e *Effects) note(before, after storage.Player) {
	e.Before, e.After = before, after
	e.Points += after.Points - before.Points
	if after.Streak != before.Streak {
		e.Streaks++
	} else if after.Freezes != before.Freezes {
		e.Freezes++
	}
	row := Row{Standing: storage.Standing{Player: after.ID, Score: after.Crowns - before.Crowns}, Name: after.Name}
	if row.Score > 0 {
		e.Crowned = append(e.Crowned, row)
	} else if row.Score < 0 {
		e.Deposed = append(e.Deposed, row)
	}
}

// outdateDay has a day's post edited, unless it is long past.
func (g *Game) outdateDay(number storage.DayNumber) {
	id := storage.EditID{Day: number}
	if edit, due := g.tx.Edits().Get(id); g.today.Number-number >= editedDays || due && !edit.Sending {
		return
	}
	if day, _ := g.tx.Days().Get(number); day.Message != 0 {
		g.Outdate(id)
	}
}

// correcting lets one correction or recount go on in a server at a time.
func (l *League) correcting(guild storage.GuildID) (done func()) {
	lock, _ := l.corrections.LoadOrStore(guild, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	return lock.(*sync.Mutex).Unlock
}

// correct runs an action that changes facts, and then the recount that it may have started.
// If ctx ends first, the correction stands, and the recount is left to [League.FinishRecount].
func (l *League) correct(ctx context.Context, guild storage.GuildID, run runner, action func(*Game) (Effects, error)) (Effects, error) {
	defer l.correcting(guild)()
	if _, err := l.finishRecount(ctx, guild); err != nil {
		return Effects{}, err
	}
	before, err := Answer(l.peek, guild, (*Game).titles)
	if err != nil {
		return Effects{}, err
	}
	effects, err := Answer(run, guild, func(g *Game) (Effects, error) {
		effects, err := action(g)
		g.planChampions()
		return effects, err
	})
	if err != nil {
		return Effects{}, err
	}
	more, err := l.finishRecount(ctx, guild)
	if err != nil {
		l.opts.Log.Warn("a recount is cut short, and goes on later", "guild", guild, "error", err)
		return Effects{}, Refuse("recount_later")
	}
	effects.add(more)
	after, err := Answer(l.peek, guild, (*Game).titles)
	for i, was := range before[:min(len(before), len(after))] {
		if !slices.EqualFunc(was.Rows, after[i].Rows, func(a, b Row) bool { return a.Player == b.Player }) {
			effects.Titles = append(effects.Titles, TitleChange{was, after[i]})
		}
	}
	return effects, err
}

// titles lists the champions of every finished period, oldest first.
func (g *Game) titles() (all []Champions, _ error) {
	for _, day := range daysOf(g.tx) {
		for _, period := range day.Finished {
			all = append(all, g.champions(period))
		}
	}
	return all, nil
}

// FinishRecount completes the recount that is under way, if any.
func (l *League) FinishRecount(ctx context.Context, guild storage.GuildID) error {
	defer l.correcting(guild)()
	_, err := l.finishRecount(ctx, guild)
	return err
}

func (l *League) finishRecount(ctx context.Context, guild storage.GuildID) (effects Effects, err error) {
	pending, err := Answer(l.peek, guild, func(g *Game) (bool, error) {
		_, pending := staleAfter(g.tx)
		return pending, nil
	})
	for pending && err == nil {
		var batch Effects
		err = l.amend(guild, func(g *Game) error {
			batch, pending = g.recountSome()
			return ctx.Err()
		})
		effects.add(batch)
	}
	return effects, err
}

// recountSome recounts the next few players, and after the last ends the recount.
func (g *Game) recountSome() (_ Effects, more bool) {
	const perPlayer = 4 // A player's standings cost about as much as so many results.
	c, work := g.counter(), 0
	done, _ := staleAfter(g.tx)
	for p := range g.tx.Players().After(done) {
		work += perPlayer + c.recount(p.ID)
		if work >= recountBatch {
			g.tx.Recount().Put(storage.Recount{Done: p.ID})
			return c.effects, true
		}
	}
	g.tx.Recount().Delete()
	g.planChampions()
	g.Wake()
	return c.effects, false
}
