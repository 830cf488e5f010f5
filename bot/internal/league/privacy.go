package league

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"clonedrive/storage"
)

// Privacy is what the bot holds about each player.
type Privacy struct{ *core }

// A Dossier is everything that a server holds about one player, by the names
// that its sections have in their export. It has no empty section.
type Dossier map[string]any

// Dossier returns the caller's data.
func (l Privacy) Dossier(c Caller) (Dossier, error) {
	return ask(l.core, c.Guild, func(g *game) (Dossier, error) { return g.dossier(c.Player), nil })
}

func (g *game) dossier(id storage.PlayerID) Dossier {
	d := Dossier{}
	for _, t := range tables() {
		t.export(g, id, d)
	}
	return d
}

// Forgetting is what came of forgetting a player.
type Forgetting struct {
	Effects
	Unscored bool // the open day scores no more for them
	Veiled   bool // they still count as having seen some drives ahead
	Unranked bool // they stay outside the standings
}

// Forget removes the caller from every record and index of the server.
func (l Privacy) Forget(ctx context.Context, c Caller) (Forgetting, error) {
	return l.forget(ctx, c.Guild, c.Player, l.update, func(*game) error { return nil })
}

// ErrNobody refuses to forget a player of whom a server holds nothing.
var ErrNobody = Refuse("nobody_to_forget")

// ForgetMember is Forget by an admin. The log does not say who was forgotten.
func (l Privacy) ForgetMember(ctx context.Context, c Caller, id storage.PlayerID) (Forgetting, error) {
	return l.forget(ctx, c.Guild, id, l.update, func(g *game) error { return g.noteForgetting(c, id, "forgot") })
}

// ForgetForHost is Forget by the host. It turns no day, so it may work on the database of a bot that is stopped.
func (l Privacy) ForgetForHost(ctx context.Context, guild storage.GuildID, id storage.PlayerID) error {
	_, err := l.forget(ctx, guild, id, l.still, func(g *game) error { return g.noteForgetting(Caller{}, id, ForgotByHost) })
	return err
}

// ForgotByHost is the kind of the change that [Privacy.ForgetForHost] makes.
const ForgotByHost = "host_forgot"

