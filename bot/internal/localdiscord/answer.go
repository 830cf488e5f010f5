package localdiscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"
)

// untimely blames the bot for a late or repeated answer, unless the
// interaction was held up on its way or a fault has struck since.
func (in *Interaction) untimely(r *response, detail string) *response {
	if in.held || !in.s.disturbed.Before(in.sent) {
		return r
	}
	return r.blaming("%s", detail)
}

// fairRetry is when a bot may take its first answer for stalled, and send it again.
const fairRetry = 750 * time.Millisecond

func acknowledged() *response {
	return refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
}

func (s *Server) callback(c *call) *response {
	in := s.interactionOf(c.token())
	unknown := func() *response { return refuse(http.StatusNotFound, 10062, "Unknown interaction") }
	switch {
	case in == nil || in.ID != c.id("interaction_id"):
		return unknown().blaming("no such interaction")
	case in.ack.Callback != 0 && time.Since(in.sent) > fairRetry:
		return acknowledged()
	case in.ack.Callback != 0:
		return in.untimely(acknowledged(), "acknowledged twice")
	case time.Now().After(in.deadline()):
		return in.untimely(unknown(), "not acknowledged within "+s.opts.AckLimit.String())
	}
	var body struct {
		Type Callback
		Data json.RawMessage
	}
	if refusal := c.decode(&body); refusal != nil {
		return refusal
	}
	if body.Data == nil {
		body.Data = []byte("{}")
	}
	if refusal := in.acknowledge(body.Type, body.Data, c.Files); refusal != nil {
		return refusal
	}
	in.ack = Ack{Callback: body.Type, After: time.Since(in.sent)}
	in.wake()
	if c.http.URL.Query().Get("with_response") != "true" {
		return noContent()
	}
	return ok(in.callbackResponse())
}

func (in *Interaction) callbackResponse() object {
	interaction, resource := object{"id": in.ID, "type": in.kind}, object{"type": in.ack.Callback}
	if m := in.original; m != nil {
		interaction["response_message_id"], interaction["response_message_ephemeral"] = m.ID, m.Private()
		interaction["response_message_loading"] = m.Flags&FlagLoading != 0
		if !in.ack.Deferred() {
			resource["message"] = m.wire()
		}
	}
	return object{"interaction": interaction, "resource": resource}
}

func (in *Interaction) acknowledge(kind Callback, data []byte, files []Upload) *response {
	updates := kind == CallbackUpdate || kind == CallbackDeferUpdate
	switch {
	case kind < CallbackMessage || kind > CallbackForm,
		(kind == CallbackChoices) != (in.kind == autocompleteInteraction),
		kind == CallbackForm && in.kind == formInteraction,
		updates && in.kind == commandInteraction:
		return invalid("type", "Callback %d cannot answer an interaction of type %d.", kind, in.kind)
	case updates && in.source == nil:
		return unknownMessage().blaming("a form that a command opened has no message to update")
	case updates && in.s.messages[in.source.ID] == nil:
		return unknownMessage()
	case kind == CallbackChoices:
		return in.suggest(data)
	case kind == CallbackForm:
		return in.openForm(data)
	}
	d, refusal := readDraft(data, files)
	if refusal != nil {
		return refusal
	}
	switch kind {
	case CallbackMessage:
		if in.source != nil && in.source.Private() && (d.Flags.value|in.forcedFlags())&FlagPrivate == 0 {
			in.s.blame("callback", "a public reply quotes a private message, which nobody else can load")
		}
		in.original, refusal = in.send(d, ReplyMessage)
	case CallbackDefer:
		if d.Flags.value&^FlagPrivate != 0 {
			return invalid("data.flags", "A deferral takes only the ephemeral flag.")
		}
		in.original = in.add(Message{Flags: d.Flags.value | FlagLoading})
	case CallbackUpdate:
		refusal = in.edit(in.source, d)
		if refusal == nil {
			in.original = in.source
		}
	default:
		in.original = in.source
	}
	return refusal
}

func (in *Interaction) suggest(data []byte) *response {
	var body struct{ Choices []Choice }
	check := checker{decode(data, "data", &body)}
	check.require(body.Choices != nil, "data.choices", "This field is required.")
	check.choices("data.choices", body.Choices, in.focused)
	if check.refusal == nil {
		in.record(Reply{Kind: ReplyChoices, Choices: body.Choices})
	}
	return check.refusal
}

