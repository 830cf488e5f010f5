package league

import (
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Discord lists a role's members only to a bot with a privileged intent, so the league records who has the champions' role.
// It holds that record against Discord whenever a week ends, and whenever a member makes a request.

// A Laurel is a role that the bot has given to a player, or is about to.
type Laurel struct {
	Player storage.PlayerID `json:"player"`
	Role   storage.RoleID   `json:"role"`
}

// An Errand is a laurel that Discord has yet to give or take.
type Errand struct {
	Laurel
	Give   bool `json:"give,omitzero"`
	Failed bool `json:"failed,omitzero"` // at the last try
}

func laurelKey(l Laurel) []byte { return append(numberKey(l.Player), numberKey(l.Role)...) }

func laurels(tx *storage.Tx) storage.PlayerTable[Laurel, Laurel] {
	return storage.PlayerTable[Laurel, Laurel]{Table: storage.TableIn(tx, "laurels", laurelKey, itself[Laurel])}
}

func errands(tx *storage.Tx) storage.PlayerTable[Laurel, Errand] {
	return storage.PlayerTable[Laurel, Errand]{Table: storage.TableIn(tx, "errands", laurelKey, func(e Errand) Laurel { return e.Laurel })}
}

// planLaurels has the role go to the champions of the last finished week, and to nobody else. A recount does so when it ends.
func (g *game) planLaurels() {
	if _, recounting := staleAfter(g.Tx); recounting {
		return
	}
	due := map[Laurel]bool{}
	if role := g.options().Champion; role != 0 {
		for _, row := range g.championsOf(storage.Period{Span: storage.OneWeek, Number: uint32(g.server.NamedWeek)}) {
			due[Laurel{row.Player, role}] = true
		}
	}
	for held := range laurels(g.Tx).All() {
		if !due[held] {
			g.takeLaurel(held)
		}
	}
	// Those who have it by the record get it too: they lose it by leaving the server.
	for laurel := range due {
		g.giveLaurel(laurel)
	}
}

func (g *game) giveLaurel(l Laurel) {
	laurels(g.Tx).Put(l)
	if pending, _ := errands(g.Tx).Get(l); !pending.Give {
		errands(g.Tx).Put(Errand{Laurel: l, Give: true})
		g.changed = true
	}
}

// SeeLaurel takes Discord's word on whether a member has the champions' role. A champion without it gets it.
// Anyone else keeps it, as a moderator's gift, unless the bot has lost track of whom it gave the role.
func (l Servers) SeeLaurel(guild storage.GuildID, laurel Laurel, has bool) error {
	wrong := func(g *game) (bool, error) {
		o := g.options()
		if laurel.Role != o.Champion || laurels(g.Tx).Has(laurel) == has || errands(g.Tx).Has(laurel) {
			return false, nil
		}
		return !has || o.Strays == laurel.Role, nil
	}
	if is, err := answerOf(l.peek, guild, wrong); err != nil || !is {
		return err
	}
	return l.still(guild, func(g *game) error {
		switch is, _ := wrong(g); {
		case is && has:
			g.takeLaurel(laurel)
		case is:
			g.giveLaurel(laurel)
		}
		return nil
	})
}

// doubtLaurels is for a server restored from a backup, when nothing says whom the role has gone to since.
// The likeliest players are looked at now, and any other at their next request.
func (g *game) doubtLaurels() {
	const likeliest = 25
	o := g.options()
	if o.Champion == 0 {
		return
	}
	o.Strays = o.Champion
	serverOptions(g.Tx).Put(o)
	g.foldAll()
	for _, span := range []storage.Span{storage.OneWeek, storage.AllTime} {
		looked := 0
		for row := range g.Standings(calendar.PeriodOf(span, g.today.Number, g.today.Date)).Rows(0) {
			if laurel := (Laurel{row.Player, o.Champion}); !laurels(g.Tx).Has(laurel) {
				g.takeLaurel(laurel)
			}
			looked++
			if looked == likeliest {
				break
			}
		}
	}
	g.planLaurels()
}

// Laurels lists the roles that the bot has given in a server.
func Laurels(tx *storage.Tx) []Laurel { return slices.Collect(laurels(tx).All()) }

func (g *game) takeLaurel(l Laurel) {
	laurels(g.Tx).Delete(l)
	errands(g.Tx).Put(Errand{Laurel: l})
	g.changed = true
}

// Errands returns some of the roles that are to be given or taken: those that have not failed, or else those that have.
func (l Outbox) Errands(guild storage.GuildID) ([]Errand, error) {
	return ask(l.core, guild, func(g *game) ([]Errand, error) { return g.nextErrands(), nil })
}

func (g *game) nextErrands() (fresh []Errand) {
	const most = 10
	var failed []Errand
	for e := range errands(g.Tx).All() {
		if e.Failed {
			failed = append(failed, e)
		} else if fresh = append(fresh, e); len(fresh) == most {
			break
		}
	}
	if len(fresh) > 0 {
		return fresh
	}
	return failed
}

// ErrandTried records whether an errand is done with. If it has been called off meanwhile, its opposite is still due.
func (l Outbox) ErrandTried(guild storage.GuildID, e Errand, done bool) error {
	return l.update(guild, func(g *game) error {
		switch now, ok := errands(g.Tx).Get(e.Laurel); {
		case !ok || now.Give != e.Give:
		case done:
			errands(g.Tx).Delete(e.Laurel)
			g.changed = true
		case !now.Failed:
			now.Failed, g.changed = true, true
			errands(g.Tx).Put(now)
		}
		return nil
	})
}

// dropLaurels forgets a role that has been deleted.
func (g *game) dropLaurels(role storage.RoleID) {
	if o := g.options(); o.Champion == role {
		o.Champion = 0
		serverOptions(g.Tx).Put(o)
		g.noteOwn(Change{Kind: "champion_dropped", Diffs: []Diff{diff("champion", role, 0)}})
		g.planLaurels()
	}
	for e := range errands(g.Tx).All() {
		if e.Role == role {
			errands(g.Tx).Delete(e.Laurel)
		}
	}
}

func (g *game) exportLaurels(id storage.PlayerID, d Dossier) {
	file(d, "champion_roles", slices.Collect(laurels(g.Tx).Of(id).All()))
	file(d, "roles_to_change", slices.Collect(errands(g.Tx).Of(id).All()))
}

// forgetLaurels leaves the player's id in an errand, until the role has been taken back.
func (g *game) forgetLaurels(id storage.PlayerID) {
	for held := range laurels(g.Tx).Of(id).All() {
		g.takeLaurel(held)
	}
}

func (a *audit) checkLaurels() {
	readable(func(tx *storage.Tx) storage.Table[Laurel, Laurel] { return laurels(tx).Table })(a)
	for e := range errands(a.Tx).All() {
		if _, held := laurels(a.Tx).Get(e.Laurel); held != e.Give {
			a.report("the champion's role of player %v is both given and taken", e.Player)
		}
	}
}
