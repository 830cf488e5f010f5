package league

import (
	"context"
	"encoding/hex"
	"fmt"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A deletion is all that stays of a player who has deleted their data, for as long as the server's data does.
// It keeps a backup from bringing them back, and keeps deleting from being a way back into the standings.
type deletion struct {
	Hash     storage.Hash `json:"hash"`
	Count    int          `json:"count"` // a backup with a lower one holds data that was deleted since
	Unranked bool         `json:"unranked,omitzero"`
}

func deletions(tx *storage.Tx) storage.Table[storage.Hash, deletion] {
	return storage.TableIn(tx, "deletions", textKey, func(d deletion) storage.Hash { return d.Hash })
}

func deletionHash(server storage.Server, id storage.PlayerID) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(server, fmt.Sprint("deleted player ", id))))
}

// deletionOf skips the hash in the many servers where nobody has deleted their data.
func deletionOf(tx *storage.Tx, id storage.PlayerID) (d deletion) {
	if _, some := deletions(tx).First(); some {
		d, _ = deletions(tx).Get(deletionHash(tx.Server(), id))
	}
	return d
}

// keepSecret gives a server that has records the key to its hashes, if it was never set up.
func (g *game) keepSecret(secret string) {
	if !g.Empty() && g.server.Secret == "" {
		g.server.Secret = secret
		g.PutServer(g.server)
	}
}

func (g *game) recordDeletion(id storage.PlayerID) {
	if !g.Empty() {
		deletions(g.Tx).Put(deletion{deletionHash(g.server, id), deletionOf(g.Tx, id).Count + 1, g.unranked(id)})
	}
}

// DeletionSection is the section of a [Dossier] that says that its player has deleted their data before.
const DeletionSection = "hash_of_a_deletion"

func (g *game) exportDeletion(id storage.PlayerID, d Dossier) {
	deleted := deletionOf(g.Tx, id)
	if deleted.Count > 0 {
		d[DeletionSection] = true
	}
	if deleted.Unranked {
		d["hash_of_a_ruling"] = true
	}
}

// putRuling stores a ruling under the player's id, unless it says nothing, or no more than the hash of a player who has not come back.
func (g *game) putRuling(ruling scoring.Ruling) {
	deleted := deletionOf(g.Tx, ruling.Player)
	if deleted.Unranked && !ruling.Unranked {
		deleted.Unranked = false
		deletions(g.Tx).Put(deleted)
	}
	hashed := deleted.Unranked && !g.Players().Has(ruling.Player)
	if len(ruling.Excused) == 0 && (!ruling.Unranked || hashed) {
		rulings(g.Tx).Delete(ruling.Player)
	} else {
		rulings(g.Tx).Put(ruling)
	}
}

// recallRuling stores the ruling on a player who is back after a deletion, so that [game.unrankedPlayers] finds them.
func (g *game) recallRuling(id storage.PlayerID) {
	if !rulings(g.Tx).Has(id) {
		rulings(g.Tx).Put(rulingOn(g.Tx, id))
	}
}

// erasures holds, under guild 0, a hash for the game of each server that was erased.
func erasures(tx *storage.Tx) storage.Table[storage.Hash, storage.Hash] {
	return storage.TableIn(tx, "erasures", textKey, itself[storage.Hash])
}

// erasureHash is keyed by the erased secret, so only a backup of that very game can match it.
func erasureHash(guild storage.GuildID, server storage.Server) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(server, fmt.Sprint("erased server ", guild))))
}

func recordErasures(db *storage.DB, hashes ...storage.Hash) error {
	return unlessDamaged(db.Update(host, func(tx *storage.Tx) error {
		for _, hash := range hashes {
			erasures(tx).Put(hash)
		}
		return nil
	}))
}

// AbsenceTables are all that [ForgetAbsent] reads of the later file.
func AbsenceTables() []string { return []string{"server", "counters", "players", "playerpad"} }

// ForgetAbsent finds the deletions that were made before there was a record of them. It forgets, and counts, the players
// of a restored server whom a file lacks that has gone on from the same backup: only a deletion removes a player.
func ForgetAbsent(ctx context.Context, db *storage.DB, guild storage.GuildID, later *storage.Salvage) (int, error) {
	l := Offline(db).Privacy
	var absent []storage.PlayerID
	err := later.View(guild, func(theirs *storage.Tx) error {
		return l.peek(guild, func(g *game) error {
			if later.Incomplete[guild] || theirs.Empty() || theirs.Server().Secret != g.server.Secret || theirs.LastOrder() < g.LastOrder() {
				return nil
			}
			for p := range g.Players().All() {
				if !theirs.Players().Has(p.ID) {
					absent = append(absent, p.ID)
				}
			}
			return nil
		})
	})
	for _, id := range absent {
		if err == nil {
			_, err = l.forget(ctx, guild, id, l.still, func(*game) error { return nil })
		}
	}
	return len(absent), unlessDamaged(err)
}
