package localdiscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"time"
)

func (s *Server) getSelf(*call) *response { return ok(s.bot.wire()) }

func (s *Server) createDM(c *call) *response {
	var body struct {
		Recipient ID `json:"recipient_id"`
	}
	if refusal := c.decode(&body); refusal != nil {
		return refusal
	}
	u := s.users[body.Recipient]
	if u == nil || u.Bot {
		return refuse(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	}
	if refusal := s.restricted(OpeningDMsTooFast, Quarantined); refusal != nil {
		return refusal
	}
	s.stats.DMsOpened++
	return ok(s.openDM(u).wire())
}

func inGuild(serve func(*Guild, *call) *response) endpoint {
	return func(s *Server, c *call) *response {
		switch g := s.guildByID[c.id("guild_id")]; {
		case g != nil && g.neverInstalled:
			return tokenOnly(refuse(http.StatusNotFound, 10004, "Unknown Guild"))
		case g == nil || !g.hasBot():
			return refuse(http.StatusNotFound, 10004, "Unknown Guild")
		case g.unavailable:
			return outage()
		default:
			return serve(g, c)
		}
	}
}

func getGuild(g *Guild, _ *call) *response {
	return ok(object{"id": g.ID, "name": g.Name, "roles": wireAll(g.roles, (*Role).wire)})
}

func getRoles(g *Guild, _ *call) *response { return ok(wireAll(g.roles, (*Role).wire)) }

func getChannels(g *Guild, _ *call) *response { return ok(wireAll(g.channels, (*Channel).wire)) }

func getMember(g *Guild, c *call) *response {
	if m := g.members[c.id("user_id")]; m != nil {
		return ok(m.wire())
	}
	return unknownMember()
}

func inChannel(serve func(*Channel, *call) *response) endpoint {
	return func(s *Server, c *call) *response {
		switch ch := s.channels[c.id("channel_id")]; {
		case ch == nil:
			return unknownChannel()
		case ch.context() == inOtherDM || ch.Guild != nil && ch.Guild.neverInstalled:
			return tokenOnly(missingAccess())
		case ch.Guild != nil && !ch.Guild.hasBot() || !ch.botMay(ViewChannel) || ch.botRemoved:
			return missingAccess()
		case ch.Guild != nil && ch.Guild.unavailable:
			return outage()
		default:
			return serve(ch, c)
		}
	}
}

func (c *Channel) botMay(p Permissions) bool { return c.botPermissions()&p == p }

func (c *Channel) get(*call) *response { return ok(c.wire()) }

func (c *Channel) history(k *call) *response {
	query := k.http.URL.Query()
	var check checker
	limit, _ := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	check.between("limit", limit, 1, 100)
	check.require(!query.Has("around"), "around", "The local Discord does not serve this.")
	check.require(!query.Has("before") || !query.Has("after"), "after", "Cannot be used with before.")
	mark, err := ParseID(cmp.Or(query.Get("before"), query.Get("after"), "0"))
	check.require(err == nil, "before", "%v", err)
	if check.refusal != nil {
		return check.refusal
	}
	page := c.public
	switch {
	case !c.botMay(ReadMessageHistory):
		page = nil
	case query.Get("before") != "":
		i, _ := search(page, mark)
		page = page[:i]
	case query.Get("after") != "":
		i, _ := search(page, mark+1)
		page = page[i:min(i+limit, len(page))]
	}
	newestFirst := wireAll(page[max(len(page)-limit, 0):], (*message).wire)
	slices.Reverse(newestFirst)
	return ok(newestFirst)
}

// A nonceUse is the post that last carried a nonce, in any channel.
type nonceUse struct {
	message ID
	at      time.Time
}

func (c *Channel) post(k *call) *response {
	var body struct {
		Nonce        json.RawMessage
		EnforceNonce bool `json:"enforce_nonce"`
		Reference    struct {
			Message ID `json:"message_id"`
		} `json:"message_reference"`
	}
	d, refusal := readDraft(k.Body, k.Files)
	refusal = cmp.Or(refusal, k.decode(&body))
	if refusal != nil {
		return refusal
	}
	var check checker
	nonce := readNonce(&check, body.Nonce)
	check.require(d.Flags.value&FlagPrivate == 0, "flags", "Only a reply to an interaction can be ephemeral.")
	m := Message{Author: c.s.bot.User, Nonce: nonce, ReplyTo: body.Reference.Message}
	if refusal := cmp.Or(check.refusal, c.compose(&m, d, false), c.mayPost(m)); refusal != nil {
		return refusal
	}
	var posted *message
	if use, used := c.s.nonces[nonce]; used && body.EnforceNonce && c.s.opts.Now().Sub(use.at) < c.s.opts.NonceWindow {
		posted = c.s.messages[use.message]
		if posted == nil {
			return unknownMessage()
		}
	} else {
		posted = c.add(m)
	}
	w := posted.wire()
	if nonce != "" {
		w["nonce"] = body.Nonce
		c.s.nonces[nonce] = nonceUse{message: posted.ID, at: posted.Time}
	}
	return ok(w)
}

func readNonce(check *checker, raw json.RawMessage) string {
	var text string
	if len(raw) > 0 && json.Unmarshal(raw, &text) != nil {
		text = string(raw)
		_, err := strconv.ParseInt(text, 10, 64)
		check.require(err == nil, "nonce", "Must be a string or an integer.")
	}
	check.text("nonce", text, 0, 25)
	return text
}

func (c *Channel) mayPost(m Message) *response {
	if u := c.recipient; u != nil {
		if refusal := c.s.restricted(Quarantined); refusal != nil {
			return refusal
		}
		if !u.sharesGuildWithBot() {
			return refuse(http.StatusForbidden, 50278, "Cannot send messages to this user due to having no mutual guilds")
		}
		if u.dmsClosed {
			return refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
		}
	}
	needed := SendMessages
	if c.parent != nil {
		needed = SendMessagesInThreads
	}
	if m.ReplyTo != 0 {
		needed |= ReadMessageHistory
		if _, found := search(c.public, m.ReplyTo); !found {
			return invalid("message_reference", "Unknown message").blaming("") // Anyone may have deleted it.
		}
	}
	return c.mayWrite(needed, len(m.Embeds), len(m.Attachments))
}

func (c *Channel) mayWrite(needed Permissions, embeds, files int) *response {
	if embeds > 0 {
		needed |= EmbedLinks
	}
	if files > 0 {
		needed |= AttachFiles
	}
	switch {
	case !c.botMay(needed):
		return missingPermissions()
	case c.locked:
		return refuse(http.StatusForbidden, 160005, "Thread is locked")
	case c.archived:
		return refuse(http.StatusBadRequest, 50083, "Thread is archived")
	}
	return nil
}

func onMessage(serve func(*message, *call) *response) endpoint {
	return inChannel(func(c *Channel, k *call) *response {
		switch m := c.s.messages[k.id("message_id")]; {
		case m == nil || m.channel != c:
			return unknownMessage()
		case m.Private():
			return unknownMessage().blaming("an ephemeral message cannot be reached through its channel")
		default:
			return serve(m, k)
		}
	})
}

func getMessage(m *message, _ *call) *response {
	if !m.channel.botMay(ReadMessageHistory) {
		return missingAccess()
	}
	return ok(m.wire())
}

func deleteMessage(m *message, _ *call) *response {
	if !m.Author.Bot {
		return missingPermissions().blaming("not the bot's message")
	}
	m.channel.s.remove(m)
	return noContent()
}

func editMessage(m *message, k *call) *response {
	if !m.Author.Bot {
		return refuse(http.StatusForbidden, 50005, "Cannot edit a message authored by another user").blaming("not the bot's message")
	}
	d, refusal := readDraft(k.Body, k.Files)
	if refusal == nil {
		refusal = m.channel.mayWrite(0, len(d.Embeds.value), len(k.Files))
	}
	if refusal == nil {
		refusal = m.edit(d)
	}
	if refusal != nil {
		return refusal
	}
	return ok(m.wire())
}
