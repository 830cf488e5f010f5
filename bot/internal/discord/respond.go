package discord

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// An Excuse is something that the package has to say on its own. [App.Excuse] words it.
type Excuse string

// The excuses.
const (
	Failed    Excuse = "failed"     // A handler panicked, or Discord refused its reply.
	Busy      Excuse = "busy"       // The request was not handled.
	LateForm  Excuse = "late_form"  // A form cannot open after a deferral.
	Answered  Excuse = "answered"   // This goes in a placeholder whose reply went elsewhere.
	NoUploads Excuse = "no_uploads" // This goes under a reply that had to go without its files, since uploads are limited.
	FilesLost Excuse = "files_lost" // A reply went without its files for any other reason.
)

// A placeholder is a message that stands in for a slow reply.
type placeholder struct {
	path   string
	public bool
}

// A responder answers one interaction, and defers it if the answer is slow.
type responder struct {
	client *Client
	ctx    context.Context
	in     *interaction
	public bool // public says that the command's placeholder is public.
	word   func(*Request, Excuse) string
	timer  *time.Timer

	lastProgress atomic.Pointer[time.Time]

	// mu is held while sending, which keeps deferral, progress and reply in order.
	mu          sync.Mutex
	deferred    bool
	unconfirmed bool         // unconfirmed says that a first answer was sent, and may have arrived.
	arrived     bool         // arrived says that the deferral after that first answer found it there.
	placeholder *placeholder // placeholder is nil after a deferred update, until there is progress to show.
	noted       bool         // noted says that a follow-up with progress was sent, and may have arrived.
	finished    bool
	receipt     *receipt // receipt is nil unless the handler asked for its reply's id.
}

// startClock defers the interaction unless finish comes soon.
func (r *responder) startClock() {
	if r.in.Kind == KindAutocomplete {
		return // Autocomplete cannot be deferred.
	}
	r.in.progress = r.progress
	r.timer = time.AfterFunc(r.client.times.deferAfter, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.finished {
			r.acknowledge()
		}
	})
}

// acknowledge defers the interaction, once. A failure may still have arrived,
// so the reply is tried as a late one regardless.
func (r *responder) acknowledge() {
	if r.deferred {
		return
	}
	r.deferred = true
	if r.in.onMessage {
		// A deferred update leaves every kind of reply open, to either audience.
		err := r.callback(discordgo.InteractionResponseDeferredMessageUpdate, nil)
		if !r.lostMessage(err) {
			r.noteDeferral(err)
			return
		}
	}
	var data any
	if !r.public {
		data = map[string]any{"flags": discordgo.MessageFlagsEphemeral}
	}
	r.placeholder = &placeholder{path: r.original(), public: r.public}
	r.noteDeferral(r.callback(discordgo.InteractionResponseDeferredChannelMessageWithSource, data))
}

func (r *responder) noteDeferral(err error) {
	r.arrived = r.unconfirmed && hasCode(err, codeAcknowledged)
	if !r.arrived {
		r.report("defer", err)
	}
}

// lostMessage reports whether err says that the component's message is gone,
// which leaves a new message as the only way to reply.
func (r *responder) lostMessage(err error) bool {
	lost := errors.Is(err, ErrNoMessage)
	r.in.onMessage = r.in.onMessage && !lost
	return lost
}

func (r *responder) progress(m Message) {
	last, now := r.lastProgress.Load(), time.Now()
	if last != nil && now.Sub(*last) < r.client.times.progressGap || !r.lastProgress.CompareAndSwap(last, &now) {
		return
	}
	go func() {
		if !r.mu.TryLock() {
			return // An earlier send is still under way.
		}
		defer r.mu.Unlock()
		if r.finished {
			return
		}
		r.acknowledge()
		r.report("show progress", r.show(m))
	}()
}

// show puts m in the placeholder. It makes a private one if need be, so that a component's message is left alone.
func (r *responder) show(m Message) error {
	if r.placeholder != nil {
		_, err := r.client.attempt(r.ctx, r.editCall(r.placeholder.path, m))
		return err
	}
	if r.noted {
		return nil // A user's install allows five follow-ups, and the reply may need the rest.
	}
	r.noted = true
	var note struct{ ID string }
	k := r.followUpCall(Reply{Message: m})
	k.into = &note
	if _, err := r.client.attempt(r.ctx, k); err != nil {
		return err
	}
	r.placeholder = &placeholder{path: r.webhook() + "/messages/" + note.ID}
	return nil
}

