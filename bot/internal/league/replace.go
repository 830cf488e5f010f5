package league

import (
	"slices"

	"clonedrive/storage"
)

// earlierVersion returns what is still queued of a set that a file looks like a
// correction of: the loads with its name that share a drive or a title with it, and
// those whose drives it mostly has, or else the last with its name. It is empty if the file changes nothing.
func (g *game) earlierVersion(list []storage.Puzzle) []storage.Queued {
	drives, titles := map[storage.Fingerprint]bool{}, map[string]bool{}
	var toPlay []storage.Puzzle
	for _, p := range list {
		if known, _ := g.KnownDrives().Get(p.Fingerprint); !drives[p.Fingerprint] && known.Day == 0 {
			toPlay = append(toPlay, p)
		}
		drives[p.Fingerprint], titles[p.Title] = true, p.Title != ""
	}
	var related, namesake []storage.Queued
	for _, set := range g.sets() {
		sameDrives, sameTitle := 0, false
		for _, q := range set {
			if sameTitle = sameTitle || titles[q.Puzzle.Title]; drives[q.Puzzle.Fingerprint] {
				sameDrives++
			}
		}
		switch named := set[0].Puzzle.Set == list[0].Set; {
		case slices.ContainsFunc(set, func(q storage.Queued) bool { return q.Puzzle.Proposal != 0 }):
		case named && (sameDrives > 0 || sameTitle), 2*sameDrives > len(set):
			related = append(related, set...)
		case named:
			namesake = set
		}
	}
	if len(related) == 0 {
		related = namesake
	}
	if slices.EqualFunc(related, toPlay, func(q storage.Queued, p storage.Puzzle) bool {
		old := q.Puzzle
		return old.Fingerprint == p.Fingerprint && old.Drive.Rounds == p.Drive.Rounds && old.Title == p.Title && old.Author == p.Author && old.Set == p.Set
	}) {
		return nil
	}
	return related
}

// missingFrom returns the queued puzzles of which a file has neither the drive nor the title.
func missingFrom(list []storage.Puzzle, queued []storage.Queued) []storage.Queued {
	has := map[string]bool{}
	for _, p := range list {
		has[string(p.Fingerprint)], has[p.Title] = true, p.Title != ""
	}
	return slices.DeleteFunc(slices.Clone(queued), func(q storage.Queued) bool { return has[string(q.Puzzle.Fingerprint)] || has[q.Puzzle.Title] })
}

// notYetPlayed leaves out the corrections of puzzles that have had their day, which their titles tell.
func (g *game) notYetPlayed(list []storage.Puzzle) []storage.Puzzle {
	played := map[string]bool{}
	for day := range g.Days().Backward() {
		if g.today.Number-day.Number > MaxQueue {
			break
		}
		if p := day.Puzzle; p.Set == list[0].Set && p.Title != "" && (day.Tried || !day.Closed) {
			played[p.Title] = true
		}
	}
	for q := range g.Queue().All() { // a set may use a title twice
		if q.Puzzle.Set == list[0].Set {
			delete(played, q.Puzzle.Title)
		}
	}
	return slices.DeleteFunc(slices.Clone(list), func(p storage.Puzzle) bool { return played[p.Title] })
}

func (g *game) keepCorrection(by storage.PlayerID, set string, list []storage.Puzzle, loaded Loaded) {
	batches := []storage.Order{loaded.Batch}
	for _, q := range loaded.Earlier {
		batches = append(batches, q.Batch)
	}
	corrections(g.Tx).Put(correction{by, g.today.Number, loaded.Batch, slices.Compact(batches), set, list})
}

// Replace puts the file that the caller loaded last in the place of its earlier version.
func (l Queue) Replace(c Caller, batch storage.Order) (Loaded, error) {
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		file, ok := corrections(g.Tx).Get(c.Player)
		replaced := func(q storage.Queued) bool { return slices.Contains(file.Batches, q.Batch) }
		queue := slices.Collect(g.Queue().All())
		first := slices.IndexFunc(queue, replaced)
		if !ok || file.Order != batch || first < 0 {
			return Loaded{}, Refuse("replace_late")
		}
		for _, q := range slices.Backward(queue[first:]) {
			if replaced(q) {
				g.dequeue(q)
				continue
			}
			g.Queue().Delete(q.Place)
			q.Place += storage.Place(len(file.Puzzles))
			g.Queue().Put(q)
		}
		g.forgetCorrection(c.Player)
		loaded, err := g.enqueue(file.Puzzles, c.Player, queue[first].Place)
		g.note(c, Change{Kind: "replaced", Count: loaded.Added, Set: file.Set})
		return loaded, err
	})
}

// dropOldCorrections lets an offer to replace outlast one close, which may come a moment after the load.
func (g *game) dropOldCorrections() {
	for file := range corrections(g.Tx).All() {
		if file.Day < g.today.Number {
			g.forgetCorrection(file.By)
		}
	}
}

func (g *game) exportCorrection(id storage.PlayerID, d Dossier) {
	if file, ok := corrections(g.Tx).Get(id); ok {
		d["set_offered_as_a_correction"] = file.Set
	}
}

func (g *game) forgetCorrection(id storage.PlayerID) { corrections(g.Tx).Delete(id) }
