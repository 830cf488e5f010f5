package localdiscord

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
)

// Discord's interaction contexts.
const (
	inAGuild  = 0
	inBotDM   = 1
	inOtherDM = 2 // This is a DM between two people, or a group DM.
)

// Install adds the application to the user's own account, if it allows that.
func (m *Member) Install() error {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	if !m.s.allows(userInstall) {
		return errors.New("the application allows no user installs")
	}
	m.user.installed = true
	m.s.notify()
	return nil
}

// Uninstall undoes Install. The bot is not told.
func (m *Member) Uninstall() { m.s.change(func() { m.user.installed = false }) }

// AddGroupDM creates a chat of some people, which the bot is not in. With two people and no name it is their DM.
func (s *Server) AddGroupDM(name string, people ...*Member) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &Channel{ID: s.ids.fixed(channelID), Name: name, s: s, kind: groupDM}
	if name == "" && len(people) == 2 {
		c.kind = dmChannel
	}
	for _, m := range people {
		c.people = append(c.people, m.user)
	}
	s.channels[c.ID] = c
	return c
}

// AddGuildWithoutApp creates a guild that has neither the bot nor its commands, until AddBot.
func (s *Server) AddGuildWithoutApp(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.addGuild(name)
	g.neverInstalled = true
	delete(g.members, g.bot.ID)
	return g
}

// Join puts a member of another guild in this one, and returns them as a member of it.
func (g *Guild) Join(m *Member) *Member {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	return g.join(m.user)
}

// DenyExternalApps takes Use External Apps from the members. While the guild has not
// installed the application, every reply is then private, and the bot gets no error.
func (g *Guild) DenyExternalApps() { g.s.change(func() { g.denied |= UseExternalApps }) }

func (g *Guild) hasApp() bool { return g.hasBot() || g.commandsOnly }

func (u *user) sharesGuildWithBot() bool {
	return slices.ContainsFunc(u.memberships, func(m *Member) bool { return m.present() && m.Guild.hasBot() })
}

func (c *Channel) context() int {
	switch {
	case c.Guild != nil:
		return inAGuild
	case c.recipient != nil:
		return inBotDM
	}
	return inOtherDM
}

// owners are the installs that authorize an interaction.
type owners struct {
	server bool
	user   ID // user is the installer, who need not be the one who acts.
}

func (o owners) wire(c *Channel) object {
	w := object{}
	if o.server {
		w["0"] = "0"
		if c.Guild != nil {
			w["0"] = c.Guild.ID
		}
	}
	if o.user != 0 {
		w["1"] = o.user
	}
	return w
}

// ownersIn returns the installs that the member can use in a channel.
func (m *Member) ownersIn(c *Channel) (o owners) {
	o.server = c.Guild != nil && c.Guild.hasApp() || c.recipient != nil && m.user.sharesGuildWithBot()
	o.user = m.installer()
	return o
}

// installer is the user's id if they have installed the application, and else 0.
func (m *Member) installer() ID {
	if m.user.installed && m.s.allows(userInstall) {
		return m.ID
	}
	return 0
}

// offer returns the installs through which the member is offered a command in a channel. They are zero if it is not offered.
func (m *Member) offer(cmd Command, c *Channel) owners {
	if cmd.Contexts != nil && !slices.Contains(cmd.Contexts, c.context()) || c.Guild != nil && !m.permitted(cmd) {
		return owners{}
	}
	o := m.ownersIn(c)
	if cmd.IntegrationTypes != nil && !slices.Contains(cmd.IntegrationTypes, serverInstall) {
		o.server = false
	}
	if cmd.IntegrationTypes != nil && !slices.Contains(cmd.IntegrationTypes, userInstall) {
		o.user = 0
	}
	return o
}

func (m *Member) permitted(cmd Command) bool {
	if cmd.Permissions == nil || slices.Contains(m.granted, cmd.Name) {
		return true
	}
	needed, _ := strconv.ParseUint(*cmd.Permissions, 10, 64)
	return needed != 0 && Permissions(needed)&^m.permissions() == 0
}

// Commands lists the commands that the member is offered in a channel.
func (m *Member) Commands(c *Channel) []Command {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return slices.DeleteFunc(append([]Command{}, m.s.commands...), func(cmd Command) bool { return m.offer(cmd, c) == owners{} })
}

func (in *Interaction) appPermissions() Permissions {
	const inDMs = EmbedLinks | AttachFiles | MentionEveryone
	switch c := in.channel; {
	case c.context() == inBotDM:
		return inDMs | UseExternalEmojis
	case c.context() == inOtherDM:
		return inDMs
	case !c.Guild.hasApp():
		return in.member.permissions()
	default:
		return c.botPermissions()
	}
}

// forcedFlags are added to every message that the interaction makes.
func (in *Interaction) forcedFlags() Flags {
	const toSpeak = SendMessages | UseExternalApps
	if g := in.channel.Guild; g != nil && !g.hasApp() && in.member.permissions()&toSpeak != toSpeak {
		return FlagPrivate
	}
	return 0
}

// mostFollowUps may follow an interaction that only a user's install authorizes.
const mostFollowUps = 5

func (in *Interaction) mayFollowUp() *response {
	if in.owners.server || in.followUps < mostFollowUps {
		return nil
	}
	return refuse(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages").
		blaming("more than %d follow-ups through a user's install", mostFollowUps)
}

// tokenOnly blames a refusal on the bot, which has called a place where it never was.
func tokenOnly(r *response) *response {
	return r.blaming("only an interaction's token works where the application is not installed")
}
