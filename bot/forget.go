package bot

import (
	"context"
	"errors"

	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/storage"
)

// Forget deletes a player's data in one server or, with a guild of 0, in all and their own record too.
// It returns the servers that held any, and [storage.PersonalScope] for that record.
// A bot may be running on the database, if with [Options.Socket].
func Forget(ctx context.Context, database string, guild storage.GuildID, player storage.PlayerID) ([]storage.GuildID, error) {
	return host.Forget(ctx, database, host.Erasure{Guild: guild, Player: player}, func(db *storage.DB) host.Eraser {
		return eraser(assembly.Offline(db).League)
	})
}

func eraser(l *league.League) host.Eraser {
	return func(ctx context.Context, e host.Erasure) ([]storage.GuildID, error) {
		f, err := l.ForgetForHost(ctx, e.Guild, e.Player)
		if errors.Is(err, league.ErrNobody) {
			return nil, nil
		}
		return f.Held, errors.Join(err, f.Damage)
	}
}
