package session

import (
	"context"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// How many of a player's practice drives and long states keep working.
const (
	savedDeals  = 10
	savedStates = 50
)

// Deal generates a practice drive for the caller, with the pieces of any weekday but Monday
// from level 2 up. Its seed owes nothing to the server's.
func (sv *Service) Deal(ctx context.Context, c league.Caller, level puzzles.Level) (Source, error) {
	level = min(max(level, puzzles.MinLevel), puzzles.MaxLevel)
	recipe, err := league.Answer(sv.actions.View, c.Guild, func(g game) (storage.Recipe, error) { return league.RecipeAt(g.Server().DriveStyle(), level), nil })
	if err != nil {
		return Source{}, err
	}
	const weekdays = 6 // Tuesday to Sunday
	var p storage.Puzzle
	err = sv.league.Pool().Do(ctx, c.Ticket(), func(turn *pool.Turn) (err error) {
		p, err = sv.league.Improvise(turn, recipe, weekdays)
		return err
	})
	if err != nil {
		return Source{}, err
	}
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (Source, error) {
		return Source{Origin: FromDeal, Number: uint64(save(g, g.Deals(), c.Player, p, savedDeals))}, nil
	})
}

func (g game) dealtDrive(player storage.PlayerID, order storage.Order) (storage.Puzzle, error) {
	deal, ok := g.Deals().Get(storage.EntryID{Player: player, Order: order})
	if !ok {
		return storage.Puzzle{}, league.Refuse("deal_gone")
	}
	return deal.Value, nil
}

// SaveState stores a board's state that is too long for its face to carry, and returns its name.
func (sv *Service) SaveState(c league.Caller, state string) (storage.Order, error) {
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (storage.Order, error) {
		return save(g, g.LongBoards(), c.Player, state, savedStates), nil
	})
}

// SavedState returns what [Service.SaveState] stored.
func (sv *Service) SavedState(c league.Caller, name storage.Order) (string, error) {
	return league.Answer(sv.actions.View, c.Guild, func(g game) (string, error) {
		board, ok := g.LongBoards().Get(storage.EntryID{Player: c.Player, Order: name})
		if !ok {
			return "", league.Refuse("board_gone")
		}
		return board.Value, nil
	})
}

// save adds a value to a player's entries in a table, and drops the oldest beyond most.
func save[V any](g game, table storage.PlayerTable[storage.EntryID, storage.Saved[V]], player storage.PlayerID, value V, most int) storage.Order {
	id := storage.EntryID{Player: player, Order: g.NextOrder()}
	table.Put(storage.Saved[V]{EntryID: id, Value: value})
	table.Of(player).Trim(most)
	return id.Order
}
