package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// harmless are the permissions that give no power over other members or the server, and no exemption from its rules:
// to invite, react, stream, view, write, attach, speak, use emojis, apps and sounds, change one's own nickname,
// and to start threads, polls, events and expressions. Any other is a moderator's, as are those that Discord adds later.
const harmless permissions = 1<<0 | 1<<6 | 1<<9 | 1<<10 | 1<<11 | 1<<12 | 1<<14 | 1<<15 | 1<<16 | 1<<18 | 1<<20 | 1<<21 | 1<<25 | 1<<26 |
	1<<31 | 1<<32 | 1<<35 | 1<<36 | 1<<37 | 1<<38 | 1<<39 | 1<<42 | 1<<43 | 1<<44 | 1<<45 | 1<<46 | 1<<47 | 1<<48 | 1<<49 | 1<<50

// RoleObstacles stand in the way of the bot giving a role. The zero value means that nothing does.
type RoleObstacles struct {
	Powerful  bool // A Powerful role carries a moderator's permissions that @everyone lacks, in the server or in a channel.
	Managed   bool // A Managed role belongs to an integration.
	Forbidden bool // Forbidden says that the bot lacks Manage Roles.
	TooHigh   bool // TooHigh says that the role is not below the bot's highest.
}

// RoleObstacles looks at a role. A deleted one gives ErrNoRole.
func (c *Client) RoleObstacles(ctx context.Context, guild GuildID, id RoleID) (RoleObstacles, error) {
	roles, bot, err := c.standing(ctx, guild)
	i := slices.IndexFunc(roles, func(role wireRole) bool { return role.ID == id.String() })
	if err != nil || i < 0 {
		return RoleObstacles{}, cmp.Or(err, ErrNoRole)
	}
	role, common := roles[i], permissions(0)
	a := RoleObstacles{Managed: role.Managed, TooHigh: true, Forbidden: granted(roles, nil, guild.String(), bot.Roles, "")&manageRoles == 0}
	for _, other := range roles {
		if other.ID == guild.String() {
			common = other.Permissions
		}
		// Of two roles in one position, the older is the higher.
		if slices.Contains(bot.Roles, other.ID) && cmp.Or(other.Position-role.Position, cmp.Compare(id, parseID[RoleID](other.ID))) > 0 {
			a.TooHigh = false
		}
	}
	var channels []struct {
		Overwrites []wireOverwrite `json:"permission_overwrites"`
	}
	if err := c.get(ctx, "/guilds/"+guild.String()+"/channels", &channels); err != nil {
		return RoleObstacles{}, err
	}
	beyond := role.Permissions &^ common
	for _, channel := range channels {
		with := granted(roles, channel.Overwrites, guild.String(), []string{role.ID}, "")
		beyond |= with &^ granted(roles, channel.Overwrites, guild.String(), nil, "")
	}
	a.Powerful = beyond&^harmless != 0
	return a, nil
}

// member returns nil for someone who is not in the server.
func (c *Client) member(ctx context.Context, guild GuildID, user UserID) (member *wireMember, err error) {
	err = c.get(ctx, "/guilds/"+guild.String()+"/members/"+user.String(), &member)
	if hasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser) {
		return nil, nil
	}
	return member, err
}

// IsMember asks whether a user is in a server.
func (c *Client) IsMember(ctx context.Context, guild GuildID, user UserID) (bool, error) {
	member, err := c.member(ctx, guild, user)
	return member != nil, err
}

// RoleNeedsChange reports whether a member has yet to get a role, or to lose it. Someone who has left needs nothing.
func (c *Client) RoleNeedsChange(ctx context.Context, guild GuildID, user UserID, role RoleID, give bool) (bool, error) {
	member, err := c.member(ctx, guild, user)
	return member != nil && slices.Contains(member.Roles, role.String()) != give, err
}

// SetRole gives a member a role, or takes it.
func (c *Client) SetRole(ctx context.Context, guild GuildID, user UserID, role RoleID, give bool) error {
	k := call{method: http.MethodDelete, path: "/guilds/" + guild.String() + "/members/" + user.String() + "/roles/" + role.String()}
	if give {
		k.method = http.MethodPut
	}
	return c.paced(ctx, k)
}
