package league

import (
	"clonedrive/storage"
)

// An insider is a player who saw a puzzle before its day. They play it as
// usual, but take no crown.

func (g *game) see(player storage.PlayerID, p storage.Puzzle) {
	g.Sightings().Put(storage.Sighting{Player: player, Fingerprint: p.Fingerprint})
}

// insider counts any revision of a proposal as a look at the puzzle that it became.
func (g *game) insider(player storage.PlayerID) bool {
	p := g.today.Puzzle
	return g.Sightings().Has(storage.Sighting{Player: player, Fingerprint: p.Fingerprint}) ||
		p.Proposal != 0 && g.Playtests().Has(storage.PlaytestID{Player: player, Proposal: p.Proposal})
}

// Preview shows an admin the puzzle that a day will have, at the price of its
// crown. The day must still be the next.
func (l Queue) Preview(c Caller, day storage.DayNumber) (storage.Puzzle, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Puzzle, error) {
		if day != g.today.Number+1 {
			return storage.Puzzle{}, Refuse("preview_late", "Day", day)
		}
		p, err := g.nextPuzzle()
		if err == nil {
			g.see(c.Player, p)
			g.note(c, Change{Kind: "previewed", Day: day})
		}
		return p, err
	})
}

func (g *game) nextPuzzle() (storage.Puzzle, error) {
	if queued, ok := g.Queue().First(); ok {
		return queued.Puzzle, nil
	}
	level, err := g.nextLevel()
	if err != nil {
		return storage.Puzzle{}, err
	}
	return g.stocked(level)
}
