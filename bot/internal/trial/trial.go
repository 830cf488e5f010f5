// Package trial tries every kind of request that the bot makes, in one channel,
// and cleans up. It reads and writes no game data.
package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// A Step is one line of the outcome.
type Step struct {
	Subject, Text string
	Failed        bool
	Warning       bool // Warning says that the bot can run, but the host has something to do.
}

// A Trial is one run in one channel.
type Trial struct {
	Client   *discord.Client
	Channel  discord.ChannelID
	Commands []discord.Command
	Now      func() time.Time
	Report   func(Step)

	posted  []discord.MessageID
	threads []discord.ChannelID
}

// check reports a step, and whether it worked.
func (t *Trial) check(subject string, err error, format string, args ...any) bool {
	if err != nil {
		t.Report(Step{Subject: subject, Text: err.Error(), Failed: true})
	} else {
		t.Report(Step{Subject: subject, Text: fmt.Sprintf(format, args...)})
	}
	return err == nil
}

func (t *Trial) warn(subject, format string, args ...any) {
	t.Report(Step{Subject: subject, Text: fmt.Sprintf(format, args...), Warning: true})
}

// Run goes on after a failure wherever a later step can still tell something. It cleans up even if ctx ends.
func (t *Trial) Run(ctx context.Context) {
	name, application, err := t.Client.Visit(ctx)
	if t.check("gateway", err, "connected as %s", name) {
		t.checkCommands(ctx, application)
	}
	if !t.checkChannel(ctx) {
		return
	}
	defer t.cleanUp(context.WithoutCancel(ctx))
	began := t.Now()
	all := samples(words.English(), began)
	post := t.post(ctx, all[0])
	for _, s := range all[1:] {
		t.post(ctx, s)
	}
	if post == 0 || ctx.Err() != nil {
		return
	}
	edit := all[0].message
	edit.Files = nil
	t.check("edit", patiently(ctx, func() error { return t.Client.Edit(ctx, t.Channel, post, edit) }), "edited the post")
	t.replacePicture(ctx, post, all)
	found, ok, err := t.Client.FindPost(ctx, t.Channel, view.Marker(storage.PostID{Day: never, Kind: storage.PuzzlePost}), began)
	if err == nil && (!ok || found != post) {
		err = errors.New("the post is not in the channel's history, so after a crash a day could be posted twice")
	}
	t.check("history", err, "found the post by its marker")
	t.startThread(context.WithoutCancel(ctx), post)
	t.startPrivateThread(context.WithoutCancel(ctx))
}

// replacePicture gives the post a board's picture in place of its own, as each tap on a board does.
func (t *Trial) replacePicture(ctx context.Context, post discord.MessageID, all []sample) {
	edit := all[0].message
	edit.Files = all[slices.IndexFunc(all, func(s sample) bool { return s.kind == "board" })].message.Files
	err := patiently(ctx, func() error { return t.Client.Edit(ctx, t.Channel, post, edit) })
	if errors.Is(err, discord.ErrNoUploads) {
		t.warn("attachment", "%v; boards are shown as text there", err)
		return
	}
	var files []string
	if err == nil {
		files, err = t.Client.FilesOf(ctx, t.Channel, post)
	}
	if want := edit.Files[0].Name; err == nil && !slices.Equal(files, []string{want}) {
		err = fmt.Errorf("the post has the files %q, and should have only %q", files, want)
	}
	t.check("attachment", err, "replaced the post's picture")
}

func (t *Trial) checkCommands(ctx context.Context, application string) {
	stale, err := t.Client.Unregistered(ctx, application, t.Commands)
	if len(stale) > 0 {
		err = fmt.Errorf("missing or out of date: %s; this version's `clonedrive serve` registers them as it starts", strings.Join(stale, ", "))
	}
	t.check("commands", err, "all %d are registered", len(t.Commands))
}

// checkChannel reports whether the channel is worth posting in.
func (t *Trial) checkChannel(ctx context.Context) bool {
	err := t.Client.CheckChannel(ctx, 0, t.Channel, false)
	if errors.Is(err, discord.ErrNoChannel) {
		err = fmt.Errorf("%w; is that the id of a channel, and not of its server?", err)
	}
	return t.check("channel", err, "the bot has every permission that posts need")
}

