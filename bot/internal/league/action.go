package league

import (
	"context"
	"errors"
	"fmt"
	"time"

	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Game is one server, as one action sees it.
type Game struct {
	tx     *storage.Tx
	league *League
	now    time.Time
	server storage.Server // The server is stored when the action ends.
	today  storage.Day    // today is the latest day, open or not, and zero before the first.

	clockInDoubt  bool             // While the clock is in doubt, the open day stays as it is.
	agendaChanged bool             // If the agenda has changed, the scheduler is woken after the commit.
	changes       []storage.Change // The changes are logged after the commit.
	repeated      bool             // repeated says that the action's request has made its change before.
	mayPutOff     bool             // mayPutOff says that a close with too much to count may fail with errUncounted.
	others        []*Game          // The action has opened these other servers too.
}

func (l *League) gameIn(tx *storage.Tx) *Game {
	g := &Game{tx: tx, league: l, now: l.opts.Now().UTC(), server: tx.Server(), today: tx.LatestDay()}
	g.clockInDoubt = g.IsOpen() && !l.opts.ClockSure()
	return g
}

// Now is the time of the action, on the game's clock.
func (g *Game) Now() time.Time { return g.now }

// Guild names the server, or is [storage.PersonalScope] for an action outside one, which has no settings and no days.
func (g *Game) Guild() storage.GuildID { return g.tx.Guild() }

// Other opens another server's game within the same action. It turns no day there, and reports false if that server is shut off.
func (g *Game) Other(guild storage.GuildID) (*Game, bool) {
	tx, ok := g.tx.Other(guild)
	if !ok {
		return nil, false
	}
	other := g.league.gameIn(tx)
	g.others = append(g.others, other)
	return other, true
}

// ClockIsSure reports whether the time of the action can be trusted to end something for good.
func (g *Game) ClockIsSure() bool { return g.league.opts.ClockSure() }

// Server returns the server's settings.
func (g *Game) Server() storage.Server { return g.server }

// Today returns the latest day, open or not, or the zero Day before the first.
func (g *Game) Today() storage.Day { return g.today }

// NextOrder returns an order later than every one before it in the server.
func (g *Game) NextOrder() storage.Order { return g.tx.NextOrder() }

// Wake has the scheduler look at the server's [Agenda] after the commit.
func (g *Game) Wake() { g.agendaChanged = true }

// maxDraws bounds the puzzles that one action generates in search of one that is new to its server.
const maxDraws = 100

// update runs action atomically, on the day that is open by now. It may run more than once.
func (l *League) update(guild storage.GuildID, action func(*Game) error) error {
	for range maxDraws {
		err := l.tryUpdate(guild, action)
		missing, lacksPuzzle := errors.AsType[unprepared](err)
		number, lacksNumber := errors.AsType[unfetched](err)
		switch {
		case lacksNumber:
			err = l.await(guild, func() error {
				_, err := l.Numbered(context.Background(), pool.Ticket{Guild: guild}, daily.Number(number))
				return err
			})
		case lacksPuzzle:
			err = l.await(guild, func() error {
				return l.prepare(context.Background(), pool.Ticket{Guild: guild}, storage.Recipe(missing))
			})
		case errors.Is(err, errUncounted):
			err = l.countUnsent(guild)
		default:
			return err
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("none of %d generated puzzles was new to the server", maxDraws)
}

// tryUpdate runs an action with the day turned before it, and after it, since it may have let one open.
func (l *League) tryUpdate(guild storage.GuildID, action func(*Game) error) error {
	return l.amend(guild, func(g *Game) error {
		g.mayPutOff = true
		if err := g.advance(); err != nil {
			return err
		}
		if err := action(g); err != nil {
			return err
		}
		if g.repeated {
			return Refuse("repeated")
		}
		return g.advance()
	})
}

// amend runs action atomically, and turns no day.
func (l *League) amend(guild storage.GuildID, action func(*Game) error) error {
	var g *Game
	err := l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		g = l.gameIn(tx)
		before := g.server
		if err := action(g); err != nil {
			return err
		}
		tx.Personal().StampWrites(storage.DateOf(g.now))
		if g.server != before {
			tx.PutServer(g.server)
			g.Wake()
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, change := range g.changes {
		tellHost(l.opts.Log, guild, change)
	}
	for _, game := range append(g.others, g) {
		if game.agendaChanged {
			l.opts.Changed(game.Guild())
		}
	}
	return nil
}

// view runs read on a snapshot, unless the day has to turn first.
func (l *League) view(guild storage.GuildID, read func(*Game) error) error {
	stale := false
	err := l.peek(guild, func(g *Game) error {
		stale = g.stale()
		if stale {
			return nil
		}
		return read(g)
	})
	if number, lacksNumber := errors.AsType[unfetched](err); lacksNumber {
		if _, err := l.Numbered(context.Background(), pool.Ticket{Guild: guild}, daily.Number(number)); err != nil {
			return err
		}
		return l.view(guild, read)
	}
	if !stale {
		return err
	}
	// Turning the day is an action of its own, which a refusal from read cannot undo.
	if err := l.update(guild, func(*Game) error { return nil }); err != nil {
		return err
	}
	return l.peek(guild, read)
}

// peek runs read on a snapshot as it is. It alone may be called from the pool,
// since turning a day may have to wait there for a puzzle.
func (l *League) peek(guild storage.GuildID, read func(*Game) error) error {
	return l.opts.DB.View(guild, func(tx *storage.Tx) error { return read(l.gameIn(tx)) })
}

// A runner is one of the four ways to run an action: update, amend, view or peek.
type runner = func(storage.GuildID, func(*Game) error) error

// Answer runs an action that has an answer. With an error it gives none, since what f saw may never have been committed.
func Answer[G, A any](run func(storage.GuildID, func(G) error) error, guild storage.GuildID, f func(G) (A, error)) (A, error) {
	var answer, none A
	err := run(guild, func(g G) (err error) {
		answer, err = f(g)
		return err
	})
	if err != nil {
		return none, err
	}
	return answer, nil
}
