package league

import (
	"encoding/hex"
	"fmt"

	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// Deleting one's data must be no way to a second first try. So a deletion leaves a bar: a keyed hash that keeps
// a drive from scoring for that player. A server's bar is for its open day. That of a player's own record is for
// a number, and holds in every place.

// IsBarred reports whether a player has deleted their result of the open day's drive, which then scores no more for them.
func (g *Game) IsBarred(id storage.PlayerID) bool {
	return g.isBarredHere(id) || g.IsBarredEverywhere(id, NumberOf(g.today))
}

// isBarredHere skips the hash on the many days when nobody is barred.
func (g *Game) isBarredHere(id storage.PlayerID) bool {
	return !g.tx.Forgotten().Empty() && g.tx.Forgotten().Has(g.barHash(id))
}

func (g *Game) barHash(id storage.PlayerID) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(g.server, fmt.Sprint("day ", g.today.Number, " player ", id))))
}

// barFromToday bars a player from a second try at the open day. Their win still counts for the server.
func (g *Game) barFromToday(id storage.PlayerID) {
	if !g.hasStartOnToday(id) {
		return
	}
	g.tx.Forgotten().Put(g.barHash(id))
	g.Outdate(storage.EditID{Day: g.today.Number})
	if day := g.today; g.HasWon(day.Number, id) && !g.IsUnranked(id) {
		day.Departed++
		g.putDay(day)
	}
}

// hasStartOnToday reports whether a second try at the open day would be easier for a player than a first.
func (g *Game) hasStartOnToday(id storage.PlayerID) bool {
	r := g.ResultOn(g.today.Number, id)
	return g.IsOpen() && (r.Won() || r.Hints > 0 || g.insider(id))
}

// IsBarredEverywhere reports whether a player has deleted their own record of a number.
func (g *Game) IsBarredEverywhere(id storage.PlayerID, n daily.Number) bool {
	if n < 1 {
		return false
	}
	own, reached := g.tx.Other(storage.PersonalScope)
	return reached && !own.Bars().Empty() && own.Bars().Has(barOn(own.Server(), id, n))
}

// BarEverywhere keeps a number from scoring for a player. The game must be that of the [storage.PersonalScope].
func (g *Game) BarEverywhere(id storage.PlayerID, n daily.Number) {
	g.tx.Bars().Put(barOn(g.server, id, n))
}

func barOn(own storage.Server, id storage.PlayerID, n daily.Number) storage.Bar {
	return storage.Bar{Number: storage.DriveNumber(n), Hash: storage.Hash(hex.EncodeToString(keyed(own, fmt.Sprint("number ", n, " player ", id))))}
}

// barredNumbers lists the live numbers that score nowhere for a player.
func (g *Game) barredNumbers(id storage.PlayerID) (barred []daily.Number) {
	for _, n := range daily.LiveAt(g.now) {
		if g.IsBarredEverywhere(id, n) {
			barred = append(barred, n)
		}
	}
	return barred
}

func (g *Game) exportBars(id storage.PlayerID, d Dossier) {
	if g.isBarredHere(id) {
		d["hash_kept_until_the_close"] = true
	}
	if !g.Guild().IsServer() {
		AddSection(d, "hashes_of_live_numbers", g.barredNumbers(id))
	}
}
