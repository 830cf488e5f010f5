package league

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"clonedrive/bot/internal/pool"
	"clonedrive/engine/solver"
	"clonedrive/storage"
)

// The core runs the actions of every part of a league, each in one transaction.
type core struct {
	opts      Options
	tutorial  func() []storage.Puzzle
	searches  [pool.Spare + 1]*semaphore.Weighted
	preparing singleflight.Group
	waiting   waitingRoom
	uptime    Uptime
	shelves   shelves
	backlog   backlog
	crowds    pool.Shared[crowdKey, Crowd]
	slips     pool.Shared[RunKey, *solver.Slip]

	corrections sync.Map // a lock for each server that has had one
}

// A game is one server, as one action sees it.
type game struct {
	*storage.Tx
	now       time.Time
	server    storage.Server // stored when the action ends
	today     storage.Day    // the latest day, open or not; zero before the first
	changed   bool           // the agenda has
	scored    bool           // and so has left a player unfolded
	made      []Change       // logged after the commit
	repeated  bool           // the action's request has made its change before
	mayPutOff bool           // a close with too much to count may fail with errUncounted
	uptime    *Uptime
	held      bool // the clock is in doubt, so the open day stays as it is
}

func (l *core) game(tx *storage.Tx) *game {
	g := &game{Tx: tx, now: l.opts.Now().UTC(), server: tx.Server(), uptime: &l.uptime}
	g.today, _ = tx.Days().Last()
	g.held = g.isOpen() && !l.opts.ClockSure()
	return g
}

// maxDraws bounds the puzzles that one action generates in search of one that is new to its server.
const maxDraws = 100

// update runs action atomically. It may run more than once.
func (l *core) update(guild storage.GuildID, action func(*game) error) error {
	for range maxDraws {
		err := l.commit(guild, action)
		if errors.Is(err, errUncounted) {
			if err := l.countUnsent(guild); err != nil {
				return err
			}
			continue
		}
		o, missing := errors.AsType[unprepared](err)
		if !missing {
			return err
		}
		if err := l.await(guild, order(o)); err != nil {
			return err
		}
	}
	return fmt.Errorf("none of %d generated puzzles was new to the server", maxDraws)
}

// commit runs an action with the day turned before it, and after it, since it may have let one open.
func (l *core) commit(guild storage.GuildID, action func(*game) error) error {
	return l.still(guild, func(g *game) error {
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

// still runs action atomically, and turns no day.
func (l *core) still(guild storage.GuildID, action func(*game) error) error {
	var g *game
	err := l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		g = l.game(tx)
		before := g.server
		if err := action(g); err != nil {
			return err
		}
		if g.server != before {
			g.changed = true
			tx.PutServer(g.server)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, change := range g.made {
		change.log(l.opts.Log, guild)
	}
	if g.scored {
		l.backlog.add(guild, l.opts.Wall())
	}
	if g.changed {
		l.opts.Changed(guild)
	}
	return nil
}

// A runner is one of the core's ways to run an action.
type runner func(storage.GuildID, func(*game) error) error

// view runs read on a snapshot, unless the day has to turn first.
func (l *core) view(guild storage.GuildID, read func(*game) error) error {
	stale := false
	err := l.peek(guild, func(g *game) error {
		if stale = g.stale(); stale {
			return nil
		}
		return read(g)
	})
	if !stale {
		return err
	}
	// Turning the day is an action of its own, which a refusal from read cannot undo.
	if err := l.update(guild, func(*game) error { return nil }); err != nil {
		return err
	}
	return l.peek(guild, read)
}

// peek runs read on a snapshot as it is. It alone may be called from the pool,
// since turning a day may have to wait there for a puzzle.
func (l *core) peek(guild storage.GuildID, read func(*game) error) error {
	return l.opts.DB.View(guild, func(tx *storage.Tx) error { return read(l.game(tx)) })
}

// ask is view for a read that has an answer.
func ask[T any](l *core, guild storage.GuildID, read func(*game) (T, error)) (T, error) {
	return answerOf(l.view, guild, read)
}

// act is update for an action that has an answer.
func act[T any](l *core, guild storage.GuildID, action func(*game) (T, error)) (T, error) {
	return answerOf(l.update, guild, action)
}

// answerOf gives no answer with an error: what f saw may never have been committed.
func answerOf[T any](run runner, guild storage.GuildID, f func(*game) (T, error)) (T, error) {
	var answer, none T
	err := run(guild, func(g *game) (err error) {
		answer, err = f(g)
		return err
	})
	if err != nil {
		return none, err
	}
	return answer, nil
}
