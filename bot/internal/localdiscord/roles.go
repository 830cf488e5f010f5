package localdiscord

import (
	"net/http"
	"slices"
)

// An added role starts at position 1, below the bot's own.
const botPosition, topPosition = 2, 3

// AllowRoles gives the bot a role of its own, as an invitation does, with or without Manage Roles.
func (g *Guild) AllowRoles(allowed bool) {
	g.s.change(func() {
		if g.botRole == nil {
			g.botRole = &Role{ID: g.s.ids.fixed(builtInRoleID), Name: g.s.bot.Name, guild: g, managed: true, position: botPosition}
			g.roles, g.bot.roles = append(g.roles, g.botRole), append(g.bot.roles, g.botRole.ID)
		}
	})
	if allowed {
		g.botRole.Permit(ManageRoles)
	} else {
		g.botRole.Permit(0)
	}
}

// update takes the lock.
func (r *Role) update(edit func()) {
	r.guild.s.change(func() {
		edit()
		r.guild.announce("GUILD_ROLE_UPDATE", object{"guild_id": r.guild.ID, "role": r.wire()})
	})
}

// Permit sets the role's permissions.
func (r *Role) Permit(p Permissions) { r.update(func() { r.permissions = p }) }

// Raise moves the role above the bot's, or back below it.
func (r *Role) Raise(above bool) {
	r.update(func() {
		r.position = 1
		if above {
			r.position = topPosition
		}
	})
}

// GiveRole gives the member a role, as a moderator would.
func (m *Member) GiveRole(r *Role) {
	m.s.change(func() {
		if !slices.Contains(m.roles, r.ID) {
			m.roles = append(m.roles, r.ID)
		}
	})
}

// Roles lists the roles that the member has been given.
func (m *Member) Roles() []ID {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return slices.Clone(m.roles)
}

// setRole gives a member a role, or takes it.
func setRole(g *Guild, c *call) *response {
	m, role := g.members[c.id("user_id")], g.role(c.id("role_id"))
	switch own := g.botRole; {
	case m == nil:
		return unknownMember()
	case role == nil || role.ID == g.ID:
		return refuse(http.StatusNotFound, 10011, "Unknown Role")
	case own == nil || g.bot.unlessTimedOut(own.permissions)&ManageRoles == 0 || role.position >= own.position || role.managed:
		return missingPermissions()
	}
	m.roles = slices.DeleteFunc(m.roles, func(id ID) bool { return id == role.ID })
	if c.Method == http.MethodPut {
		m.roles = append(m.roles, role.ID)
	}
	g.s.notify()
	return noContent()
}
