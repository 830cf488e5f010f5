package localdiscord

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// The ways in which waiting for a reply can fail.
var (
	ErrNotSent  = errors.New("not sent")
	ErrNoAnswer = errors.New("the application did not respond")
	ErrClosed   = errors.New("the local Discord is closed")
)

// Discord's interaction types.
const (
	commandInteraction      = 2
	componentInteraction    = 3
	autocompleteInteraction = 4
	formInteraction         = 5
)

// A Callback is Discord's number for a way to acknowledge an interaction.
type Callback int

// The callbacks.
const (
	CallbackMessage     Callback = 4
	CallbackDefer       Callback = 5
	CallbackDeferUpdate Callback = 6
	CallbackUpdate      Callback = 7
	CallbackChoices     Callback = 8
	CallbackForm        Callback = 9
)

// An Ack is how the bot acknowledged an interaction, and how long after it was sent.
type Ack struct {
	Callback Callback
	After    time.Duration
}

// Deferred reports whether the bot put off its reply.
func (a Ack) Deferred() bool { return a.Callback == CallbackDefer || a.Callback == CallbackDeferUpdate }

// A ReplyKind says what a reply did.
type ReplyKind string

// The kinds of reply.
const (
	ReplyMessage  ReplyKind = "message"   // ReplyMessage is the interaction's own message, sent, filled in or edited.
	ReplyUpdate   ReplyKind = "update"    // ReplyUpdate is an edit of the message whose control was used.
	ReplyFollowUp ReplyKind = "follow-up" // ReplyFollowUp is a further message, sent or edited.
	ReplyForm     ReplyKind = "form"
	ReplyChoices  ReplyKind = "choices"
)

// A Reply is one thing that the bot showed in answer to an interaction.
type Reply struct {
	Kind    ReplyKind `json:"kind"`
	Message `json:"message,omitzero"`
	Form    *Form         `json:"form,omitempty"`
	Choices []Choice      `json:"choices,omitempty"`
	After   time.Duration `json:"-"` // After is counted since the interaction was sent, in real time.
}

// An Interaction is one action of a member, and the bot's answers to it.
type Interaction struct {
	ID ID // ID is 0 if it was not sent.

	// These are fixed once it is sent.
	s       *Server
	err     error
	kind    int
	member  *Member
	channel *Channel
	owners  owners
	command string
	focused OptionType
	source  *message // source is the message whose control was used.
	uploads []Attachment
	token   string
	event   []byte
	sent    time.Time
	held    bool // held says that the bot was not listening at the time, or two were.

	ack       Ack
	original  *message
	created   []*message
	followUps int
	form      *Form // form is set while the form is open.
	replies   []Reply
	changed   chan struct{} // changed is nil while nobody waits.
}

// act sends an interaction whose data comes from build. It takes the lock.
func (m *Member) act(kind int, build func(*Interaction) (object, error)) *Interaction {
	s := m.s
	s.mu.Lock()
	defer s.mu.Unlock()
	in := &Interaction{s: s, kind: kind, member: m}
	data, err := build(in)
	if err != nil {
		in.err = fmt.Errorf("%w: %w", ErrNotSent, err)
		return in
	}
	in.ID = s.newID()
	in.token = in.ID.String() + "-" + rand.Text()
	in.event = encode(in.wire(data))
	s.interactions[in.ID] = in
	s.replaceFiles(nil, in.uploads)
	if s.opts.Forget {
		s.recent = append(s.recent, in)
		s.forget()
	}
	in.sent = time.Now()
	in.held = in.deliver() != 1
	return in
}

func (in *Interaction) wire(data object) object {
	w := object{
		"id": in.ID, "application_id": in.s.bot.ID, "type": in.kind, "token": in.token, "version": 1, "data": data,
		"channel_id": in.channel.ID, "channel": in.channel.wire(), "context": in.channel.context(), "locale": cmp.Or(in.member.user.locale, defaultLocale),
		"app_permissions": in.appPermissions().wire(), "attachment_size_limit": maxFileSize, "entitlements": []object{},
		"authorizing_integration_owners": in.owners.wire(in.channel),
	}
	if g := in.channel.Guild; g != nil {
		member := in.member.wire()
		member["permissions"] = in.member.permissions().wire()
		w["guild_locale"] = cmp.Or(g.locale, defaultLocale)
		w["guild_id"], w["member"] = g.ID, member
	} else {
		w["user"] = in.member.user.wire()
	}
	if in.source != nil {
		w["message"] = in.source.wire()
	}
	return w
}