func (in *Interaction) openForm(data []byte) *response {
	var body struct {
		CustomID   string `json:"custom_id"`
		Title      string
		Components []Component
	}
	check := checker{decode(data, "data", &body)}
	check.text("data.custom_id", body.CustomID, 1, 100)
	check.text("data.title", body.Title, 1, 45)
	inputs := check.form(body.Components)
	if check.refusal == nil {
		if in.member.lastForm == body.CustomID {
			in.s.blame("callback", "a form has the id of the last one, so a phone shows that one's text")
		}
		in.member.lastForm = body.CustomID
		in.form = &Form{Interaction: in.ID, CustomID: body.CustomID, Title: body.Title, Inputs: inputs}
		in.record(Reply{Kind: ReplyForm, Form: in.form})
	}
	return check.refusal
}

func (in *Interaction) record(r Reply) {
	r.After = time.Since(in.sent)
	in.replies = append(in.replies, r)
	in.wake()
}

func (in *Interaction) add(m Message) *message {
	m.Author, m.Invoker, m.Command = in.s.bot.User, in.member.shown(), in.command
	m.Flags |= in.forcedFlags()
	if in.channel.Guild == nil {
		m.Invoker = in.member.user.User
	}
	stored := in.channel.add(m)
	stored.origin, stored.installer = in.ID, in.owners.user
	in.created = append(in.created, stored)
	return stored
}

func (in *Interaction) send(d *draft, kind ReplyKind) (*message, *response) {
	var m Message
	if refusal := in.channel.compose(&m, d, true); refusal != nil {
		return nil, refusal
	}
	stored := in.add(m)
	in.record(Reply{Kind: kind, Message: stored.Message})
	return stored, nil
}

func (in *Interaction) edit(m *message, d *draft) *response {
	if refusal := m.edit(d); refusal != nil {
		return refusal
	}
	kind := ReplyFollowUp
	switch m {
	case in.source:
		kind = ReplyUpdate
	case in.original:
		kind = ReplyMessage
	}
	in.record(Reply{Kind: kind, Message: m.Message})
	return nil
}

func onWebhook(serve func(*Interaction, *call) *response) endpoint {
	return func(s *Server, c *call) *response {
		unknown := func() *response { return refuse(http.StatusNotFound, 10015, "Unknown Webhook") }
		switch in := s.interactionOf(c.token()); {
		case in == nil || c.id("webhook_id") != s.bot.ID:
			return unknown().blaming("no such interaction")
		case in.ack.Callback == 0:
			return in.untimely(unknown(), "the interaction was not acknowledged first")
		case in.original == nil:
			return unknown().blaming("a form or suggestions have no message to edit or follow")
		case time.Now().After(in.deadline()):
			return in.untimely(refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token"), "the interaction's token has expired")
		case in.channel.deleted:
			return unknownChannel()
		default:
			return serve(in, c)
		}
	}
}

func (in *Interaction) followUp(c *call) *response {
	if in.original.Flags&FlagLoading != 0 && in.s.messages[in.original.ID] != nil {
		return in.editReply(in.original, c) // The message keeps the placeholder's audience.
	}
	d, refusal := readDraft(c.Body, c.Files)
	if refusal := cmp.Or(refusal, in.mayFollowUp()); refusal != nil {
		return refusal
	}
	m, refusal := in.send(d, ReplyFollowUp)
	if refusal != nil {
		return refusal
	}
	in.followUps++
	return ok(m.wire())
}

func onReply(serve func(*Interaction, *message, *call) *response) endpoint {
	return onWebhook(func(in *Interaction, c *call) *response {
		m := in.s.messages[cmp.Or(c.id("message_id"), in.original.ID)]
		if m == nil || m != in.original && m.origin != in.ID {
			return unknownMessage()
		}
		return serve(in, m, c)
	})
}

func (in *Interaction) editReply(m *message, c *call) *response {
	d, refusal := readDraft(c.Body, c.Files)
	if refusal == nil {
		refusal = in.edit(m, d)
	}
	if refusal != nil {
		return refusal
	}
	return ok(m.wire())
}

func (in *Interaction) getReply(m *message, _ *call) *response { return ok(m.wire()) }

func (in *Interaction) deleteReply(m *message, _ *call) *response {
	in.s.remove(m)
	return noContent()
}

// blame notes a violation that Discord lets pass, at its users' cost.
func (s *Server) blame(where, detail string) {
	s.violations = append(s.violations, Violation{Where: where, Detail: detail})
}
