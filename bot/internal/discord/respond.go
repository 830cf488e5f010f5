package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// What the package says on its own.
const (
	sayFailed   = "Sorry, something went wrong on my side. Please try again."
	sayBusy     = "I'm busy and did not act on that. Please try again in a moment."
	sayLateForm = "I was too slow to open the form. Please try again."
	sayAnswered = "Answered."
)

// A placeholder is the message that a deferred reply will edit.
type placeholder int

const (
	noPlaceholder placeholder = iota
	privatePlaceholder
	publicPlaceholder
	ownMessage // the private message whose component was used
)

// A responder answers one interaction, and defers it if the answer is slow.
type responder struct {
	client *Client
	ctx    context.Context
	in     *interaction
	public bool // the command's placeholder is public
	timer  *time.Timer

	lastProgress atomic.Pointer[time.Time]

	// mu is held while sending, which keeps deferral, progress and reply in order.
	mu           sync.Mutex
	placeholder  placeholder
	showProgress bool
	finished     bool
}

// startClock defers the interaction unless finish comes soon.
func (r *responder) startClock() {
	if r.in.Kind == KindAutocomplete {
		return // cannot be deferred
	}
	r.in.progress = r.progress
	r.timer = time.AfterFunc(r.client.times.deferAfter, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.acknowledge()
	})
}

func (r *responder) acknowledge() {
	if r.finished || r.placeholder != noPlaceholder {
		return
	}
	kind := discordgo.InteractionResponseDeferredChannelMessageWithSource
	var data any
	switch {
	case r.in.OnPrivateMessage:
		r.placeholder, kind = ownMessage, discordgo.InteractionResponseDeferredMessageUpdate
	case r.public:
		r.placeholder = publicPlaceholder
	default:
		r.placeholder, data = privatePlaceholder, map[string]any{"flags": discordgo.MessageFlagsEphemeral}
	}
	// A failure may still have arrived, so the reply is tried as an edit regardless.
	r.report("defer", r.callback(kind, data, nil))
}

func (r *responder) progress(m Message) {
	last, now := r.lastProgress.Load(), time.Now()
	if last != nil && now.Sub(*last) < r.client.times.progressGap || !r.lastProgress.CompareAndSwap(last, &now) {
		return
	}
	go func() {
		if !r.mu.TryLock() {
			return // an earlier send is still under way
		}
		defer r.mu.Unlock()
		if r.finished {
			return
		}
		r.acknowledge()
		r.showProgress = true
		_, err := r.client.attempt(r.ctx, r.editCall(m))
		r.report("show progress", err)
	}()
}

// finish delivers the reply, or an apology if Discord refuses its form.
func (r *responder) finish(reply Reply) {
	if r.timer != nil {
		r.timer.Stop()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	err := r.deliver(reply)
	r.report("reply", err)
	if errors.Is(err, ErrInvalid) {
		r.report("apologise", r.deliver(say(sayFailed)))
	}
}

func say(text string) Reply { return Reply{Message: Message{Content: text}} }

func (r *responder) deliver(reply Reply) error {
	if r.placeholder != noPlaceholder {
		return r.deliverLate(reply)
	}
	switch {
	case r.in.Kind == KindAutocomplete:
		choices := wireChoices(reply.Choices[:min(len(reply.Choices), MaxChoices)], r.in.focusedType)
		return r.callback(discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": choices}, nil)
	case reply.Form != nil:
		return r.callback(discordgo.InteractionResponseModal, reply.Form.wire(), nil)
	case reply.Update && r.in.onMessage && (r.in.OnPrivateMessage || reply.Public):
		return r.callback(discordgo.InteractionResponseUpdateMessage, reply.wire(), reply.Files)
	}
	return r.callback(discordgo.InteractionResponseChannelMessageWithSource, reply.wireNew(), reply.Files)
}

func (r *responder) deliverLate(reply Reply) error {
	if reply.Form != nil {
		reply = say(sayLateForm)
	}
	update := reply.Update && r.in.onMessage
	switch {
	case update:
		// On a public message this edits the private placeholder instead.
		return r.edit(reply.Message)
	case r.placeholder == ownMessage && !r.showProgress:
		return r.followUp(reply)
	case reply.Public == (r.placeholder == publicPlaceholder):
		return r.edit(reply.Message)
	}
	// The placeholder has the wrong audience, and a follow-up would take it
	// over, audience and all, unless it is filled first.
	if err := r.edit(Message{Content: sayAnswered}); err != nil {
		return err
	}
	if err := r.followUp(reply); err != nil {
		return err
	}
	_, err := r.client.attempt(r.ctx, call{method: http.MethodDelete, path: r.original(), secret: r.in.token})
	r.report("remove the placeholder", err)
	return nil
}

// wireNew encodes a reply as a new message, whose audience is fixed from then on.
func (reply Reply) wireNew() wireMessage {
	w := reply.wire()
	if !reply.Public {
		w.Flags = discordgo.MessageFlagsEphemeral
	}
	return w
}

func (r *responder) webhook() string  { return "/webhooks/" + r.in.application + "/" + r.in.token }
func (r *responder) original() string { return r.webhook() + "/messages/@original" }

func (r *responder) editCall(m Message) call {
	return call{method: http.MethodPatch, path: r.original(), body: m.wire(), files: m.Files, secret: r.in.token}
}

// How long a send is retried. The first answer is useless after 3 s.
const (
	callbackPatience = 3 * time.Second
	webhookPatience  = 30 * time.Second
)

func (r *responder) edit(m Message) error { return r.retry(r.editCall(m), webhookPatience) }

func (r *responder) followUp(reply Reply) error {
	return r.retry(call{
		method: http.MethodPost, path: r.webhook(), body: reply.wireNew(), files: reply.Files, secret: r.in.token,
	}, webhookPatience)
}

func (r *responder) callback(kind discordgo.InteractionResponseType, data any, files []File) error {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}{kind, data}
	path := "/interactions/" + r.in.ID.String() + "/" + r.in.token + "/callback"
	return r.retry(call{method: http.MethodPost, path: path, body: body, files: files, secret: r.in.token}, callbackPatience)
}

// retry sends k until Discord takes or refuses it. Answers to interactions
// are exempt from the global rate limit, so they are not paced.
func (r *responder) retry(k call, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for try := 0; ; try++ {
		_, err := r.client.attempt(r.ctx, k)
		if err == nil || try > 0 && hasCode(err, codeAcknowledged) {
			return nil
		}
		wait := max(RetryAfter(err), 50*time.Millisecond<<try)
		if !transient(err) || wait > time.Until(deadline) || sleep(r.ctx, wait) != nil {
			return err
		}
	}
}

func (r *responder) report(step string, err error) {
	if err != nil {
		r.client.log.Warn("could not answer an interaction", "step", step, "name", r.in.Name, "guild", r.in.Guild, "error", err)
	}
}