// deliver counts the sessions that are listening. With none, the event waits
// for a resume, and is lost to a fresh identify.
func (in *Interaction) deliver() (listening int) {
	var guild ID // Direct messages go to shard 0.
	if in.channel.Guild != nil {
		guild = in.channel.Guild.ID
	}
	for session := range in.s.gateway.sessionsOf(guild) {
		if session.dispatch("INTERACTION_CREATE", in.event) {
			listening++
		}
	}
	return listening
}

// interactionOf finds an interaction by its token, which starts with its id.
func (s *Server) interactionOf(token string) *Interaction {
	prefix, _, found := strings.Cut(token, "-")
	if !found {
		return nil
	}
	id, _ := ParseID(prefix)
	if in := s.interactions[id]; in != nil && in.token == token {
		return in
	}
	return nil
}

// remembered is how many settled interactions Options.Forget keeps.
const remembered = 4096

func (s *Server) forget() {
	for len(s.recent) > remembered {
		in := s.recent[0]
		if len(in.replies) == 0 && time.Now().Before(in.deadline()) && in.ack.Callback != CallbackDeferUpdate {
			return
		}
		s.recent[0], s.recent = nil, s.recent[1:]
		delete(s.interactions, in.ID)
		s.replaceFiles(in.uploads, nil)
		for _, m := range in.created {
			if m.Private() {
				s.remove(m)
			}
		}
	}
}

// deadline is when the token dies, as things stand.
func (in *Interaction) deadline() time.Time {
	if in.ack.Callback == 0 {
		return in.sent.Add(in.s.opts.AckLimit)
	}
	return in.sent.Add(in.s.opts.TokenLife)
}

func (in *Interaction) wake() {
	if in.changed != nil {
		close(in.changed)
		in.changed = nil
	}
}

// Err says why Discord's client would not have sent the interaction. It is nil, or wraps ErrNotSent.
func (in *Interaction) Err() error { return in.err }

// Redeliver sends the same interaction to the bot again, as Discord may.
func (in *Interaction) Redeliver() {
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	if in.err == nil {
		in.deliver()
	}
}

// Ack returns the acknowledgement, which is zero until there is one.
func (in *Interaction) Ack() Ack {
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	return in.ack
}

// Replies lists every reply so far, each as it was when sent. A deferral is not one.
func (in *Interaction) Replies() []Reply {
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	return slices.Clone(in.replies)
}

// Wait waits, through any deferral, for a reply that is not Options.Interim, and
// returns the latest. It gives ErrNoAnswer once the bot has missed its deadline.
func (in *Interaction) Wait(ctx context.Context) (Reply, error) {
	interim := in.s.opts.Interim
	return in.WaitFor(ctx, func(r Reply) bool { return interim == nil || r.ID == 0 || !interim(r.Message) })
}

// WaitFor is Wait for the latest reply that matches, such as the last of several edits.
func (in *Interaction) WaitFor(ctx context.Context, match func(Reply) bool) (Reply, error) {
	var found Reply
	err := in.await(ctx, func(_ Ack, replies []Reply) bool {
		for _, r := range slices.Backward(replies) {
			if match(r) {
				found = r
				return true
			}
		}
		return false
	})
	return found, err
}

// WaitAck waits only for the acknowledgement.
func (in *Interaction) WaitAck(ctx context.Context) (Ack, error) {
	err := in.await(ctx, func(ack Ack, _ []Reply) bool { return ack.Callback != 0 })
	return in.Ack(), err
}

// await takes the lock, but calls done without it.
func (in *Interaction) await(ctx context.Context, done func(Ack, []Reply) bool) error {
	if in.err != nil {
		return in.err
	}
	for {
		in.s.mu.Lock()
		if in.changed == nil {
			in.changed = make(chan struct{})
		}
		ack, replies, changed, left := in.ack, in.replies, in.changed, time.Until(in.deadline())
		in.s.mu.Unlock()
		if done(ack, replies) {
			return nil
		}
		if left < 0 {
			return ErrNoAnswer
		}
		select {
		case <-changed:
		case <-time.After(left):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-in.s.stopped:
			return ErrClosed
		}
	}
}