// post returns 0 for a message that did not arrive. A send is never cut short, which could leave its message behind.
func (t *Trial) post(ctx context.Context, s sample) (id discord.MessageID) {
	if ctx.Err() != nil {
		t.check(s.kind, errors.New("interrupted"), "")
		return 0
	}
	ctx, once := context.WithoutCancel(ctx), discord.Nonce(t.Channel, s.kind, t.Now().UnixNano())
	send := func() (err error) {
		id, err = t.Client.Post(ctx, t.Channel, s.message, once)
		return err
	}
	err := patiently(ctx, send)
	if errors.Is(err, discord.ErrNoUploads) {
		t.warn(s.kind, "%v; the bot goes on without pictures and files there", err)
		s.message.Files = nil
		err = patiently(ctx, send)
	}
	var files []string
	for _, f := range s.message.Files {
		files = append(files, fmt.Sprintf(", with %s of %d KB", f.Name, len(f.Data)>>10))
	}
	if t.check(s.kind, err, "posted the largest%s", strings.Join(files, "")) {
		t.posted = append(t.posted, id)
	}
	return id
}

// patiently tries a call again after a rate limit or a lost answer, as the bot would.
func patiently(ctx context.Context, call func() error) (err error) {
	const tries, longestWait = 3, 30 * time.Second
	for range tries {
		if err = call(); err == nil || !discord.Temporary(err) || discord.RetryAfter(err) > longestWait {
			return err
		}
		select {
		case <-time.After(discord.RetryAfter(err)):
		case <-ctx.Done():
			return err
		}
	}
	return err
}

func (t *Trial) startThread(ctx context.Context, post discord.MessageID) {
	err := patiently(ctx, func() error { return t.Client.StartThread(ctx, t.Channel, post, "Clonedrive doctor") })
	if t.check("thread", err, "started a thread") {
		t.threads = append(t.threads, discord.ChannelID(post))
	}
}

// startPrivateThread only warns where the channel does not allow one, since threads are off by default.
// The start is tried once: it has no nonce, and a second thread would be left behind.
func (t *Trial) startPrivateThread(ctx context.Context) {
	err := t.Client.CheckLounge(ctx, 0, t.Channel)
	if _, denied := errors.AsType[*discord.PermissionError](err); denied || errors.Is(err, discord.ErrNoPrivateThreads) {
		t.warn("private thread", "%v; only a server with thread:true needs one", err)
		return
	}
	var thread discord.ChannelID
	if err == nil {
		thread, err = t.Client.StartPrivateThread(ctx, t.Channel, "Clonedrive doctor")
	}
	if t.check("private thread", err, "started a private thread") {
		t.threads = append(t.threads, thread)
	}
}

func (t *Trial) removeThread(ctx context.Context, thread discord.ChannelID) {
	err := patiently(ctx, func() error { return t.Client.DeleteThread(ctx, thread) })
	if _, denied := errors.AsType[*discord.PermissionError](err); denied {
		if err = t.Client.ArchiveThread(ctx, thread); err == nil {
			t.warn("clean-up", `archived the empty thread "Clonedrive doctor"; deleting it takes Manage Threads, which the bot does not need`)
		}
	} else if err == nil {
		t.check("clean-up", nil, "deleted the thread")
	}
	if err != nil {
		t.check("clean-up", fmt.Errorf("the thread stays: %w", err), "")
	}
}

func (t *Trial) cleanUp(ctx context.Context) {
	for _, thread := range t.threads {
		t.removeThread(ctx, thread)
	}
	deleted := 0
	for _, id := range t.posted {
		err := patiently(ctx, func() error { return t.Client.Delete(ctx, t.Channel, id) })
		if err != nil && !errors.Is(err, discord.ErrNoMessage) {
			t.check("clean-up", fmt.Errorf("message %v stays: %w", id, err), "")
		} else {
			deleted++
		}
	}
	t.check("clean-up", nil, "deleted %d of %d messages", deleted, len(t.posted))
}
