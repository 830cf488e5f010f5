package discord

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A gate is a handler that echoes, but holds each text that starts with "hold" until it is opened.
type gate struct {
	entered chan string
	open    chan struct{}
}

func newGate() gate {
	return gate{entered: make(chan string, 1000), open: make(chan struct{})}
}

func (g gate) handle(ctx context.Context, req *Request) Reply {
	text, _ := req.Text("text")
	if strings.HasSuffix(text, "yield") {
		req.Yield()
	}
	if strings.HasPrefix(text, "hold") {
		g.entered <- text
		select {
		case <-g.open:
		case <-ctx.Done():
			return say("cancelled")
		}
	}
	return Reply{Message: Message{Content: text}, Choices: []Choice{{Name: text, Value: text}}}
}

func TestPanicCostsOneReply(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(func(ctx context.Context, req *Request) Reply {
		if text, _ := req.Text("text"); text == "panic" {
			panic("a bug")
		}
		return echo(ctx, req)
	})
	first, second := r.say(r.ada, "panic"), r.say(r.ada, "fine")
	if !r.wantReply(first, string(Failed)).Private() {
		t.Error("the apology is public")
	}
	r.wantReply(second, "fine")
	if got := discordtest.Reply(t, r.ada.Autocomplete(r.general, "echo", "text", "panic")); got.Kind != localdiscord.ReplyChoices {
		t.Errorf("autocomplete got %+v", got)
	}
	r.waitLog("a bug")
}

func TestFloodIsRefusedAndStarvesNobody(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.serve(g.handle)
	var flood []*localdiscord.Interaction
	var want []string
	for i := range 100 {
		want = append(want, fmt.Sprint("hold ", i))
		flood = append(flood, r.say(r.ada, want[i]))
	}
	for _, in := range flood[maxPerPlayer:] {
		r.wantReply(in, string(Busy))
	}
	r.wantReply(r.say(r.guild.AddMember("Bo"), "hello"), "hello")
	if got := discordtest.Reply(t, r.ada.Autocomplete(r.general, "echo", "text", "typing")); len(got.Choices) != 1 {
		t.Errorf("autocomplete got %+v", got)
	}
	got := []string{receive(t, g.entered)}
	if len(g.entered) != 0 {
		t.Error("one player's requests ran side by side")
	}
	close(g.open)
	for i, in := range flood[:maxPerPlayer] {
		r.wantReply(in, want[i])
	}
	for len(g.entered) > 0 {
		got = append(got, <-g.entered)
	}
	if !slices.Equal(got, want[:maxPerPlayer]) {
		t.Errorf("the handler saw %q", got)
	}
	r.wantReply(r.say(r.ada, "later"), "later")
}

func TestTypingDoesNotUseUpCommands(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.serve(g.handle)
	defer close(g.open)
	for range maxPerPlayer {
		r.ada.Autocomplete(r.general, "echo", "text", "hold")
	}
	if got := discordtest.Reply(t, r.ada.Autocomplete(r.general, "echo", "text", "more")); len(got.Choices) != 0 {
		t.Errorf("got %+v; want no suggestions", got)
	}
	r.wantReply(r.say(r.ada, "command"), "command")
}

func TestWaitingRequestIsDeferredToo(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.times.deferAfter = time.Millisecond
	r.serve(g.handle)
	r.say(r.ada, "hold")
	waiting := r.say(r.ada, "second")
	if !r.waitAck(waiting).Deferred() {
		t.Error("it was not deferred")
	}
	close(g.open)
	r.wantReply(waiting, "second")
}

func TestYieldLetsTheNextRequestStart(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.serve(g.handle)
	long := r.say(r.ada, "hold but yield")
	r.wantReply(r.say(r.ada, "quick"), "quick")
	close(g.open)
	r.wantReply(long, "hold but yield")
}

func TestAllPlayersTogetherAreBounded(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.limits = limits{handlers: capacity{quick: 2, patience: time.Hour}, replies: r.limits.replies, inFlight: 3, refusals: 2}
	r.serve(g.handle)
	ask := func(text string) *localdiscord.Interaction { return r.say(r.guild.AddMember("Player"), text) }
	taken := []*localdiscord.Interaction{ask("hold"), ask("hold"), ask("hold")}

	stalled := r.discord.Inject(localdiscord.Fault{Path: "/callback", Stall: localdiscord.Forever})
	refused, dropped := []*localdiscord.Interaction{ask("a"), ask("b")}, ask("c")
	r.waitLog("too busy")
	stalled.Clear()
	for _, in := range refused {
		r.wantReply(in, string(Busy))
	}
	close(g.open)
	for _, in := range taken {
		r.wantReply(in, "hold")
	}
	r.stop()
	must(t, r.wait())
	if ack := dropped.Ack(); ack.Callback != 0 {
		t.Errorf("a request past both bounds got %+v", ack)
	}
	if n := r.Refused(); n != 3 {
		t.Errorf("%d refusals were counted, want 3", n)
	}
}

func TestShutdownFinishesWhatIsInFlight(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.serve(g.handle)
	running, waiting := r.say(r.ada, "hold"), r.say(r.ada, "waiting")
	r.wantReply(r.say(r.guild.AddMember("Bo"), "both are in"), "both are in")
	r.stop()
	must(t, r.discord.WaitOffline(t.Context()))
	select {
	case <-r.ended:
		t.Error("Run returned with a handler running")
	default:
	}
	close(g.open)
	must(t, r.wait())
	if len(running.Replies()) != 1 || len(waiting.Replies()) != 1 || r.view() != "(hold) (waiting)" || r.Connected() {
		t.Errorf("Ada sees %q; connected: %v", r.view(), r.Connected())
	}
}

func TestHandlerCancelledAtShutdownStillReplies(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.times.grace = time.Millisecond
	r.serve(g.handle)
	r.say(r.ada, "hold")
	receive(t, g.entered)
	r.wantFinalView("(cancelled)")
}

func TestSeenInteractionsAreRememberedWithinBounds(t *testing.T) {
	t.Parallel()
	var seen recent
	for id := InteractionID(1); id < 5*remembered; id++ {
		if !seen.add(id) || seen.add(id) || id > remembered && seen.add(id-remembered) {
			t.Fatalf("wrong at id %d", id)
		}
		if n := len(seen.young) + len(seen.old); n > 2*remembered {
			t.Fatalf("it holds %d ids", n)
		}
	}
}
