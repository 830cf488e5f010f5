package league

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// earlierVersion returns what is still queued of a set that a file looks like a
// correction of: the loads with its name that share a drive or a title with it, and
// those whose drives it mostly has, or else the last with its name. It is empty if the file changes nothing.
func (g *game) earlierVersion(file listing) []Queued {
	list := file.Puzzles
	drives, titles := map[storage.Fingerprint]bool{}, map[string]bool{}
	var toPlay []entry
	for _, p := range list {
		if known, _ := g.KnownDrives().Get(p.Fingerprint); !drives[p.Fingerprint] && known.Day == 0 {
			toPlay = append(toPlay, p)
		}
		drives[p.Fingerprint], titles[p.Title] = true, p.Title != ""
	}
	var related, namesake []Queued
	for _, set := range byBatch(slices.Collect(queue(g.Tx).All())) {
		sameDrives, sameTitle := 0, false
		for _, q := range set {
			if sameTitle = sameTitle || titles[q.Puzzle.Title]; drives[q.Puzzle.Fingerprint] {
				sameDrives++
			}
		}
		switch named := set[0].Puzzle.Set == list[0].Set; {
		case slices.ContainsFunc(set, func(q Queued) bool { return q.Puzzle.Proposal != 0 }):
		case named && (sameDrives > 0 || sameTitle), 2*sameDrives > len(set):
			related = append(related, set...)
		case named:
			namesake = set
		}
	}
	if len(related) == 0 {
		related = namesake
	}
	if slices.EqualFunc(related, toPlay, func(q Queued, p entry) bool {
		old := q.Puzzle
		return old.Fingerprint == p.Fingerprint && old.Drive.Rounds == p.Drive.Rounds && old.Title == p.Title && old.Author == p.Author && old.Set == p.Set &&
			q.Date() == p.Date && q.Note == p.Note && (q.Event != 0) == file.Event && (!file.Event || g.event(q.Event).Description == file.Description)
	}) {
		return nil
	}
	return related
}

// missingFrom returns the queued puzzles of which a file has neither the drive nor the title.
func missingFrom(list []entry, queued []Queued) []Queued {
	has := map[string]bool{}
	for _, p := range list {
		has[string(p.Fingerprint)], has[p.Title] = true, p.Title != ""
	}
	return slices.DeleteFunc(slices.Clone(queued), func(q Queued) bool { return has[string(q.Puzzle.Fingerprint)] || has[q.Puzzle.Title] })
}

// notYetPlayed leaves out the corrections of puzzles that have had their day, which their titles tell, or their dates in an event.
func (g *game) notYetPlayed(list []entry, event Event) []entry {
	played := map[string]bool{}
	for day := range g.Days().Backward() {
		if g.today.Number-day.Number > MaxQueue {
			break
		}
		if p := day.Puzzle; p.Set == list[0].Set && p.Title != "" && (day.Tried || !day.Closed) {
			played[p.Title] = true
		}
	}
	waiting := map[string]bool{}
	for q := range queue(g.Tx).All() { // a set may use a title twice
		if q.Puzzle.Set == list[0].Set {
			delete(played, q.Puzzle.Title)
			waiting[q.Puzzle.Title] = q.Puzzle.Title != ""
		}
	}
	return slices.DeleteFunc(slices.Clone(list), func(p entry) bool {
		q, _ := queue(g.Tx).Get(placeOn(p.Date))
		_, booked := slices.BinarySearch(event.Dates, p.Date)
		return played[p.Title] || p.Date != 0 && g.played(p.Fingerprint) || booked && q.Event != event.Number && !waiting[p.Title] && !g.waits(p.Fingerprint)
	})
}

func (g *game) keepReplacement(by storage.PlayerID, file listing, loaded Loaded) {
	batches := []storage.Order{loaded.Batch}
	for _, q := range loaded.Earlier {
		batches = append(batches, q.Batch)
	}
	replacements(g.Tx).Put(replacement{by, g.today.Number, loaded.Batch, slices.Compact(batches), file})
}

// Replace puts the file that the caller loaded last in the place of its earlier version. An event that is under way goes on.
func (l Queue) Replace(c Caller, batch storage.Order) (Loaded, error) {
	return act(l.core, c.Guild, func(g *game) (Loaded, error) {
		file, ok := replacements(g.Tx).Get(c.Player)
		all := slices.Collect(queue(g.Tx).All())
		gone := slices.DeleteFunc(slices.Clone(all), func(q Queued) bool { return !slices.Contains(file.Batches, q.Batch) })
		clashes, err := g.clashes(file.Puzzles, gone)
		if err != nil || !ok || file.Order != batch || len(gone) == 0 || len(clashes) > 0 {
			return Loaded{}, cmp.Or(err, Refuse("replace_late"))
		}
		var underWay scoring.EventNumber
		for _, q := range gone {
			if g.dequeue(q); g.event(q.Event).First != 0 {
				underWay = q.Event
			}
		}
		place := min(gone[0].Place, g.placeFor(0, false))
		for _, q := range slices.Backward(lineOf(all).undated) {
			if q.Place > place && !slices.Contains(file.Batches, q.Batch) {
				queue(g.Tx).Delete(q.Place)
				q.Place += storage.Place(len(file.Puzzles))
				queue(g.Tx).Put(q)
			}
		}
		g.forgetReplacement(c.Player)
		loaded, err := g.enqueue(file.Puzzles, c.Player, place, g.book(file.listing, g.event(underWay)))
		g.note(c, Change{Kind: "replaced", Count: loaded.Added, Set: file.Set, Diffs: g.queueGrew(loaded.Added - len(gone))})
		return loaded, err
	})
}

// dropOldReplacements lets an offer to replace outlast one close, which may come a moment after the load.
func (g *game) dropOldReplacements() {
	for file := range replacements(g.Tx).All() {
		if file.Day < g.today.Number {
			g.forgetReplacement(file.By)
		}
	}
}

func (g *game) exportReplacement(id storage.PlayerID, d Dossier) {
	if file, ok := replacements(g.Tx).Get(id); ok {
		d["set_offered_as_a_correction"] = file.Set
	}
}

func (g *game) forgetReplacement(id storage.PlayerID) { replacements(g.Tx).Delete(id) }
