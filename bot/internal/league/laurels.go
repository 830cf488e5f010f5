package league

import (
	"slices"

	"clonedrive/storage"
)

// Discord lists a role's members only to a bot with a privileged intent, so the league records who has the champions' role.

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
		delete(due, held)
	}
	for laurel := range due {
		laurels(g.Tx).Put(laurel)
		errands(g.Tx).Put(Errand{Laurel: laurel, Give: true})
		g.changed = true
	}
}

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
