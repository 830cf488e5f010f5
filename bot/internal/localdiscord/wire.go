package localdiscord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
)

// An object is JSON on its way to the bot.
type object = map[string]any

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // Only this package's own types come here.
	}
	return data
}

// list makes an empty slice encode as [], never null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func wireAll[T any](items []T, wire func(T) object) []object {
	all := make([]object, len(items))
	for i, item := range items {
		all[i] = wire(item)
	}
	return all
}

const joinedAt = "2020-01-01T00:00:00Z"

func (p Permissions) wire() string { return strconv.FormatUint(uint64(p), 10) }

func (u User) wire() object {
	if u.Bot {
		return object{"id": u.ID, "username": u.Name, "global_name": nil, "discriminator": "0001", "avatar": nil, "bot": true}
	}
	return object{"id": u.ID, "username": "user" + u.ID.String(), "global_name": u.Name, "discriminator": "0", "avatar": nil}
}

func (m *Member) wire() object {
	w := object{"user": m.user.wire(), "nick": nil, "roles": list(slices.Clone(m.roles)), "joined_at": joinedAt, "flags": 0, "communication_disabled_until": nil}
	if !m.timedOut.IsZero() {
		w["communication_disabled_until"] = m.timedOut
	}
	if m.nick != "" {
		w["nick"] = m.nick
	}
	if m.admin {
		w["roles"] = append(slices.Clone(m.roles), m.Guild.admins.ID)
	}
	return w
}

func (r *Role) wire() object {
	return object{"id": r.ID, "name": r.Name, "permissions": r.permissions.wire(), "mentionable": r.mentionable, "managed": r.managed, "position": r.position}
}

func (g *Guild) wire() object {
	return object{
		"id": g.ID, "name": g.Name, "unavailable": false, "joined_at": joinedAt, "preferred_locale": cmp.Or(g.locale, defaultLocale),
		"member_count": len(g.members), "members": []object{g.bot.wire()},
		"roles": wireAll(g.roles, (*Role).wire), "channels": wireAll(g.channels, (*Channel).wire),
	}
}

func (c *Channel) wire() object {
	if c.context() == inOtherDM {
		return object{"id": c.ID, "type": c.kind} // The recipients are not promised.
	}
	if c.kind == dmChannel {
		return object{"id": c.ID, "type": c.kind, "recipients": []object{c.recipient.wire()}}
	}
	w := object{"id": c.ID, "type": c.kind, "name": c.Name, "guild_id": c.Guild.ID}
	if c.parent != nil {
		w["parent_id"], w["thread_metadata"] = c.parent.ID, object{"archived": c.archived, "locked": c.locked}
		return w
	}
	const forRole, forMember = 0, 1
	overwrites := []object{}
	if c.allow|c.deny != 0 {
		overwrites = append(overwrites, object{"id": c.s.bot.ID, "type": forMember, "allow": c.allow.wire(), "deny": c.deny.wire()})
	}
	for role, allow := range c.roleAllows {
		overwrites = append(overwrites, object{"id": role, "type": forRole, "allow": allow.wire(), "deny": "0"})
	}
	w["permission_overwrites"] = overwrites
	return w
}

func (m *message) wire() object {
	const plain, reply, commandReply = 0, 19, 20
	w := object{
		"id": m.ID, "channel_id": m.Channel, "type": plain, "author": m.Author.wire(), "timestamp": m.Time, "flags": m.Flags,
		"content": m.Content, "embeds": list(m.Embeds), "components": list(m.Components), "attachments": list(m.Attachments),
		"mention_everyone": m.Pinged.Everyone, "mention_roles": list(m.Highlights),
	}
	if !m.Author.Bot && m.channel.Guild != nil {
		w["content"] = "" // The content needs the privileged Message Content intent.
	}
	if m.ReplyTo != 0 {
		w["type"], w["message_reference"] = reply, object{"message_id": m.ReplyTo, "channel_id": m.Channel}
	}
	if m.origin != 0 {
		kind := componentInteraction
		if m.Command != "" {
			w["type"], kind = commandReply, commandInteraction
		}
		w["webhook_id"], w["application_id"] = m.Author.ID, m.Author.ID
		w["interaction_metadata"] = object{"id": m.origin, "type": kind, "user": m.Invoker.wire()}
	}
	return w
}
