package league

import (
	"context"
	"encoding/binary"
	"sync/atomic"
	"time"

	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// Contests are the ladder and duels: timed or rated play on drives that nobody has seen.
type Contests struct{ *core }

// All servers deal from one stock, with a shelf for each level and style. Each drive is dealt once.
const (
	// A shelf holds few drives until somebody wants one, so that a bot whose players don't is soon idle.
	quietShelf, busyShelf = 2, 10
	restockRetry          = 30 * time.Second
)

// A Fresh drive is one for a contest.
type Fresh struct {
	Puzzle storage.Puzzle `json:"puzzle"`
	Ideas  []ideas.Idea   `json:"ideas,omitzero"`
}

// A slot is one of the places on a shelf.
type slot struct {
	order
	Index int `json:"index"`
}

type shelved struct {
	slot
	Fresh
}

func shelvedDrives(tx *storage.Tx) storage.Table[slot, shelved] {
	return storage.TableIn(tx, "shelves", func(s slot) []byte { return append(orderKey(s.order), byte(s.Index)) }, func(s shelved) slot { return s.slot })
}

// freeSlot returns the place after a shelf's last drive.
func freeSlot(tx *storage.Tx, o order) slot {
	s := slot{order: o}
	for shelvedDrives(tx).Has(s) {
		s.Index++
	}
	return s
}

type shelves struct {
	low           chan struct{}
	busy, classic atomic.Bool
}

// want has a style's shelves filled.
func (s *shelves) want(style Style) {
	if style == Classic {
		s.classic.Store(true)
	}
	select {
	case s.low <- struct{}{}:
	default:
	}
}

// Restock keeps the shelves full, whenever the pool has nothing else to do, until ctx ends.
func (l Contests) Restock(ctx context.Context) {
	for ctx.Err() == nil {
		var retry <-chan time.Time
		if more, err := l.restockOne(ctx); more && err == nil {
			continue
		} else if unlessDamaged(err) != nil && ctx.Err() == nil {
			l.opts.Log.Warn("cannot prepare a drive for the ladder", "error", err)
			retry = time.After(restockRetry)
		}
		select {
		case <-l.shelves.low:
		case <-retry:
		case <-ctx.Done():
		}
	}
}

// restockOne adds a drive to the emptiest shelf, and reports whether one had room.
func (l *core) restockOne(ctx context.Context) (bool, error) {
	styles, fewest := []Style{Varied}, quietShelf
	if l.shelves.classic.Load() {
		styles = append(styles, Classic)
	}
	if l.shelves.busy.Load() {
		fewest = busyShelf
	}
	var o order
	err := l.opts.DB.View(host, func(tx *storage.Tx) error {
		for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
			for _, style := range styles {
				if n := freeSlot(tx, order{level, style}).Index; n < fewest {
					o, fewest = order{level, style}, n
				}
			}
		}
		return nil
	})
	if o.Level == 0 || err != nil {
		return false, err
	}
	fresh, err := l.makeFresh(ctx, pool.Ticket{Guild: host, Urgency: pool.Spare}, o)
	if err != nil {
		return true, err
	}
	return true, l.opts.DB.Update(host, func(tx *storage.Tx) error {
		shelvedDrives(tx).Put(shelved{freeSlot(tx, o), fresh})
		return nil
	})
}

// makeFresh generates a drive with the pieces of any weekday, and below level 5 with one kind or two.
func (l *core) makeFresh(ctx context.Context, ticket pool.Ticket, o order) (fresh Fresh, err error) {
	random, err := l.random(8)
	if err != nil {
		return fresh, err
	}
	seed, weekdays := binary.BigEndian.Uint64(random), uint64(5)
	if o.Level >= 5 {
		weekdays++
	}
	err = l.opts.Pool.Do(ctx, ticket, func(turn *pool.Turn) (err error) {
		if fresh.Puzzle, err = l.generate(turn, o, piecesOn(puzzles.Level(2+seed%weekdays), seed), seed); err == nil {
			fresh.Ideas = ideas.Of(fresh.Puzzle.Drive)
		}
		return err
	})
	return fresh, err
}

// takeFresh deals a drive of the first of some levels that is in stock. Only with none is one made on the spot.
func (l *core) takeFresh(ctx context.Context, c Caller, style Style, levels ...puzzles.Level) (fresh Fresh, err error) {
	err = l.opts.DB.Update(host, func(tx *storage.Tx) error {
		fresh = Fresh{}
		for _, level := range levels {
			last := freeSlot(tx, order{level, style})
			last.Index--
			if s, ok := shelvedDrives(tx).Get(last); ok {
				shelvedDrives(tx).Delete(last)
				fresh = s.Fresh
				break
			}
		}
		return nil
	})
	l.shelves.busy.Store(true)
	if l.shelves.want(style); unlessDamaged(err) != nil || err == nil && fresh.Puzzle.Level != 0 {
		return fresh, err
	}
	return l.makeFresh(ctx, c.Ticket(), order{levels[0], style})
}
