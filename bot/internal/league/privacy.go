package league

import (
	"errors"
	"slices"
	"strings"

	"clonedrive/storage"
)

// A Dossier is everything that a server holds about one player, by the names
// that its sections have in their export. It has no empty section.
type Dossier map[string]any

// OwnSection is the section of a [Dossier] that has the player's own record, as a Dossier too.
const OwnSection = "own_record"

// Dossier returns the caller's data in their server, if they are in one, and their own record.
func (l *League) Dossier(c Caller) (d Dossier, err error) {
	d = Dossier{}
	if !c.Outside() {
		d, err = l.dossierIn(c.Guild, c.Player)
	}
	if err != nil {
		return nil, err
	}
	own, err := l.dossierIn(storage.PersonalScope, c.Player)
	switch {
	case errors.Is(err, storage.ErrDamaged):
		d["own_record_is_damaged"] = true
	case err != nil:
		return nil, err
	case own.IsDeletion():
		d[DeletionSection] = true
	case len(own) > 0:
		d[OwnSection] = own
	}
	return d, nil
}

func (l *League) dossierIn(guild storage.GuildID, id storage.PlayerID) (Dossier, error) {
	return Answer(l.view, guild, func(g *Game) (Dossier, error) { return g.dossier(id), nil })
}

// IsDeletion reports whether all that a dossier says is that its player has deleted their data.
func (d Dossier) IsDeletion() bool { return len(d) == 1 && d[DeletionSection] != nil }

// HasLogins reports whether the player has a link or a login of the web board.
func (d Dossier) HasLogins() bool {
	own, _ := d[OwnSection].(Dossier)
	return d[storage.LoginsSection] != nil || own[storage.LoginsSection] != nil
}

func (g *Game) dossier(id storage.PlayerID) Dossier {
	d := Dossier(g.tx.RecordsOf(id))
	g.exportRoleChanges(id, d)
	g.exportHashedSightings(id, d)
	g.exportReplacement(id, d)
	g.exportBars(id, d)
	g.exportLoaded(id, d)
	g.exportChanges(id, d)
	g.exportDeletion(id, d)
	g.callFeatures(func(f Hooks) { f.OnExport(id, d) })
	return d
}

// AddSection adds some records to a dossier, unless there are none.
func AddSection[V any](d Dossier, section string, records []V) {
	if len(records) > 0 {
		d[section] = records
	}
}

// personal reports whether there is more than what a deletion leaves.
func (d Dossier) personal() bool {
	for section := range d {
		if !strings.HasPrefix(section, "hash") && section != "roles_to_change" {
			return true
		}
	}
	return false
}

// KnownPlayer returns what record a server has of a player, or [ErrNobody].
func (l *League) KnownPlayer(guild storage.GuildID, id storage.PlayerID) (storage.Player, error) {
	return Answer(l.view, guild, func(g *Game) (storage.Player, error) { return g.knownPlayer(id) })
}

func (g *Game) knownPlayer(id storage.PlayerID) (storage.Player, error) {
	p, _ := g.tx.Players().Get(id)
	if !g.dossier(id).personal() {
		return p, ErrNobody
	}
	return p, nil
}

// NoteRequest keeps up to date what is stored of a request: the player's name, and the language that Discord has for the server.
// It returns the server's settings, which answering any request takes.
func (l *League) NoteRequest(c Caller, locale storage.Locale) (server storage.Server, err error) {
	renamed := func(tx *storage.Tx) bool {
		p, known := tx.Players().Get(c.Player)
		return known && p.Name != c.Name
	}
	news := false
	// Every request comes this way, and needs no day for it.
	err = l.opts.DB.View(c.Guild, func(tx *storage.Tx) error {
		server = tx.Server()
		news = renamed(tx) || isNewLocale(server, locale)
		return nil
	})
	if err != nil || !news {
		return server, err
	}
	return server, l.update(c.Guild, func(g *Game) error {
		if renamed(g.tx) {
			g.Enrol(c)
		}
		g.setOptions(Settings{Locale: locale})
		return nil
	})
}

func (g *Game) exportLoaded(id storage.PlayerID, d Dossier) {
	var sets []string
	for q := range g.tx.Queue().All() {
		if q.By == id {
			sets = append(sets, q.Puzzle.Set)
		}
	}
	AddSection(d, "queued_sets", slices.Compact(sets))
}

// forgetInQueue leaves the server the puzzles that a player loaded.
func (g *Game) forgetInQueue(id storage.PlayerID) {
	for q := range g.tx.Queue().All() {
		if q.By == id {
			q.By = 0
			g.tx.Queue().Put(q)
		}
	}
}

// Uncredit takes the author's name off the queued puzzles and the days that some proposals became.
func (g *Game) Uncredit(proposals []storage.Proposal) {
	for q := range g.tx.Queue().All() {
		if slices.ContainsFunc(proposals, func(p storage.Proposal) bool { return p.Number == q.Puzzle.Proposal }) {
			q.Puzzle.Author = ""
			g.tx.Queue().Put(q)
		}
	}
	for _, p := range proposals {
		known, _ := g.tx.KnownDrives().Get(p.Puzzle.Fingerprint)
		if day := g.DayAt(known.Day); day.Puzzle.Proposal == p.Number {
			day.Puzzle.Author = ""
			g.putDay(day)
			if day.Message != 0 {
				g.Outdate(storage.EditID{Day: day.Number})
			}
		}
	}
}