func (g *game) noteForgetting(c Caller, id storage.PlayerID, kind string) error {
	if !g.dossier(id).personal() {
		return ErrNobody
	}
	g.note(c, Change{Kind: kind})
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

// Known returns what record a server has of a player, or [ErrNobody].
func (l Privacy) Known(guild storage.GuildID, id storage.PlayerID) (storage.Player, error) {
	return ask(l.core, guild, func(g *game) (storage.Player, error) {
		p, _ := g.Players().Get(id)
		if !g.dossier(id).personal() {
			return p, ErrNobody
		}
		return p, nil
	})
}

func (l Privacy) forget(ctx context.Context, guild storage.GuildID, id storage.PlayerID, run runner, first func(*game) error) (f Forgetting, err error) {
	secret, err := l.newSecret()
	if err != nil {
		return f, err
	}
	f.Effects, err = l.correct(ctx, guild, run, func(g *game) (Effects, error) {
		if err := first(g); err != nil {
			return Effects{}, err
		}
		g.keepSecret(secret)
		for _, t := range tables() {
			t.forget(g, id)
		}
		f.Unscored, f.Veiled, f.Unranked = g.forgotten(id), g.veiledOf(id) > 0, g.unranked(id)
		return Effects{}, nil
	})
	return f, err
}

// keepHash bars a player from a second try at the open day. Their win still counts for the server.
func (g *game) keepHash(id storage.PlayerID) {
	r := g.resultOn(g.today.Number, id)
	if !g.isOpen() || !r.Won() && r.Hints == 0 && !g.insider(id) {
		return
	}
	g.Forgotten().Put(g.hash(id))
	g.outdate(storage.EditID{Day: g.today.Number})
	if note := g.footnote(g.today.Number); r.Won() && !g.unranked(id) {
		note.Departed++
		footnotes(g.Tx).Put(note)
	}
}

func (g *game) exportHash(id storage.PlayerID, d Dossier) {
	if g.forgotten(id) {
		d["hash_kept_until_the_close"] = true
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

// An Acquaintance is what answering any request of a player takes.
type Acquaintance struct {
	Bounced  bool   // they have yet to be told that closed DMs switched their reminder off
	Language Locale // that an admin chose for the channel
	Champion storage.RoleID
}

// Meet keeps up to date what is stored of a request: the player's name, the language of their reminder, and the server's own.
func (l Privacy) Meet(c Caller, servers Locale) (a Acquaintance, err error) {
	var renamed, rephrased, moved bool
	look := func(g *game) {
		p, known := g.Players().Get(c.Player)
		w, wished := wishes(g.Tx).Get(c.Player)
		o := g.options()
		a = Acquaintance{w.Bounced, o.Language, o.Champion}
		renamed, rephrased, moved = known && p.Name != c.Name, wished && w.Locale != c.Locale, g.localeChanged(servers)
	}
	// Every request comes this way, and needs no day for it.
	err = l.opts.DB.View(c.Guild, func(tx *storage.Tx) error { look(&game{Tx: tx, server: tx.Server()}); return nil })
	if err != nil || !renamed && !rephrased && !moved {
		return a, err
	}
	return a, l.update(c.Guild, func(g *game) error {
		if look(g); renamed {
			g.Players().Put(g.player(c))
		}
		if w, _ := wishes(g.Tx).Get(c.Player); rephrased {
			w.Locale = c.Locale
			wishes(g.Tx).Put(w)
		}
		g.setOptions(Settings{Locale: servers})
		return nil
	})
}

func (g *game) exportLoaded(id storage.PlayerID, d Dossier) {
	var sets []string
	for q := range queue(g.Tx).All() {
		if q.By == id {
			sets = append(sets, q.Puzzle.Set)
		}
	}
	file(d, "queued_sets", slices.Compact(sets))
}

// forgetInQueue leaves the server the puzzles that a player loaded or proposed.
func (g *game) forgetInQueue(id storage.PlayerID) {
	proposals := g.proposalsBy(id)
	for q := range queue(g.Tx).All() {
		if q.By == id {
			q.By = 0
			queue(g.Tx).Put(q)
		}
		if slices.ContainsFunc(proposals, func(p storage.Proposal) bool { return p.Number == q.Puzzle.Proposal }) {
			q.Puzzle.Author = ""
			queue(g.Tx).Put(q)
		}
	}
}

// uncreditDays takes an author's name off the days that their proposals became.
func (g *game) uncreditDays(id storage.PlayerID) {
	for _, p := range g.proposalsBy(id) {
		known, _ := g.KnownDrives().Get(p.Puzzle.Fingerprint)
		if day, _ := g.Days().Get(known.Day); day.Puzzle.Proposal == p.Number {
			day.Puzzle.Author = ""
			g.putDay(day)
			if day.Message != 0 {
				g.outdate(storage.EditID{Day: day.Number})
			}
		}
	}
}

func (g *game) exportProposals(id storage.PlayerID, d Dossier) {
	proposals := g.proposalsBy(id)
	for i := range proposals { // promoted, one may be today's puzzle
		proposals[i].Puzzle.Par, proposals[i].Puzzle.Solution = 0, ""
	}
	file(d, "proposals", proposals)
}

// forgetProposals empties a player's own proposals, and takes their tests and votes off the others.
func (g *game) forgetProposals(id storage.PlayerID) {
	for test := range g.Playtests().Of(id).All() {
		switch p, _ := g.Proposals().Get(test.Proposal); {
		case p.Author == id:
			p.Decision = cmp.Or(p.Decision, storage.Withdrawn)
			p.Author, p.Puzzle = 0, storage.Puzzle{}
			g.putProposal(p)
		case test.Revision == p.Revision:
			tally(&p, test, -1)
			g.putProposal(p)
		}
	}
}
