package league

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"

	"clonedrive/storage"
)

// Privacy is what the bot holds about each player.
type Privacy struct{ *core }

// A Dossier is everything that a server holds about one player.
type Dossier struct {
	Player    storage.Player                 `json:"player,omitzero"`
	Results   []storage.Result               `json:"results,omitzero"`
	Reminder  storage.Reminder               `json:"reminder,omitzero"`
	Deals     []storage.Kept[storage.Puzzle] `json:"practice_drives,omitzero"`
	Boards    []storage.Kept[string]         `json:"boards,omitzero"`
	Sightings []storage.Sighting             `json:"seen_ahead,omitzero"`
	Proposals []storage.Proposal             `json:"proposals,omitzero"`
	Playtests []storage.Playtest             `json:"playtests_and_votes,omitzero"`
	Changes   []storage.Change               `json:"admin_changes,omitzero"`
	Loaded    []string                       `json:"queued_sets,omitzero"` // their names
	Forgotten bool                           `json:"hash_kept_until_the_close,omitzero"`
}

// Dossier returns the caller's data.
func (l Privacy) Dossier(c Caller) (Dossier, error) {
	return ask(l.core, c.Guild, func(g *game) (Dossier, error) { return g.dossier(c.Player), nil })
}

func (g *game) dossier(id storage.PlayerID) Dossier {
	d := Dossier{
		Results:   slices.Collect(g.Results().Of(id).All()),
		Deals:     slices.Collect(g.Deals().Of(id).All()),
		Boards:    slices.Collect(g.Boards().Of(id).All()),
		Sightings: slices.Collect(g.Sightings().Of(id).All()),
		Playtests: slices.Collect(g.Playtests().Of(id).All()),
		Forgotten: g.forgotten(id),
	}
	d.Player, _ = g.Players().Get(id)
	d.Reminder, _ = g.Reminders().Get(id)
	for _, p := range g.proposalsBy(id) {
		// Promoted, it may be today's puzzle.
		p.Puzzle.Par, p.Puzzle.Solution = 0, ""
		d.Proposals = append(d.Proposals, p)
	}
	for change := range g.Changes().All() {
		if change.By == id {
			d.Changes = append(d.Changes, change)
		}
	}
	for q := range g.Queue().All() {
		if q.By == id {
			d.Loaded = slices.Compact(append(d.Loaded, q.Puzzle.Set))
		}
	}
	return d
}

// Forget removes the caller from every record and index of the server. It
// reports whether the open day is unscored for them from now on.
func (l Privacy) Forget(c Caller) (unscored bool, err error) {
	return act(l.core, c.Guild, func(g *game) (bool, error) {
		id := c.Player
		if r := g.result(c); g.isOpen() && (r.Won() || r.Hints > 0 || g.insider(id)) {
			g.Forgotten().Put(g.hash(id))
			g.outdate(storage.EditID{Day: g.today.Number})
		}
		g.forgetScores(id)
		g.forgetSandbox(id)
		g.Players().Delete(id)
		g.Reminders().Delete(id)
		g.Deals().Of(id).Trim(0)
		g.Boards().Of(id).Trim(0)
		g.Sightings().Of(id).Trim(0)
		for change := range g.Changes().All() {
			if change.By == id {
				change.By = 0
				g.Changes().Put(change)
			}
		}
		for q := range g.Queue().All() {
			if q.By == id {
				q.By = 0
				g.Queue().Put(q)
			}
		}
		return g.forgotten(id), nil
	})
}

func (g *game) forgetScores(id storage.PlayerID) {
	for r := range g.Results().Of(id).All() {
		g.unscore(r)
		g.Results().Delete(r.ResultID)
	}
}

func (g *game) forgetSandbox(id storage.PlayerID) {
	for _, p := range g.proposalsBy(id) {
		if p.Decision == storage.Promoted {
			g.uncredit(p)
		}
		p.Decision = cmp.Or(p.Decision, storage.Withdrawn)
		p.Author, p.Puzzle = 0, storage.Puzzle{}
		g.putProposal(p)
	}
	for test := range g.Playtests().Of(id).All() {
		if p, _ := g.Proposals().Get(test.Proposal); test.Revision == p.Revision {
			tally(&p, test, -1)
			g.putProposal(p)
		}
		g.Playtests().Delete(test.PlaytestID)
	}
}

// uncredit takes the author's name off a promoted puzzle, which stays with the server.
func (g *game) uncredit(p storage.Proposal) {
	known, _ := g.KnownDrives().Get(p.Puzzle.Fingerprint)
	if day, _ := g.Days().Get(known.Day); day.Puzzle.Proposal == p.Number {
		day.Puzzle.Author = ""
		g.putDay(day)
		if day.Message != 0 {
			g.outdate(storage.EditID{Day: day.Number})
		}
		return
	}
	for q := range g.Queue().All() {
		if q.Puzzle.Proposal == p.Number {
			q.Puzzle.Author = ""
			g.Queue().Put(q)
		}
	}
}

func (g *game) hash(id storage.PlayerID) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(g.server, fmt.Sprint("day ", g.today.Number, " player ", id))))
}

// forgotten skips the hash on the many days when nobody has deleted their data.
func (g *game) forgotten(id storage.PlayerID) bool {
	_, some := g.Forgotten().First()
	return some && g.Forgotten().Has(g.hash(id))
}

// Meet keeps the stored name of a player up to date. It reports whether they
// have yet to be told that closed DMs switched their reminder off.
func (l Privacy) Meet(c Caller) (bounced bool, err error) {
	renamed := func(tx *storage.Tx) bool {
		p, ok := tx.Players().Get(c.Player)
		return ok && p.Name != c.Name
	}
	stale := false
	err = l.opts.DB.View(c.Guild, func(tx *storage.Tx) error {
		reminder, _ := tx.Reminders().Get(c.Player)
		stale, bounced = renamed(tx), reminder.Bounced
		return nil
	})
	if err != nil || !stale {
		return bounced, err
	}
	return bounced, l.update(c.Guild, func(g *game) error {
		if renamed(g.Tx) {
			g.Players().Put(g.player(c))
		}
		return nil
	})
}
