package bot

import (
	"context"
	"errors"
	"fmt"

	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/storage"
)

// Forget deletes a player's data in one server or, with a guild of 0, in all. It returns the servers that held any.
// A bot may be running on the database, if with [Options.Socket].
func Forget(ctx context.Context, database string, guild storage.GuildID, player storage.PlayerID) ([]storage.GuildID, error) {
	return host.Forget(ctx, database, host.Erasure{Guild: guild, Player: player}, func(db *storage.DB) host.Eraser {
		return eraser(assembly.Offline(db).League)
	})
}

func eraser(l *league.League) host.Eraser {
	return func(ctx context.Context, e host.Erasure) (held []storage.GuildID, err error) {
		guilds, err := l.Guilds()
		for _, guild := range guilds {
			if e.Guild != 0 && guild != e.Guild {
				continue
			}
			if failure := l.ForgetForHost(ctx, guild, e.Player); failure == nil {
				held = append(held, guild)
			} else if !errors.Is(failure, league.ErrNobody) {
				err = errors.Join(err, fmt.Errorf("server %v: %w", guild, failure))
			}
		}
		return held, err
	}
}
