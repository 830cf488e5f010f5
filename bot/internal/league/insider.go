package league

import (
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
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

func (g *game) see(player storage.PlayerID, p storage.Puzzle) {
	g.Sightings().Put(storage.Sighting{Player: player, Fingerprint: p.Fingerprint})
}

// show is see for a drive whose near copies count too.
func (g *game) show(player storage.PlayerID, p storage.Puzzle) {
	g.see(player, p)
	table := shownDrives(g.Tx)
	if len(p.Drive.Elevators)+len(p.Drive.Pieces) <= mostShownMarks {
		table.Put(shownDrive{p.Fingerprint, p.Drive, g.now})
	}
	if table.Len() > mostShown {
		table.Delete(slices.MinFunc(slices.Collect(table.All()), func(a, b shownDrive) int { return a.Since.Compare(b.Since) }).Fingerprint)
	}
}

// Studied records that the caller has had help on a stage. That marks them only if its puzzle can yet be put back in the queue.
func (l Play) Studied(c Caller, s Stage) error {
	if !s.unplayed {
		return nil
	}
	return l.update(c.Guild, func(g *game) error {
		g.see(c.Player, s.Puzzle)
		return nil
	})
}

// insider counts any revision of a proposal as a look at the puzzle that it became.
func (g *game) insider(player storage.PlayerID) bool {
	p := g.today.Puzzle
	_, someVeiled := veiled(g.Tx).First()
	saw := func(drive storage.Fingerprint) bool {
		return g.Sightings().Has(storage.Sighting{Player: player, Fingerprint: drive}) || someVeiled && veiled(g.Tx).Has(g.veil(player, drive))
	}
	return saw(p.Fingerprint) || slices.ContainsFunc(g.footnote(g.today.Number).Alike, saw) ||
		p.Proposal != 0 && g.Playtests().Has(storage.PlaytestID{Player: player, Proposal: p.Proposal})
}

// findAlike notes which of the drives that were seen ahead give the opening day away.
func (g *game) findAlike() {
	note := g.footnote(g.today.Number)
	for shown := range shownDrives(g.Tx).All() {
		if !g.played(shown.Fingerprint) && g.likeToday(shown.Drive) {
			note.Alike = append(note.Alike, shown.Fingerprint)
		}
	}
	if len(note.Alike) > 0 {
		footnotes(g.Tx).Put(note)
	}
}

// played reports whether a drive has its day, or has had it for good.
func (g *game) played(drive storage.Fingerprint) bool {
	known, _ := g.KnownDrives().Get(drive)
	day, ok := g.Days().Get(known.Day)
	return ok && !g.unplayed(day)
}

// waits reports whether a drive is in the queue or the stock.
func (g *game) waits(drive storage.Fingerprint) bool {
	known, ok := g.KnownDrives().Get(drive)
	return ok && known.Day == 0
}

func (g *game) veil(player storage.PlayerID, drive storage.Fingerprint) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(g.server, fmt.Sprint("drive ", drive, " player ", player))))
}

// veilSightings keeps deleting one's data from being a way to a crown.
func (g *game) veilSightings(player storage.PlayerID) {
	for seen := range g.Sightings().Of(player).All() {
		if !g.played(seen.Fingerprint) {
			veiled(g.Tx).Put(veiledSighting{g.veil(player, seen.Fingerprint), seen.Fingerprint, g.now})
		}
	}
}

func (g *game) veiledOf(player storage.PlayerID) (n int) {
	for v := range veiled(g.Tx).All() {
		if v.Hash == g.veil(player, v.Fingerprint) {
			n++
		}
	}
	return n
}

func (g *game) exportVeiled(player storage.PlayerID, d Dossier) {
	if n := g.veiledOf(player); n > 0 {
		d["hashes_of_drives_seen_ahead"] = n
	}
}

// dropOldSightings removes, at a close, what can mark nobody any more.
func (g *game) dropOldSightings() {
	alike := g.footnote(g.today.Number).Alike
	over := func(drive storage.Fingerprint, since time.Time) bool {
		return g.played(drive) || !g.waits(drive) && (g.now.Sub(since) > keptSighting || !g.unplayed(g.today) && slices.Contains(alike, drive))
	}
	for shown := range shownDrives(g.Tx).All() {
		if over(shown.Fingerprint, shown.Since) {
			shownDrives(g.Tx).Delete(shown.Fingerprint)
		}
	}
	for v := range veiled(g.Tx).All() {
		if over(v.Fingerprint, v.Since) {
			veiled(g.Tx).Delete(v.Hash)
		}
	}
}

// Preview shows an admin the puzzle that a day will have, at the price of its
// crown. The day must still be the next.
func (l Queue) Preview(c Caller, day storage.DayNumber) (storage.Puzzle, error) {
	return act(l.core, c.Guild, func(g *game) (p storage.Puzzle, err error) {
		if day != g.today.Number+1 {
			return p, Refuse("preview_late", "Day", day)
		}
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return p, err
		}
		waiting, opens := g.nextInLine(), g.nextOpening()
		if queued, ok := waiting.take(schedule.Date(opens), schedule.Date(g.closeOf(schedule, opens))); ok {
			p = queued.Puzzle
		} else if p, err = g.pinNext(); err != nil {
			return p, err
		}
		g.show(c.Player, p)
		g.note(c, Change{Kind: "previewed", Day: day})
		return p, nil
	})
}
