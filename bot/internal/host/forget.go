package host

import (
	"context"
	"errors"
	"os"

	"clonedrive/storage"
)

// An Erasure asks for a player's data to be deleted: in one server or, with a Guild of 0, in all.
type Erasure struct {
	Guild  storage.GuildID  `json:"guild,omitzero"`
	Player storage.PlayerID `json:"player,omitzero"`
}

// An Eraser carries an erasure out, and returns the servers that held any data.
type Eraser func(context.Context, Erasure) ([]storage.GuildID, error)

// Forget has the running bot erase a player or, if none is running, does so itself.
func Forget(ctx context.Context, database string, e Erasure, own func(*storage.DB) Eraser) ([]storage.GuildID, error) {
	if _, err := os.Stat(database); err != nil { // Opening a missing database would make one.
		return nil, err
	}
	db, conn, err := reach(ctx, database, storage.Open)
	if err != nil {
		return nil, err
	}
	if conn == nil {
		held, err := own(db)(ctx, e)
		return held, errors.Join(err, db.Scrub(), db.Close())
	}
	defer conn.Close() //nolint:errcheck // nothing is owed on it
	answer, err := exchange(ctx, conn, message{Want: wantErasure, Erasure: e})
	return answer.Held, err
}
