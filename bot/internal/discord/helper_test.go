package discord

import (
	"bytes"
	"cmp"
	"context"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A rig is a client and a local Discord with one server. Every rig's log is
// checked for tokens, and its Discord for violations, when the test ends.
type rig struct {
	*Client
	t       *testing.T
	discord *localdiscord.Server
	guild   *localdiscord.Guild
	general *localdiscord.Channel
	ada     *localdiscord.Member
	logged  *logBuffer

	stop  context.CancelFunc
	ended chan struct{}
	err   error // from Run, once ended is closed
}

// newRig shortens the waits that tests sit through. Those that a loaded
// machine could overrun stay long, unless a test is about them.
func newRig(t *testing.T, opts localdiscord.Options) *rig {
	t.Helper()
	r := &rig{t: t, discord: discordtest.Start(t, opts), logged: &logBuffer{}}
	r.guild = r.discord.AddGuild("Puzzlers")
	r.general, r.ada = r.guild.AddChannel("general"), r.guild.AddMember("Ada")
	log := slog.New(slog.NewTextHandler(r.logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	if r.Client, err = New(Options{Token: r.discord.Token(), APIURL: r.discord.URL(), Log: log}); err != nil {
		t.Fatal(err)
	}
	r.times.deferAfter = time.Hour
	r.times.identifyGap = max(opts.IdentifyGap, 0)
	r.times.backoff = time.Millisecond
	t.Cleanup(func() {
		r.wantNoToken(r.logged.String())
		if t.Failed() {
			t.Logf("the client's log:\n%.5000s", r.logged)
		}
	})
	return r
}

var interactionToken = regexp.MustCompile(`\d{15,}-[A-Z2-7]{26}`)

func (r *rig) wantNoToken(text string) {
	r.t.Helper()
	if strings.Contains(text, r.discord.Token()) || interactionToken.MatchString(text) {
		r.t.Errorf("a token leaked: %s", text)
	}
}

var testCommands = []Command{
	{Name: "echo", Description: "Say it back", Options: []Option{{Name: "text", Description: "What to say", Autocomplete: true}}},
	{Name: "share", Description: "Say it to everyone", Public: true},
}

var hello = Message{Content: "hello"}

func echo(_ context.Context, req *Request) Reply {
	text, _ := req.Text("text")
	return say(cmp.Or(text, req.Name))
}

// start calls Run, until stop or the end of the test.
func (r *rig) start(app App) {
	if app.Commands == nil {
		app.Commands = testCommands
	}
	if app.Handle == nil {
		app.Handle = echo
	}
	app.Excuse = func(_ *Request, e Excuse) string { return string(e) }
	var ctx context.Context
	ctx, r.stop = context.WithCancel(r.t.Context())
	r.ended = make(chan struct{})
	go func() {
		defer close(r.ended)
		r.err = r.Run(ctx, app)
	}()
	r.t.Cleanup(func() { _ = r.wait() })
}

// wait returns what Run returned.
func (r *rig) wait() error {
	r.t.Helper()
	receive(r.t, r.ended)
	if r.err != nil {
		r.wantNoToken(r.err.Error())
	}
	return r.err
}

// serve starts the bot with a handler, and waits until it is ready.
func (r *rig) serve(handle Handler) {
	r.t.Helper()
	r.start(App{Handle: handle})
	r.online()
}

func (r *rig) online() {
	r.t.Helper()
	discordtest.Ready(r.t, r.discord)
	discordtest.Eventually(r.t, "the client to be connected", r.Connected)
}

func (r *rig) channel() ChannelID { return ChannelID(r.general.ID) }

func (r *rig) say(who *localdiscord.Member, text string) *localdiscord.Interaction {
	return who.Slash(r.general, "echo", localdiscord.Text("text", text))
}

func (r *rig) wantReply(in *localdiscord.Interaction, content string) localdiscord.Reply {
	r.t.Helper()
	reply := discordtest.Reply(r.t, in)
	if reply.Content != content {
		r.t.Fatalf("got the reply %q; want %q", reply.Content, content)
	}
	return reply
}

func (r *rig) waitAck(in *localdiscord.Interaction) localdiscord.Ack {
	r.t.Helper()
	ack, err := in.WaitAck(r.t.Context())
	must(r.t, err)
	return ack
}

func (r *rig) waitLog(text string) {
	r.t.Helper()
	discordtest.Eventually(r.t, "the log to say "+text, func() bool { return strings.Contains(r.logged.String(), text) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(discordtest.Patience):
		t.Fatal("waited in vain for a channel")
		panic("unreachable")
	}
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func say(text string) Reply { return Reply{Message: Message{Content: text}} }
