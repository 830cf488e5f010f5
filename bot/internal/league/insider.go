package league

import (
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"clonedrive/storage"
)

// An insider is a player who saw a puzzle, or a near copy of it, before its day.
// They play it as usual, but take no crown.

const (
	// keptSighting is how long a drive is remembered that does not wait in the queue.
	keptSighting = 90 * 24 * time.Hour
	// These bound the search for near copies, which every opening day makes.
	mostShown, mostShownMarks = 100, 200
)

// See records that a player has seen a puzzle before its day.
func (g *Game) See(player storage.PlayerID, p storage.Puzzle) {
	g.tx.Sightings().Put(storage.Sighting{Player: player, Fingerprint: p.Fingerprint})
}

// Show is See for a drive whose near copies count too.
func (g *Game) Show(player storage.PlayerID, p storage.Puzzle) {
	g.See(player, p)
	table := g.tx.ShownDrives()
	if len(p.Drive.Elevators)+len(p.Drive.Pieces) <= mostShownMarks {
		table.Put(storage.ShownDrive{Fingerprint: p.Fingerprint, Drive: p.Drive, Since: g.now})
	}
	if table.Len() > mostShown {
		table.Delete(slices.MinFunc(slices.Collect(table.All()), func(a, b storage.ShownDrive) int { return a.Since.Compare(b.Since) }).Fingerprint)
	}
}

// insider reports whether a player has seen the latest day's puzzle ahead.
func (g *Game) insider(player storage.PlayerID) bool {
	p := g.today.Puzzle
	someHashed := !g.tx.HashedSightings().Empty()
	saw := func(drive storage.Fingerprint) bool {
		return g.tx.Sightings().Has(storage.Sighting{Player: player, Fingerprint: drive}) || someHashed && g.tx.HashedSightings().Has(g.sightingHash(player, drive))
	}
	return saw(p.Fingerprint) || slices.ContainsFunc(g.today.Alike, saw) ||
		g.anyFeature(func(f Hooks) bool { return f.HasSeen(player, p) })
}

// findAlike notes which of the drives that were seen ahead give the opening day away.
func (g *Game) findAlike() {
	day := g.today
	for shown := range g.tx.ShownDrives().All() {
		if !g.played(shown.Fingerprint) && g.IsLikeToday(shown.Drive) {
			day.Alike = append(day.Alike, shown.Fingerprint)
		}
	}
	if len(day.Alike) > 0 {
		g.putDay(day)
	}
}

// played reports whether a drive has its day, or has had it for good.
func (g *Game) played(drive storage.Fingerprint) bool {
	known, _ := g.tx.KnownDrives().Get(drive)
	day, ok := g.tx.Days().Get(known.Day)
	return ok && !g.IsUnplayed(day)
}

// IsWaiting reports whether a drive is in the queue or the stock.
func (g *Game) IsWaiting(drive storage.Fingerprint) bool {
	known, ok := g.tx.KnownDrives().Get(drive)
	return ok && known.Day == 0
}

func (g *Game) sightingHash(player storage.PlayerID, drive storage.Fingerprint) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(g.server, fmt.Sprint("drive ", drive, " player ", player))))
}

// hashSightings keeps deleting one's data from being a way to a crown.
func (g *Game) hashSightings(player storage.PlayerID) {
	for seen := range g.tx.Sightings().Of(player).All() {
		if !g.played(seen.Fingerprint) {
			g.tx.HashedSightings().Put(storage.HashedSighting{Hash: g.sightingHash(player, seen.Fingerprint), Fingerprint: seen.Fingerprint, Since: g.now})
		}
	}
}

func (g *Game) hashedSightingsOf(player storage.PlayerID) (n int) {
	for v := range g.tx.HashedSightings().All() {
		if v.Hash == g.sightingHash(player, v.Fingerprint) {
			n++
		}
	}
	return n
}

func (g *Game) exportHashedSightings(player storage.PlayerID, d Dossier) {
	if n := g.hashedSightingsOf(player); n > 0 {
		d["hashes_of_drives_seen_ahead"] = n
	}
}

// dropOldSightings removes, at a close, what can mark nobody any more.
func (g *Game) dropOldSightings() {
	alike := g.today.Alike
	over := func(drive storage.Fingerprint, since time.Time) bool {
		return g.played(drive) || !g.IsWaiting(drive) && (g.now.Sub(since) > keptSighting || !g.IsUnplayed(g.today) && slices.Contains(alike, drive))
	}
	for shown := range g.tx.ShownDrives().All() {
		if over(shown.Fingerprint, shown.Since) {
			g.tx.ShownDrives().Delete(shown.Fingerprint)
		}
	}
	for v := range g.tx.HashedSightings().All() {
		if over(v.Fingerprint, v.Since) {
			g.tx.HashedSightings().Delete(v.Hash)
		}
	}
}

// Knows reports whether a drive waits in the server, or was played there.
func (g *Game) Knows(drive storage.Fingerprint) bool { return g.tx.KnownDrives().Has(drive) }