// finish delivers the reply, or an apology if Discord refuses its form.
func (r *responder) finish(reply Reply) {
	if r.timer != nil {
		r.timer.Stop()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	if reply.Sent != nil {
		r.receipt = &receipt{}
	}
	var err error
	if len(reply.Files) == 0 {
		err = r.deliver(reply)
	} else {
		err = r.deliverWithFiles(reply)
	}
	r.report("reply", err)
	if err == nil && reply.Sent != nil {
		r.report("find the reply", r.tellSent(reply.Sent))
	}
	if errors.Is(err, ErrInvalid) {
		r.report("apologise", r.deliver(r.excuse(Failed)))
	}
}

// deliverWithFiles sends a reply once more without its files, if it fails with them.
func (r *responder) deliverWithFiles(reply Reply) error {
	err := r.client.upload(r.in.Guild, func() error { return r.deliver(reply) })
	why := NoUploads
	switch {
	case err == nil, hasCode(err, codeAcknowledged, codeTokenExpired, discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeUnknownWebhook):
		return err
	case !errors.Is(err, ErrNoUploads):
		why = FilesLost
		r.client.log.Warn("a reply goes without its files", "name", r.in.Name, "guild", r.in.Guild, "error", err)
	}
	reply.Files, reply.Embeds = nil, append(slices.Clip(reply.Embeds), Embed{Description: r.excuse(why).Content})
	if reply.Instead != nil {
		reply.Message = *reply.Instead
	}
	return r.deliver(reply)
}

func (r *responder) excuse(e Excuse) Reply {
	return Reply{Message: Message{Content: r.word(&r.in.Request, e)}}
}

func (r *responder) deliver(reply Reply) error {
	switch {
	case r.in.Kind == KindAutocomplete:
		choices := wireChoices(reply.Choices[:min(len(reply.Choices), MaxChoices)], r.in.focusedType)
		return r.callback(discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": choices})
	// Large files could use up the 3 s, and a prompt reply would quote a message that others cannot see.
	case r.deferred || sizeOf(reply.Files) > mostPromptBytes || reply.Public && r.in.OnPrivateMessage && !r.replaces(reply):
		return r.deliverLate(reply)
	case reply.Form != nil:
		return r.callback(discordgo.InteractionResponseModal, reply.Form.wire(r.in.ID))
	}
	err := r.deliverPromptly(reply)
	if len(reply.Files) > 0 && err != nil && Temporary(err) {
		r.unconfirmed = true
		return r.deliverLate(reply)
	}
	return err
}

func (r *responder) deliverPromptly(reply Reply) error {
	if r.replaces(reply) {
		if err := r.callback(discordgo.InteractionResponseUpdateMessage, reply.wire(), reply.Files...); !r.lostMessage(err) {
			return err
		}
	}
	return r.callback(discordgo.InteractionResponseChannelMessageWithSource, reply.wireNew(), reply.Files...)
}

// mostPromptBytes of files go in a first answer. With a deferral first, a board's old buttons
// would work until its picture came, and a quick second tap would undo the first.
const mostPromptBytes = 512 << 10

func sizeOf(files []File) (size int) {
	for _, f := range files {
		size += len(f.Data)
	}
	return size
}

// replaces reports whether reply takes the place of the component's message.
func (r *responder) replaces(reply Reply) bool {
	return reply.Update && r.in.onMessage && (r.in.OnPrivateMessage || reply.Public)
}

func (r *responder) deliverLate(reply Reply) error {
	r.acknowledge()
	if r.arrived {
		return nil
	}
	if reply.Form != nil {
		reply = r.excuse(LateForm)
	}
	if r.replaces(reply) {
		if err := r.edit(r.original(), reply.Message); !r.lostMessage(err) {
			return r.tidy(err)
		}
	}
	if r.placeholder == nil {
		return r.followUp(reply)
	}
	// A follow-up would take over an unfilled placeholder, audience and all.
	fits, filling := reply.Public == r.placeholder.public, r.excuse(Answered).Message
	if fits {
		filling = reply.Message
	}
	switch err := r.edit(r.placeholder.path, filling); {
	case errors.Is(err, ErrNoMessage): // The placeholder was deleted meanwhile.
		return r.followUp(reply)
	case err != nil || fits:
		return err
	}
	return r.tidy(r.followUp(reply))
}

// tidy removes the placeholder of a reply that went elsewhere, unless that failed with err.
func (r *responder) tidy(err error) error {
	if err == nil && r.placeholder != nil {
		_, err := r.client.attempt(r.ctx, call{method: http.MethodDelete, path: r.placeholder.path, secret: r.in.token})
		r.report("remove the placeholder", err)
	}
	return err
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

func (r *responder) editCall(path string, m Message) call {
	return call{method: http.MethodPatch, path: path, body: m.wire(), files: m.Files, secret: r.in.token}
}

func (r *responder) followUpCall(reply Reply) call {
	return call{method: http.MethodPost, path: r.webhook(), body: reply.wireNew(), files: reply.Files, secret: r.in.token}
}

// How long a send is retried. The first answer is useless after 3 s.
const (
	callbackPatience = 3 * time.Second
	webhookPatience  = 30 * time.Second
	uploadPatience   = time.Second // After this, the player is better served without the files.
)

func patienceFor(m Message) time.Duration {
	if len(m.Files) > 0 {
		return uploadPatience
	}
	return webhookPatience
}

func (r *responder) edit(path string, m Message) error {
	return r.retry(r.ctx, r.withReceipt(r.editCall(path, m)), patienceFor(m))
}

func (r *responder) followUp(reply Reply) error {
	return r.retry(r.ctx, r.withReceipt(r.followUpCall(reply)), patienceFor(reply.Message))
}

func (r *responder) callback(kind discordgo.InteractionResponseType, data any, files ...File) error {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}{kind, data}
	path := "/interactions/" + r.in.ID.String() + "/" + r.in.token + "/callback"
	k := call{method: http.MethodPost, path: path, body: body, files: files, secret: r.in.token}
	if r.receipt != nil && !r.deferred {
		k.path += "?with_response=true"
		k = r.withReceipt(k)
	}
	var err error
	if len(files) == 0 {
		err = r.race(r.ctx, k, callbackPatience)
	} else {
		// An upload gets one short try, which leaves the time for a deferral.
		ctx, cancel := context.WithTimeout(r.ctx, r.client.times.resendAfter)
		defer cancel()
		_, err = r.client.attempt(ctx, k)
	}
	if hasCode(err, codeAcknowledged) && !r.unconfirmed {
		r.client.noteRival()
	}
	return err
}

// race sends a first answer, and again beside it if that stalls: giving up on
// it instead would fail every time on a slow link. Discord takes only one.
func (r *responder) race(ctx context.Context, k call, patience time.Duration) error {
	wait := r.client.times.resendAfter
	if patience <= wait {
		return r.retry(ctx, k, patience)
	}
	ctx, settle := context.WithCancel(ctx)
	defer settle()
	again := make(chan error, 1)
	timer := time.AfterFunc(wait, func() {
		second := k
		second.spare = true
		err := r.race(ctx, second, patience-wait)
		again <- err
		if err == nil || !Temporary(err) {
			settle()
		}
	})
	err := r.retry(ctx, k, patience)
	switch {
	case timer.Stop():
	case hasCode(err, codeAcknowledged): // The second try got there first.
		return nil
	case err != nil && Temporary(err):
		return <-again
	}
	return err
}

// retry sends k until Discord takes or refuses it. Answers to interactions
// are exempt from the global rate limit, so they are not paced.
func (r *responder) retry(ctx context.Context, k call, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for try := 0; ; try++ {
		_, err := r.client.attempt(ctx, k)
		if err == nil || (try > 0 || k.spare) && hasCode(err, codeAcknowledged) {
			return nil
		}
		wait := max(RetryAfter(err), 50*time.Millisecond<<try)
		if !Temporary(err) || wait > time.Until(deadline) || sleep(ctx, wait) != nil {
			return err
		}
	}
}

func (r *responder) report(step string, err error) {
	if err != nil {
		r.client.log.Warn("could not answer an interaction", "step", step, "name", r.in.Name, "guild", r.in.Guild, "error", err)
	}
}
