package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// moderation are the permissions that give power over other members, or over the server:
// kick, ban, administrator, the audit log, insights, mentioning everyone, muting, deafening, moving,
// timing out, pinning, and managing channels, the server, messages, nicknames, roles, webhooks, expressions, events and threads.
const moderation permissions = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<5 | 1<<7 | 1<<13 | 1<<17 | 1<<19 | 1<<22 | 1<<23 | 1<<24 |
	1<<27 | 1<<28 | 1<<29 | 1<<30 | 1<<33 | 1<<34 | 1<<40 | 1<<41 | 1<<51

// An Award says what stands in the way of the bot giving a role. The zero Award is nothing.
type Award struct {
	Powerful  bool // it carries a moderator's permissions that @everyone lacks
	Managed   bool // by an integration
	Forbidden bool // the bot lacks Manage Roles
	TooHigh   bool // it is not below the bot's highest role
}

// Award looks at a role. A deleted one gives ErrNoRole.
func (c *Client) Award(ctx context.Context, guild GuildID, id RoleID) (Award, error) {
	roles, bot, err := c.standing(ctx, guild)
	i := slices.IndexFunc(roles, func(role wireRole) bool { return role.ID == id.String() })
	if err != nil || i < 0 {
		return Award{}, cmp.Or(err, ErrNoRole)
	}
	role, common := roles[i], permissions(0)
	a := Award{Managed: role.Managed, TooHigh: true, Forbidden: granted(roles, nil, guild.String(), bot.Roles, "")&manageRoles == 0}
	for _, other := range roles {
		if other.ID == guild.String() {
			common = other.Permissions
		}
		// Of two roles in one position, the older is the higher.
		if slices.Contains(bot.Roles, other.ID) && cmp.Or(other.Position-role.Position, cmp.Compare(id, parseID[RoleID](other.ID))) > 0 {
			a.TooHigh = false
		}
	}
	a.Powerful = role.Permissions&moderation&^common != 0
	return a, nil
}

// Needs reports whether a member has yet to get a role, or to lose it. Someone who has left needs nothing.
func (c *Client) Needs(ctx context.Context, guild GuildID, user UserID, role RoleID, give bool) (bool, error) {
	var member wireMember
	err := c.get(ctx, "/guilds/"+guild.String()+"/members/"+user.String(), &member)
	if hasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser) {
		return false, nil
	}
	return slices.Contains(member.Roles, role.String()) != give, err
}

// SetRole gives a member a role, or takes it.
func (c *Client) SetRole(ctx context.Context, guild GuildID, user UserID, role RoleID, give bool) error {
	k := call{method: http.MethodDelete, path: "/guilds/" + guild.String() + "/members/" + user.String() + "/roles/" + role.String()}
	if give {
		k.method = http.MethodPut
	}
	return c.paced(ctx, k)
}
