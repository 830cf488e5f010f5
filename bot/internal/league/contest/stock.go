package contest

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// All servers deal from one stock, with some drives of each level and style. Each drive is dealt once.
const (
	// The stock has few drives of each kind until somebody wants one, so that a bot whose players don't is soon idle.
	quietStock, busyStock = 2, 10
	restockRetry          = 30 * time.Second
)

// freeSlot returns the place after the last stocked drive of a recipe.
func freeSlot(t storage.ContestTables, recipe storage.Recipe) storage.StockSlot {
	slot := storage.StockSlot{Recipe: recipe}
	for t.Stock().Has(slot) {
		slot.Index++
	}
	return slot
}

// demand is what players have asked of the stock since the bot started.
type demand struct {
	low           chan struct{}
	busy, classic atomic.Bool
}

// want has the stock of a style filled.
func (d *demand) want(style storage.Style) {
	if style == storage.Classic {
		d.classic.Store(true)
	}
	select {
	case d.low <- struct{}{}:
	default:
	}
}

// OnSetup has drives made in the style that the server has chosen.
func (g game) OnSetup(storage.Server) { g.demand.want(g.Server().DriveStyle()) }

// Restock keeps the stock full, whenever the pool has nothing else to do, until ctx ends.
func (cs *Contests) Restock(ctx context.Context) {
	for ctx.Err() == nil {
		more, err := cs.RestockOne(ctx)
		if more && err == nil {
			continue
		}
		var retry <-chan time.Time
		if err != nil && !errors.Is(err, storage.ErrDamaged) && ctx.Err() == nil {
			cs.league.Logger().Warn("cannot prepare a drive for the ladder", "error", err)
			retry = time.After(restockRetry)
		}
		select {
		case <-cs.demand.low:
		case <-retry:
		case <-ctx.Done():
		}
	}
}

// RestockOne adds a drive of the kind that the stock has fewest of, and reports whether it had room for one.
func (cs *Contests) RestockOne(ctx context.Context) (bool, error) {
	styles, fewest := []storage.Style{storage.Varied}, quietStock
	if cs.demand.classic.Load() {
		styles = append(styles, storage.Classic)
	}
	if cs.demand.busy.Load() {
		fewest = busyStock
	}
	var wanted storage.Recipe
	err := cs.tables.View(storage.BotScope, func(t storage.ContestTables) error {
		for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
			for _, style := range styles {
				if slot := freeSlot(t, storage.Recipe{Level: level, Style: style}); slot.Index < fewest {
					wanted, fewest = slot.Recipe, slot.Index
				}
			}
		}
		return nil
	})
	if wanted.Level == 0 || err != nil {
		return false, err
	}
	fresh, err := cs.makeFresh(ctx, pool.Ticket{Guild: storage.BotScope, Urgency: pool.Spare}, wanted)
	if err != nil {
		return true, err
	}
	return true, cs.tables.Update(storage.BotScope, func(t storage.ContestTables) error {
		t.Stock().Put(storage.StockedFresh{StockSlot: freeSlot(t, wanted), Fresh: fresh})
		return nil
	})
}

// makeFresh generates a drive with the pieces of any weekday, and below level 5 with one kind or two.
func (cs *Contests) makeFresh(ctx context.Context, ticket pool.Ticket, recipe storage.Recipe) (fresh storage.Fresh, err error) {
	weekdays := uint64(5)
	if recipe.Level >= 5 {
		weekdays++
	}
	err = cs.league.Pool().Do(ctx, ticket, func(turn *pool.Turn) (err error) {
		fresh.Puzzle, err = cs.league.Improvise(turn, recipe, weekdays)
		if err == nil {
			fresh.Ideas = ideas.Of(fresh.Puzzle.Drive)
		}
		return err
	})
	return fresh, err
}

// takeFresh deals a drive of the first of some levels that is in stock. Only with none, or with a damaged stock, is one made on the spot.
func (cs *Contests) takeFresh(ctx context.Context, c league.Caller, style storage.Style, levels ...puzzles.Level) (storage.Fresh, error) {
	fresh, err := league.Answer(cs.tables.Update, storage.BotScope, func(t storage.ContestTables) (storage.Fresh, error) {
		for _, level := range levels {
			last := freeSlot(t, storage.Recipe{Level: level, Style: style})
			last.Index--
			if stocked, ok := t.Stock().Get(last); ok {
				t.Stock().Delete(last)
				return stocked.Fresh, nil
			}
		}
		return storage.Fresh{}, nil
	})
	cs.demand.busy.Store(true)
	cs.demand.want(style)
	if fresh.Puzzle.Level != 0 || err != nil && !errors.Is(err, storage.ErrDamaged) {
		return fresh, err
	}
	return cs.makeFresh(ctx, c.Ticket(), storage.Recipe{Level: levels[0], Style: style})
}
