package localdiscord

import "slices"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the Server knows.
const (
	ManageGuild           Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	UseExternalEmojis     Permissions = 1 << 18
	UseExternalApps       Permissions = 1 << 50
	CreatePublicThreads   Permissions = 1 << 35
	ManageThreads         Permissions = 1 << 34
	SendMessagesInThreads Permissions = 1 << 38
	CreatePrivateThreads  Permissions = 1 << 36
	ManageRoles           Permissions = 1 << 28
	BypassSlowmode        Permissions = 1 << 52

	// everyoneMay is what the bot and all members have unless a channel denies it.
	everyoneMay = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadMessageHistory | CreatePublicThreads | CreatePrivateThreads | SendMessagesInThreads | UseExternalApps
)

// A Guild is a Discord server.
type Guild struct {
	ID   ID
	Name string

	s              *Server
	bot            *Member
	admins         *Role
	botRole        *Role // botRole is nil until AllowRoles.
	roles          []*Role
	channels       []*Channel
	members        map[ID]*Member
	unavailable    bool
	locale         string
	uploadsLimited bool
	threadsLimited bool
	commandsOnly   bool // commandsOnly says that the guild has the commands even without the bot.
	neverInstalled bool
	denied         Permissions // denied is what the members lack of everyoneMay.
}

// AddGuild creates a guild that has the bot in it. A connected bot is told that it joined.
func (s *Server) AddGuild(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.addGuild(name)
	g.announce("GUILD_CREATE", g.wire())
	return g
}

func (s *Server) addGuild(name string) *Guild {
	g := &Guild{ID: s.ids.fixed(guildID), Name: name, s: s, members: map[ID]*Member{}}
	everyone := &Role{ID: g.ID, Name: "@everyone", guild: g, permissions: everyoneMay}
	g.admins = &Role{ID: s.ids.fixed(builtInRoleID), Name: "Admins", guild: g, permissions: ManageGuild, position: topPosition}
	g.roles = []*Role{everyone, g.admins}
	g.bot = g.join(s.bot)
	s.guilds, s.guildByID[g.ID] = append(s.guilds, g), g
	return g
}

// Guilds lists every guild, with the bot or not, oldest first.
func (s *Server) Guilds() []*Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.guilds)
}

func (g *Guild) hasBot() bool { return g.bot.present() }

// announce sends an event of the GUILDS intent, if the bot is there to hear it.
func (g *Guild) announce(event string, data object) {
	g.s.notify()
	for session := range g.s.gateway.sessionsOf(g.ID) {
		if session.wantsGuilds && g.hasBot() {
			session.dispatch(event, encode(data))
		}
	}
}

// RemoveBot kicks the bot. The guild and its messages stay.
func (g *Guild) RemoveBot() {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	g.announce("GUILD_DELETE", object{"id": g.ID})
	delete(g.members, g.bot.ID)
}

// AddBot invites the bot to a guild that lacks it.
func (g *Guild) AddBot() {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	g.members[g.bot.ID], g.neverInstalled = g.bot, false
	g.announce("GUILD_CREATE", g.wire())
}

// SetOutage begins or ends an outage, in which the guild's routes answer 503 and nobody can act.
func (g *Guild) SetOutage(out bool) {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	g.unavailable = out
	if out {
		g.announce("GUILD_DELETE", object{"id": g.ID, "unavailable": true})
	} else {
		g.announce("GUILD_CREATE", g.wire())
	}
}

// A Role is a role in a guild.
type Role struct {
	ID   ID
	Name string

	guild       *Guild
	permissions Permissions
	mentionable bool
	managed     bool
	position    int
}

// AddRole creates a role that anyone may mention.
func (g *Guild) AddRole(name string) *Role {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	r := &Role{ID: g.s.ids.fixed(roleID), Name: name, guild: g, mentionable: true, position: 1}
	g.roles = append(g.roles, r)
	g.announce("GUILD_ROLE_CREATE", object{"guild_id": g.ID, "role": r.wire()})
	return r
}

// Roles lists @everyone, the admins' role, and then those added.
func (g *Guild) Roles() []*Role {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	return slices.Clone(g.roles)
}

func (g *Guild) role(id ID) *Role {
	if i := slices.IndexFunc(g.roles, func(r *Role) bool { return r.ID == id }); i >= 0 {
		return g.roles[i]
	}
	return nil
}

// SetMentionable says whether the role can be pinged without Mention Everyone.
func (r *Role) SetMentionable(mentionable bool) { r.update(func() { r.mentionable = mentionable }) }

// Delete deletes the role.
func (r *Role) Delete() {
	g := r.guild
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	g.roles = slices.DeleteFunc(g.roles, func(other *Role) bool { return other == r })
	for _, m := range g.members {
		m.roles = slices.DeleteFunc(m.roles, func(id ID) bool { return id == r.ID })
	}
	g.announce("GUILD_ROLE_DELETE", object{"guild_id": g.ID, "role_id": r.ID})
}
