package league

import (
	"context"
	"encoding/binary"

	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// How many of a player's practice drives and long boards keep working.
const (
	keptDeals  = 10
	keptBoards = 50
)

// Deal generates a practice drive for the caller, with the pieces of any weekday but Monday
// from level 2 up. Its seed owes nothing to the server's.
func (l Play) Deal(ctx context.Context, c Caller, level puzzles.Level) (Source, error) {
	random, err := l.random(8)
	if err != nil {
		return Source{}, err
	}
	level = min(max(level, puzzles.MinLevel), puzzles.MaxLevel)
	o, err := ask(l.core, c.Guild, func(g *game) (order, error) { return g.options().style().orderAt(level), nil })
	if err != nil {
		return Source{}, err
	}
	var p storage.Puzzle
	err = l.opts.Pool.Do(ctx, c.Ticket(), func(turn *pool.Turn) (err error) {
		seed := binary.BigEndian.Uint64(random)
		p, err = l.generate(turn, o, piecesOn(puzzles.Level(2+seed%6), seed), seed)
		return err
	})
	if err != nil {
		return Source{}, err
	}
	return act(l.core, c.Guild, func(g *game) (Source, error) {
		return Source{Origin: FromDeal, Number: uint64(keep(g, g.Deals(), c.Player, p, keptDeals))}, nil
	})
}

// KeepBoard stores actions that are too many for a button, and returns their name.
func (l Play) KeepBoard(c Caller, actions string) (storage.Order, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Order, error) {
		return keep(g, g.Boards(), c.Player, actions, keptBoards), nil
	})
}

// KeptBoard returns what [Play.KeepBoard] stored.
func (l Play) KeptBoard(c Caller, name storage.Order) (string, error) {
	return ask(l.core, c.Guild, func(g *game) (string, error) {
		board, ok := g.Boards().Get(storage.KeptID{Player: c.Player, Order: name})
		if !ok {
			return "", Refuse("board_gone")
		}
		return board.Value, nil
	})
}

func keep[V any](g *game, table storage.PlayerTable[storage.KeptID, storage.Kept[V]], player storage.PlayerID, value V, most int) storage.Order {
	id := storage.KeptID{Player: player, Order: g.NextOrder()}
	table.Put(storage.Kept[V]{KeptID: id, Value: value})
	table.Of(player).Trim(most)
	return id.Order
}
