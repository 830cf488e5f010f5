package discord

import (
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// permissions is a set of Discord's permission bits.
type permissions uint64

const (
	administrator  permissions = discordgo.PermissionAdministrator
	manageServer   permissions = discordgo.PermissionManageServer
	viewChannel    permissions = discordgo.PermissionViewChannel
	sendMessages   permissions = discordgo.PermissionSendMessages
	embedLinks     permissions = discordgo.PermissionEmbedLinks
	attachFiles    permissions = discordgo.PermissionAttachFiles
	readHistory    permissions = discordgo.PermissionReadMessageHistory
	mentionAll     permissions = discordgo.PermissionMentionEveryone
	createThreads  permissions = discordgo.PermissionCreatePublicThreads
	privateThreads permissions = discordgo.PermissionCreatePrivateThreads
	sendInThreads  permissions = discordgo.PermissionSendMessagesInThreads
	manageRoles    permissions = discordgo.PermissionManageRoles

	toPost = viewChannel | sendMessages | embedLinks | attachFiles | readHistory
)

func (p permissions) names() []string {
	var names []string
	for _, known := range []struct {
		bit  permissions
		name string
	}{
		{viewChannel, "View Channel"},
		{sendMessages, "Send Messages"},
		{embedLinks, "Embed Links"},
		{attachFiles, "Attach Files"},
		{readHistory, "Read Message History"},
		{createThreads, "Create Public Threads"},
		{privateThreads, "Create Private Threads"},
		{sendInThreads, "Send Messages in Threads"},
	} {
		if p&known.bit != 0 {
			names = append(names, known.name)
		}
	}
	return names
}

func inviteURL(application string) string {
	return "https://discord.com/oauth2/authorize?client_id=" + application +
		"&scope=bot+applications.commands&permissions=" + decimal(toPost|createThreads)
}

// CheckChannel returns nil if the bot can post in a channel, and start threads
// there if asked. Otherwise the error is usually a *PermissionError or ErrNoChannel.
func (c *Client) CheckChannel(ctx context.Context, guild GuildID, channel ChannelID, threads bool) error {
	needed := toPost
	if threads {
		needed |= createThreads
	}
	return c.require(ctx, guild, channel, needed)
}

// CheckEdit returns a *PermissionError if the bot could not later edit its public reply into m.
// The reply itself needs no permission. Discord is not asked, since each request says what the bot may do.
func (r *Request) CheckEdit(m Message) error {
	needed := viewChannel
	if len(m.Embeds) > 0 {
		needed |= embedLinks
	}
	if len(m.Files) > 0 {
		needed |= attachFiles
	}
	if missing := needed &^ r.permissions; missing != 0 {
		return &PermissionError{Missing: missing.names()}
	}
	return nil
}

// ErrNoRole says that a role has been deleted.
var ErrNoRole = errors.New("the role no longer exists")

func (c *Client) role(ctx context.Context, guild GuildID, id RoleID) (wireRole, error) {
	var roles []wireRole
	if err := c.get(ctx, "/guilds/"+guild.String()+"/roles", &roles); err != nil {
		return wireRole{}, err
	}
	if i := slices.IndexFunc(roles, func(role wireRole) bool { return role.ID == id.String() }); i >= 0 {
		return roles[i], nil
	}
	return wireRole{}, ErrNoRole
}

// CheckRole returns ErrNoRole if a role has been deleted.
func (c *Client) CheckRole(ctx context.Context, guild GuildID, id RoleID) error {
	_, err := c.role(ctx, guild, id)
	return err
}

// CanPing reports whether a role's mention in one of the bot's posts would notify its members.
func (c *Client) CanPing(ctx context.Context, guild GuildID, channel ChannelID, id RoleID) (bool, error) {
	role, err := c.role(ctx, guild, id)
	if err != nil || role.Mentionable {
		return err == nil, err
	}
	err = c.require(ctx, guild, channel, mentionAll)
	if _, denied := errors.AsType[*PermissionError](err); denied {
		return false, nil
	}
	return err == nil, err
}

// Invitation returns the invite link if a request comes from a server without the bot: one that has only
// the commands, as after Add App on its profile, or not even those. Otherwise it is empty.
func (c *Client) Invitation(ctx context.Context, r *Request) string {
	if !r.unlisted {
		return ""
	}
	if r.Place == InServer {
		// The gateway's list may be behind, so Discord has the last word.
		err := c.get(ctx, "/guilds/"+r.Guild.String()+"/roles", nil)
		if !hasCode(err, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeMissingAccess) {
			return ""
		}
	}
	return inviteURL(r.application) + "&guild_id=" + r.Guild.String()
}

type wireRole struct {
	ID          string
	Mentionable bool
	Managed     bool
	Position    int
	Permissions permissions `json:"permissions,string"`
}

type wireOverwrite struct {
	ID    string
	Allow permissions `json:"allow,string"`
	Deny  permissions `json:"deny,string"`
}

// require checks the bot's permissions in a channel, which must be in guild unless that is zero.
func (c *Client) require(ctx context.Context, guild GuildID, id ChannelID, needed permissions) error {
	var channel struct {
		Type       discordgo.ChannelType
		Guild      GuildID         `json:"guild_id,string"`
		Overwrites []wireOverwrite `json:"permission_overwrites"`
	}
	switch err := c.get(ctx, "/channels/"+id.String(), &channel); {
	case hasCode(err, discordgo.ErrCodeMissingAccess):
		return &PermissionError{Missing: viewChannel.names()}
	case err != nil:
		return err
	case guild != 0 && channel.Guild != guild:
		return ErrNoChannel
	case needed&privateThreads != 0 && channel.Type != discordgo.ChannelTypeGuildText:
		return ErrNoPrivateThreads
	}
	roles, member, err := c.standing(ctx, channel.Guild)
	if err != nil {
		return err
	}
	has := granted(roles, channel.Overwrites, channel.Guild.String(), member.Roles, decimal(c.self.Load()))
	if missing := needed &^ has; missing != 0 {
		return &PermissionError{Missing: missing.names()}
	}
	if missing := needed &^ (viewChannel | readHistory); missing != 0 && member.timedOut(has) {
		return &PermissionError{Missing: missing.names(), TimedOut: true}
	}
	return nil
}

// standing returns a server's roles, and the bot as its member.
func (c *Client) standing(ctx context.Context, guild GuildID) (roles []wireRole, bot wireMember, err error) {
	self, err := c.selfID(ctx)
	if err == nil {
		err = c.get(ctx, "/guilds/"+guild.String()+"/roles", &roles)
	}
	if err == nil {
		err = c.get(ctx, "/guilds/"+guild.String()+"/members/"+self, &bot)
	}
	return roles, bot, err
}

// granted adds up a member's roles, then applies a channel's overwrites in
// Discord's order: for everyone, for the member's roles together, for the member.
func granted(roles []wireRole, overwrites []wireOverwrite, everyone string, held []string, member string) permissions {
	var p permissions
	for _, role := range roles {
		if role.ID == everyone || slices.Contains(held, role.ID) {
			p |= role.Permissions
		}
	}
	if p&administrator != 0 {
		return ^permissions(0)
	}
	for _, ids := range [][]string{{everyone}, held, {member}} {
		var allow, deny permissions
		for _, o := range overwrites {
			if slices.Contains(ids, o.ID) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		p = p&^deny | allow
	}
	return p
}
