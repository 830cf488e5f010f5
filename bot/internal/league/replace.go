package league

import (
	"cmp"
	"slices"

	"clonedrive/storage"
)

// mostCandidates is how many sets an admin can pick from in one menu.
const mostCandidates = 25

// An Offer is what an admin may do with the file that they loaded last.
type Offer struct {
	Order  storage.Order // Order names the offer.
	Name   string        // The name is that of the file's set.
	Next   bool          // Next says that its puzzles without dates would go first in line.
	Queued bool          // Queued says that it has been queued as a new set already.

	Sets    []QueuedSet // Sets has those that it may correct, the likeliest first.
	Replace *Plan       // Replace is the plan for one of Sets, and nil until it is clear which.
	Add     Plan        // Add is the plan for the file as a new set.
	Lineup  Lineup

	corrects bool             // corrects says that the file has so much of some set that it is not queued unasked.
	own      []storage.Queued // own has what is queued of the file itself.
}

// candidates lists the sets that have a file's name or one of its drives. The first few are
// close: they have both, or the file has most of their drives.
func (g *Game) candidates(file storage.Replacement, sets []QueuedSet) (found []QueuedSet, nClose int) {
	shared, drives := map[SetID]int{}, map[storage.Fingerprint]bool{}
	for _, e := range file.Puzzles {
		if known, _ := g.tx.KnownDrives().Get(e.Fingerprint); known.Day != 0 && !drives[e.Fingerprint] {
			day := g.DayAt(known.Day)
			shared[setID(day.Batch, day.Event)]++
		}
		drives[e.Fingerprint] = true
	}
	var others []QueuedSet
	for _, set := range sets {
		if slices.ContainsFunc(set.Puzzles, func(q storage.Queued) bool { return q.Puzzle.Proposal != 0 || q.Batch == file.Order }) {
			continue
		}
		for _, q := range set.Puzzles {
			if drives[q.Puzzle.Fingerprint] {
				shared[set.ID]++
			}
		}
		switch named, n := set.Name == file.Set, shared[set.ID]; {
		case named && n > 0, 2*n > len(set.Puzzles):
			found = append(found, set)
		case named, n > 0:
			others = append(others, set)
		}
	}
	nClose, found = len(found), append(found, others...)
	return found[:min(len(found), mostCandidates)], min(nClose, mostCandidates)
}

// offer makes the plans for a file. If picked is none of the sets that it may correct, one is chosen only where there is no doubt.
func (g *Game) offer(file storage.Replacement, picked SetID) (o Offer, err error) {
	sets := g.queuedSets()
	o = Offer{Order: file.Order, Name: file.Set, Next: file.Next && !file.Event}
	for _, set := range sets {
		o.own = append(o.own, slices.DeleteFunc(slices.Clone(set.Puzzles), func(q storage.Queued) bool { return q.Batch != file.Order })...)
	}
	o.Queued = len(o.own) > 0
	if o.Add, err = g.plan(file.SetFile, QueuedSet{}, nil); err != nil {
		return o, err
	}
	o.Add.Seal = g.seal(o.Add, sets)
	candidates, nClose := g.candidates(file, sets)
	o.corrects = nClose > 0
	var plans []Plan
	for i, set := range candidates {
		plan, err := g.plan(file.SetFile, set, o.own)
		if err != nil {
			return o, err
		}
		if i < nClose || plan.Possible() {
			o.Sets, plans = append(o.Sets, set), append(plans, plan)
		}
	}
	if i := slices.IndexFunc(o.Sets, func(set QueuedSet) bool { return set.ID == picked }); i >= 0 {
		o.Replace = &plans[i]
	} else if nClose == 1 || len(plans) == 1 {
		o.Replace = &plans[0]
	}
	if o.Replace != nil {
		o.Replace.Seal = g.seal(*o.Replace, sets)
	}
	if len(o.Sets) > 0 {
		o.Lineup, err = g.lineup()
	}
	return o, err
}

// needsAnswer reports whether a file may not simply be queued as a new set: it
// looks like a correction, can only be one, or would leave some of its dates empty.
func (o Offer) needsAnswer() bool {
	emptiesDates := slices.ContainsFunc(o.Add.LeftOut, func(r Repeat) bool { return r.Date != 0 })
	return o.corrects || len(o.Add.Clashes) > 0 && len(o.Sets) > 0 || o.Add.Possible() && emptiesDates
}

// nothingNew reports whether a file is a set over again, and if so lists all its puzzles as repeats.
func (o Offer) nothingNew() (_ []Repeat, ok bool) {
	p := o.Replace
	if p == nil || p.Possible() || len(p.Clashes) > 0 {
		return nil, false
	}
	repeats := slices.Clone(p.LeftOut)
	for _, queued := range p.Puzzles {
		repeats = append(repeats, Repeat{Listed: queued})
	}
	slices.SortFunc(repeats, func(a, b Repeat) int { return cmp.Compare(a.Index, b.Index) })
	return repeats, true
}

// offered returns the caller's file, if it is still the one that an offer was made for, and the offer as it now stands.
func (g *Game) offered(c Caller, order storage.Order, picked SetID) (storage.Replacement, Offer, error) {
	file, ok := g.tx.Replacements().Get(c.Player)
	if !ok || file.Order != order {
		return file, Offer{}, Refuse("replace_late")
	}
	o, err := g.offer(file, picked)
	if err == nil && len(o.Sets) == 0 && (o.Queued || !o.Add.Possible()) {
		err = Refuse("replace_late")
	}
	return file, o, err
}

// PickOffer returns an offer with the plan for one of its sets. It changes nothing.
func (l *League) PickOffer(c Caller, offer storage.Order, set SetID) (Offer, error) {
	return Answer(l.view, c.Guild, func(g *Game) (Offer, error) {
		_, o, err := g.offered(c, offer, set)
		return o, err
	})
}

// AcceptOffer carries out the plan of an offer that replaces a set or, for 0, the one that adds a new set.
// If that plan no longer has its seal, nothing changes, and the answer holds the offer as it now stands.
func (l *League) AcceptOffer(c Caller, offer storage.Order, set SetID, seal Seal) (Loaded, error) {
	return Answer(l.update, c.Guild, func(g *Game) (Loaded, error) {
		file, o, err := g.offered(c, offer, set)
		if err != nil {
			return Loaded{}, err
		}
		plan := o.Replace
		if set == 0 && !o.Queued {
			plan = &o.Add
		}
		if plan == nil || plan.Seal != seal || !plan.Possible() {
			return Loaded{Offer: &o}, nil
		}
		g.tx.Replacements().Delete(c.Player)
		return g.carryOut(c, *plan, file.SetFile, o.own)
	})
}

// dropOldReplacements lets an offer to replace outlast one close, which may come a moment after the load.
func (g *Game) dropOldReplacements() {
	for file := range g.tx.Replacements().All() {
		if file.Day < g.today.Number {
			g.tx.Replacements().Delete(file.By)
		}
	}
}

func (g *Game) exportReplacement(id storage.PlayerID, d Dossier) {
	if file, ok := g.tx.Replacements().Get(id); ok {
		d["set_offered_as_a_correction"] = file.Set
	}
}
