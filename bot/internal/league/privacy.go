package league

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"clonedrive/storage"
)

// A Dossier is everything that a server holds about one player, by the names
// that its sections have in their export. It has no empty section.
type Dossier map[string]any

// Dossier returns the caller's data.
func (l *League) Dossier(c Caller) (Dossier, error) {
	return Answer(l.view, c.Guild, func(g *Game) (Dossier, error) { return g.dossier(c.Player), nil })
}

func (g *Game) dossier(id storage.PlayerID) Dossier {
	d := Dossier(g.tx.RecordsOf(id))
	g.exportRoleChanges(id, d)
	g.exportHashedSightings(id, d)
	g.exportReplacement(id, d)
	g.exportBar(id, d)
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

// erase takes a player out of the records that are not theirs alone, and then deletes their own, which those steps read.
func (g *Game) erase(id storage.PlayerID) {
	g.callFeatures(func(f Hooks) { f.OnForget(id) })
	g.takeRolesFrom(id)
	g.hashSightings(id)
	g.barFromToday(id)
	g.forgetStandings(id)
	g.forgetInQueue(id)
	g.forgetChanges(id)
	g.recordDeletion(id)
	g.tx.DeleteRecordsOf(id)
}

// Forgetting is what came of forgetting a player.
type Forgetting struct {
	Effects
	Unscored bool // Unscored says that the open day scores no more for them.
	SawAhead bool // SawAhead says that they still count as having seen some drives ahead.
	Unranked bool // Unranked says that they stay outside the standings.
}

// Forget removes the caller from every record and index of the server.
func (l *League) Forget(ctx context.Context, c Caller) (Forgetting, error) {
	return l.forget(ctx, c.Guild, c.Player, l.update, func(*Game) error { return nil })
}

// ErrNobody refuses to forget a player of whom a server holds nothing.
var ErrNobody = Refuse("nobody_to_forget")

// ForgetMember is Forget by an admin. The log does not say who was forgotten.
func (l *League) ForgetMember(ctx context.Context, c Caller, id storage.PlayerID) (Forgetting, error) {
	return l.forget(ctx, c.Guild, id, l.update, func(g *Game) error { return g.noteForgetting(c, id, "forgot") })
}

// ForgetForHost is Forget by the host. It turns no day, so it may work on the database of a bot that is stopped.
func (l *League) ForgetForHost(ctx context.Context, guild storage.GuildID, id storage.PlayerID) error {
	_, err := l.forget(ctx, guild, id, l.amend, func(g *Game) error { return g.noteForgetting(Caller{}, id, ForgotByHost) })
	return err
}

// ForgotByHost is the kind of the change that [League.ForgetForHost] makes.
const ForgotByHost = "host_forgot"

func (g *Game) noteForgetting(c Caller, id storage.PlayerID, kind string) error {
	if !g.dossier(id).personal() {
		return ErrNobody
	}
	g.LogChange(c, storage.Change{Kind: kind})
	return nil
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
	return Answer(l.view, guild, func(g *Game) (storage.Player, error) {
		p, _ := g.tx.Players().Get(id)
		if !g.dossier(id).personal() {
			return p, ErrNobody
		}
		return p, nil
	})
}

func (l *League) forget(ctx context.Context, guild storage.GuildID, id storage.PlayerID, run runner, first func(*Game) error) (f Forgetting, err error) {
	secret, err := l.newSecret()
	if err != nil {
		return f, err
	}
	f.Effects, err = l.correct(ctx, guild, run, func(g *Game) (Effects, error) {
		if err := first(g); err != nil {
			return Effects{}, err
		}
		g.keepSecret(secret)
		g.erase(id)
		f.Unscored, f.SawAhead, f.Unranked = g.IsBarred(id), g.hashedSightingsOf(id) > 0, g.IsUnranked(id)
		return Effects{}, nil
	})
	return f, err
}

// barFromToday bars a player from a second try at the open day. Their win still counts for the server.
func (g *Game) barFromToday(id storage.PlayerID) {
	r := g.ResultOn(g.today.Number, id)
	if !g.IsOpen() || !r.Won() && r.Hints == 0 && !g.insider(id) {
		return
	}
	g.tx.Forgotten().Put(g.barHash(id))
	g.Outdate(storage.EditID{Day: g.today.Number})
	if day := g.today; r.Won() && !g.IsUnranked(id) {
		day.Departed++
		g.putDay(day)
	}
}

func (g *Game) exportBar(id storage.PlayerID, d Dossier) {
	if g.IsBarred(id) {
		d["hash_kept_until_the_close"] = true
	}
}

func (g *Game) barHash(id storage.PlayerID) storage.Hash {
	return storage.Hash(hex.EncodeToString(keyed(g.server, fmt.Sprint("day ", g.today.Number, " player ", id))))
}

// IsBarred reports whether a player has deleted their result of the open day, which then scores no more for them.
// It skips the hash on the many days when nobody has.
func (g *Game) IsBarred(id storage.PlayerID) bool {
	return !g.tx.Forgotten().Empty() && g.tx.Forgotten().Has(g.barHash(id))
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
