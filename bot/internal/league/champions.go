package league

import (
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Discord lists a role's members only to a bot with a privileged intent, so the league records who has the champions' role.
// It holds that record against Discord whenever a week ends, and whenever a member makes a request.

// planChampions has the role go to the champions of the last finished week, and to nobody else. A recount does so when it ends.
func (g *Game) planChampions() {
	if _, recounting := staleAfter(g.tx); recounting {
		return
	}
	due := map[storage.RoleHolder]bool{}
	if role := g.server.Champion; role != 0 {
		for _, row := range g.championsOf(storage.Period{Span: storage.OneWeek, Number: uint32(g.server.NamedWeek)}) {
			due[storage.RoleHolder{Player: row.Player, Role: role}] = true
		}
	}
	for held := range g.tx.RoleHolders().All() {
		if !due[held] {
			g.takeRole(held)
		}
	}
	// Those who have it by the record get it too: they lose it by leaving the server.
	for holder := range due {
		g.giveRole(holder)
	}
}

func (g *Game) giveRole(l storage.RoleHolder) {
	g.tx.RoleHolders().Put(l)
	if pending, _ := g.tx.RoleChanges().Get(l); !pending.Give {
		g.tx.RoleChanges().Put(storage.RoleChange{RoleHolder: l, Give: true})
		g.Wake()
	}
}

// SeeRole takes Discord's word on whether a member has the champions' role. A champion without it gets it.
// Anyone else keeps it, as a moderator's gift, unless the bot has lost track of whom it gave the role.
func (l *League) SeeRole(guild storage.GuildID, holder storage.RoleHolder, has bool) error {
	wrong := func(g *Game) bool {
		if holder.Role != g.server.Champion || g.tx.RoleHolders().Has(holder) == has || g.tx.RoleChanges().Has(holder) {
			return false
		}
		return !has || g.server.UntrackedRole == holder.Role
	}
	if is, err := Answer(l.peek, guild, func(g *Game) (bool, error) { return wrong(g), nil }); err != nil || !is {
		return err
	}
	return l.amend(guild, func(g *Game) error {
		switch is := wrong(g); {
		case is && has:
			g.takeRole(holder)
		case is:
			g.giveRole(holder)
		}
		return nil
	})
}

// doubtRoleHolders is for a server restored from a backup, when nothing says whom the role has gone to since.
// The likeliest players are looked at now, and any other at their next request.
func (g *Game) doubtRoleHolders() {
	const likeliest = 25
	if g.server.Champion == 0 {
		return
	}
	g.server.UntrackedRole = g.server.Champion
	for _, span := range []storage.Span{storage.OneWeek, storage.AllTime} {
		looked := 0
		for row := range g.tx.Standings(calendar.PeriodOf(span, g.today.Number, g.today.Date)).Rows(0) {
			if holder := (storage.RoleHolder{Player: row.Player, Role: g.server.Champion}); !g.tx.RoleHolders().Has(holder) {
				g.takeRole(holder)
			}
			looked++
			if looked == likeliest {
				break
			}
		}
	}
	g.planChampions()
}

func (g *Game) takeRole(l storage.RoleHolder) {
	g.tx.RoleHolders().Delete(l)
	g.tx.RoleChanges().Put(storage.RoleChange{RoleHolder: l})
	g.Wake()
}

// RoleChanges returns some of the roles that are to be given or taken: those that have not failed, or else those that have.
func (l *League) RoleChanges(guild storage.GuildID) ([]storage.RoleChange, error) {
	return Answer(l.view, guild, func(g *Game) ([]storage.RoleChange, error) { return g.nextRoleChanges(), nil })
}

func (g *Game) nextRoleChanges() (fresh []storage.RoleChange) {
	const most = 10
	var failed []storage.RoleChange
	for e := range g.tx.RoleChanges().All() {
		if e.Failed {
			failed = append(failed, e)
			continue
		}
		fresh = append(fresh, e)
		if len(fresh) == most {
			break
		}
	}
	if len(fresh) > 0 {
		return fresh
	}
	return failed
}

// RoleChangeTried records whether a role change is done with. If it has been called off meanwhile, its opposite is still due.
func (l *League) RoleChangeTried(guild storage.GuildID, e storage.RoleChange, done bool) error {
	return l.update(guild, func(g *Game) error {
		switch now, ok := g.tx.RoleChanges().Get(e.RoleHolder); {
		case !ok || now.Give != e.Give:
		case done:
			g.tx.RoleChanges().Delete(e.RoleHolder)
			g.Wake()
		case !now.Failed:
			now.Failed = true
			g.Wake()
			g.tx.RoleChanges().Put(now)
		}
		return nil
	})
}

// dropChampionRole forgets a role that has been deleted.
func (g *Game) dropChampionRole(role storage.RoleID) {
	if g.server.Champion == role {
		g.server.Champion = 0
		g.logOwnChange(storage.Change{Kind: "champion_dropped", Diffs: []storage.Diff{diff("champion", role, 0)}})
		g.planChampions()
	}
	for e := range g.tx.RoleChanges().All() {
		if e.Role == role {
			g.tx.RoleChanges().Delete(e.RoleHolder)
		}
	}
}

func (g *Game) exportRoleChanges(id storage.PlayerID, d Dossier) {
	AddSection(d, "roles_to_change", slices.Collect(g.tx.RoleChanges().Of(id).All()))
}

// takeRolesFrom leaves the player's id in a role change, until the role has been taken back.
func (g *Game) takeRolesFrom(id storage.PlayerID) {
	for held := range g.tx.RoleHolders().Of(id).All() {
		g.takeRole(held)
	}
}
