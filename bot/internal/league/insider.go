package league

import (
	"slices"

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
			return storage.Puzzle{}, refuse("Day %d has opened meanwhile. `/drive-admin preview` offers the next.", day)
		}
		p, err := g.nextPuzzle()
		if err == nil {
			g.see(c.Player, p)
			g.note(c, "previewed day %d", day)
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

// An Archive is what an admin can take away. It holds nothing of the open day's runs.
type Archive struct {
	Queued, Played []storage.Puzzle
	Results        []storage.Result
	Names          map[storage.PlayerID]string
	// Unseen counts the queued puzzles that the admin did not load.
	Unseen int
}

// Archive returns a server's puzzles and the wins of its closed days. Queued
// puzzles that the admin did not load come only with all, and cost their days' crowns.
func (l Queue) Archive(c Caller, all bool) (Archive, error) {
	var unseen []storage.Puzzle
	a, err := ask(l.core, c.Guild, func(g *game) (Archive, error) {
		a := Archive{Names: map[storage.PlayerID]string{}}
		for q := range g.Queue().All() {
			if q.By != c.Player {
				unseen = append(unseen, q.Puzzle)
			}
			if q.By == c.Player || all {
				a.Queued = append(a.Queued, q.Puzzle)
			}
		}
		for day := range g.Days().All() {
			a.Played = append(a.Played, day.Puzzle)
		}
		for p := range g.Players().All() {
			a.Names[p.ID] = p.Name
		}
		a.Results = slices.DeleteFunc(slices.Collect(g.Results().All()), func(r storage.Result) bool {
			return !r.Won() || g.isOpen() && r.Day == g.today.Number
		})
		return a, nil
	})
	if a.Unseen = len(unseen); err != nil || a.Unseen == 0 || !all {
		return a, err
	}
	return a, l.update(c.Guild, func(g *game) error {
		for _, p := range unseen {
			g.see(c.Player, p)
		}
		g.note(c, "exported the queue")
		return nil
	})
}
