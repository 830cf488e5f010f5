package league

import (
	"context"
	"encoding/hex"
	"fmt"

	"clonedrive/storage"
)

func deletionHash(server storage.Server, id storage.PlayerID) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(server, fmt.Sprint("deleted player ", id))))
}

// deletionOf skips the hash in the many servers where nobody has deleted their data.
func deletionOf(tx *storage.Tx, id storage.PlayerID) (d storage.Deletion) {
	if !tx.Deletions().Empty() {
		d, _ = tx.Deletions().Get(deletionHash(tx.Server(), id))
	}
	return d
}

// keepSecret gives a server that has records the key to its hashes, if it was never set up.
func (g *Game) keepSecret(secret string) {
	if !g.tx.Empty() {
		g.makeSecret(secret)
	}
}

func (g *Game) makeSecret(secret string) {
	if g.server.Secret == "" {
		g.server.Secret = secret
		g.tx.PutServer(g.server)
	}
}

func (g *Game) recordDeletion(id storage.PlayerID) {
	if !g.tx.Empty() {
		g.tx.Deletions().Put(storage.Deletion{Hash: deletionHash(g.server, id), Count: deletionOf(g.tx, id).Count + 1, Unranked: g.IsUnranked(id)})
	}
}

// DeletionSection is the section of a [Dossier] that says that its player has deleted their data before.
const DeletionSection = "hash_of_a_deletion"

func (g *Game) exportDeletion(id storage.PlayerID, d Dossier) {
	deleted := deletionOf(g.tx, id)
	if deleted.Count > 0 {
		d[DeletionSection] = true
	}
	if deleted.Unranked {
		d["hash_of_a_ruling"] = true
	}
}

// putRuling stores a ruling under the player's id, unless it says nothing, or no more than the hash of a player who has not come back.
func (g *Game) putRuling(ruling storage.Ruling) {
	deleted := deletionOf(g.tx, ruling.Player)
	if deleted.Unranked && !ruling.Unranked {
		deleted.Unranked = false
		g.tx.Deletions().Put(deleted)
	}
	hashed := deleted.Unranked && !g.tx.Players().Has(ruling.Player)
	if len(ruling.Excused) == 0 && (!ruling.Unranked || hashed) {
		g.tx.Rulings().Delete(ruling.Player)
	} else {
		g.tx.Rulings().Put(ruling)
	}
}

// recallRuling stores the ruling on a player who is back after a deletion, so that [Game.unrankedPlayers] finds them.
func (g *Game) recallRuling(id storage.PlayerID) {
	if !g.tx.Rulings().Has(id) {
		g.tx.Rulings().Put(rulingOn(g.tx, id))
	}
}

// erasureHash is keyed by the erased secret, so only a backup of that very game can match it.
func erasureHash(guild storage.GuildID, server storage.Server) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(server, fmt.Sprint("erased server ", guild))))
}

func recordErasures(db *storage.DB, hashes ...storage.Hash) error {
	return unlessDamaged(db.Update(storage.BotScope, func(tx *storage.Tx) error {
		for _, hash := range hashes {
			tx.Erasures().Put(hash)
		}
		return nil
	}))
}

// ForgetAbsent finds the deletions that were made before there was a record of them. It forgets, and counts, the players
// of a restored server whom the [storage.Roster] of a file lacks that has gone on from the same backup: only a deletion removes a player.
func (l *League) ForgetAbsent(ctx context.Context, guild storage.GuildID, later *storage.Salvage) (int, error) {
	var absent []storage.PlayerID
	err := later.View(guild, func(theirs *storage.Tx) error {
		return l.peek(guild, func(g *Game) error {
			if later.Incomplete[guild] || theirs.Empty() || theirs.Server().Secret != g.server.Secret || theirs.LastOrder() < g.tx.LastOrder() {
				return nil
			}
			for p := range g.tx.Players().All() {
				if !theirs.Players().Has(p.ID) {
					absent = append(absent, p.ID)
				}
			}
			return nil
		})
	})
	for _, id := range absent {
		if err == nil {
			_, err = l.forget(ctx, guild, id, l.amend)
		}
	}
	return len(absent), unlessDamaged(err)
}
