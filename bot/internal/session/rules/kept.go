package rules

import (
	"context"

	"clonedrive/bot/internal/league"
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
func (l *Play) Deal(ctx context.Context, c league.Caller, level puzzles.Level) (Source, error) {
	level = min(max(level, puzzles.MinLevel), puzzles.MaxLevel)
	o, err := league.Answer(l.actions.View, c.Guild, func(g game) (storage.Recipe, error) { return league.RecipeAt(g.Server().DriveStyle(), level), nil })
	if err != nil {
		return Source{}, err
	}
	var p storage.Puzzle
	err = l.league.Pool().Do(ctx, c.Ticket(), func(turn *pool.Turn) (err error) {
		p, err = l.league.Improvise(turn, o, 6)
		return err
	})
	if err != nil {
		return Source{}, err
	}
	return league.Answer(l.actions.Update, c.Guild, func(g game) (Source, error) {
		return Source{Origin: FromDeal, Number: uint64(keep(g, g.Deals(), c.Player, p, keptDeals))}, nil
	})
}

// KeepBoard stores actions that are too many for a button, and returns their name.
func (l *Play) KeepBoard(c league.Caller, actions string) (storage.Order, error) {
	return league.Answer(l.actions.Update, c.Guild, func(g game) (storage.Order, error) {
		return keep(g, g.LongBoards(), c.Player, actions, keptBoards), nil
	})
}

// KeptBoard returns what [Play.KeepBoard] stored.
func (l *Play) KeptBoard(c league.Caller, name storage.Order) (string, error) {
	return league.Answer(l.actions.View, c.Guild, func(g game) (string, error) {
		board, ok := g.LongBoards().Get(storage.EntryID{Player: c.Player, Order: name})
		if !ok {
			return "", league.Refuse("board_gone")
		}
		return board.Value, nil
	})
}

func keep[V any](g game, table storage.PlayerTable[storage.EntryID, storage.Saved[V]], player storage.PlayerID, value V, most int) storage.Order {
	id := storage.EntryID{Player: player, Order: g.NextOrder()}
	table.Put(storage.Saved[V]{EntryID: id, Value: value})
	table.Of(player).Trim(most)
	return id.Order
}
