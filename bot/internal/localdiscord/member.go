package localdiscord

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

type user struct {
	User
	memberships []*Member
	dm          *Channel // dm is nil until opened.
	dmsClosed   bool
	installed   bool
	locale      string
}

func (s *Server) addUser(name string) *user {
	u := &user{User: User{ID: s.ids.fixed(userID), Name: name}}
	s.users[u.ID] = u
	return u
}

// A Member is a user in one guild.
type Member struct {
	ID    ID // ID is the user's.
	Guild *Guild

	s        *Server
	user     *user
	nick     string
	admin    bool
	granted  []string
	roles    []ID
	timedOut time.Time // timedOut is when the timeout ends.
	lastForm string    // lastForm is the custom id of the last form that they saw.
}

// AddMember creates a user and puts them in the guild.
func (g *Guild) AddMember(name string) *Member {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	return g.join(g.s.addUser(name))
}

// AddAdmin is AddMember for someone with Manage Server.
func (g *Guild) AddAdmin(name string) *Member {
	m := g.AddMember(name)
	m.SetAdmin(true)
	return m
}

func (g *Guild) join(u *user) *Member {
	m := &Member{ID: u.ID, Guild: g, s: g.s, user: u}
	g.members[u.ID] = m
	u.memberships = append(u.memberships, m)
	g.s.notify()
	return m
}

// Members lists the people in the guild, oldest user first. The bot is left out.
func (g *Guild) Members() []*Member {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	all := slices.SortedFunc(maps.Values(g.members), func(a, b *Member) int { return cmp.Compare(a.ID, b.ID) })
	return slices.DeleteFunc(all, func(m *Member) bool { return m == g.bot })
}

// Member finds a member by id, or returns nil.
func (g *Guild) Member(id ID) *Member {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	return g.members[id]
}

func (m *Member) present() bool { return m.Guild.members[m.ID] == m }

func (m *Member) shown() User {
	return User{ID: m.ID, Name: cmp.Or(m.nick, m.user.Name), Bot: m.user.Bot}
}

func (m *Member) permissions() Permissions {
	p := everyoneMay &^ m.Guild.denied
	if m.admin {
		p |= ManageGuild
	}
	return m.unlessTimedOut(p)
}

// change applies an edit under the lock, which it takes.
func (s *Server) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	s.notify()
}

// Name is the name that the guild sees.
func (m *Member) Name() string {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return m.shown().Name
}

// Admin reports whether the member has Manage Server.
func (m *Member) Admin() bool {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return m.admin
}

// Rename sets the member's nickname.
func (m *Member) Rename(name string) { m.s.change(func() { m.nick = name }) }

// SetAdmin gives or takes Manage Server.
func (m *Member) SetAdmin(admin bool) { m.s.change(func() { m.admin = admin }) }

// Grant lets the member run a top-level command whatever its default
// permissions, as a guild's managers can. It gives no permission.
func (m *Member) Grant(command string) { m.s.change(func() { m.granted = append(m.granted, command) }) }

// Remove takes the member out of the guild. Without a privileged intent, the bot is not told.
func (m *Member) Remove() { m.s.change(func() { delete(m.Guild.members, m.ID) }) }

// Rejoin undoes Remove. The member comes back without roles.
func (m *Member) Rejoin() { m.s.change(func() { m.Guild.members[m.ID], m.roles = m, nil }) }

// CloseDMs makes the user refuse direct messages.
func (m *Member) CloseDMs() { m.s.change(func() { m.user.dmsClosed = true }) }

// OpenDMs undoes CloseDMs.
func (m *Member) OpenDMs() { m.s.change(func() { m.user.dmsClosed = false }) }

// DMChannel is the user's private channel with the bot.
func (m *Member) DMChannel() *Channel {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return m.s.openDM(m.user)
}

func (s *Server) openDM(u *user) *Channel {
	if u.dm == nil {
		u.dm = &Channel{ID: s.newID(), s: s, kind: dmChannel, recipient: u}
		s.channels[u.dm.ID] = u.dm
	}
	return u.dm
}

// DMs lists all that the member sees in DMChannel, oldest first.
func (m *Member) DMs() []Message { return m.View(m.DMChannel()) }

// View lists a channel's public messages and the member's private replies, oldest first.
func (m *Member) View(c *Channel) []Message {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	view := snapshots(slices.Concat(c.public, c.private[m.ID]))
	slices.SortFunc(view, func(a, b Message) int { return cmp.Compare(a.ID, b.ID) })
	return view
}
