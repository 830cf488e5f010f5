package discord

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestAStalledFirstAnswerIsSentAgain(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]ld.Fault{
		"once":            {Times: 1, Stall: ld.Forever},
		"twice":           {Times: 2, Stall: ld.Forever},
		"after it landed": {Times: 1},
	} {
		for _, reply := range []Reply{say("done"), {Message: Message{Content: "done", Files: []File{{Name: "a.png", Data: []byte("a")}}}}} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, ld.Options{})
				r.times.resendAfter, r.times.request = 10*time.Millisecond, time.Hour
				r.serve(func(context.Context, *Request) Reply { return reply })
				fault.Path, fault.After = "/callback", func(ld.Request) { <-t.Context().Done() }
				r.discord.Inject(fault)
				in := r.say(r.ada, "hello")
				if got := r.wantReply(in, "done"); len(got.Attachments) != len(reply.Files) || len(r.ada.View(r.general)) != 1 {
					t.Errorf("Ada sees %+v", r.ada.View(r.general))
				}
			})
		}
	}
}

func TestOneUnansweredHeartbeatEndsAConnection(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{Heartbeat: 2 * time.Second})
	r.serve(echo)
	time.Sleep(time.Second) // half way to the next
	r.discord.Disrupt(ld.Silence())
	discordtest.Eventually(t, "a resume", func() bool { return r.discord.Stats().Resumes > 0 })
	if n := r.discord.Stats().Unanswered; n > 2 { // the second is due just as the client gives up
		t.Errorf("%d heartbeats went unanswered", n)
	}
}

func TestClose4003IdentifiesWithoutResuming(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	r.serve(echo)
	r.discord.Disrupt(ld.CloseWith(4003))
	r.online()
	if s := r.discord.Stats(); s.Identifies != 2 || s.Resumes != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestAnEntryPointCommandIsKept(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	r.discord.EnableActivities()
	launch := r.discord.Commands()[0]
	r.serve(echo)
	r.wantReply(r.say(r.ada, "up"), "up")
	if !slices.ContainsFunc(r.discord.Commands(), func(c ld.Command) bool { return c.ID == launch.ID && c.Handler == launch.Handler }) {
		t.Errorf("the commands are %+v", r.discord.Commands())
	}
}

func TestARestrictionPausesEveryDMAndClosesNone(t *testing.T) {
	t.Parallel()
	for _, restriction := range []ld.Restriction{ld.OpeningDMsTooFast, ld.Quarantined, ld.BlockedAtTheEdge} {
		r := newRig(t, ld.Options{})
		r.times.backoff = time.Minute
		r.discord.Restrict(restriction)
		for _, to := range []*ld.Member{r.ada, r.guild.AddMember("Ben")} {
			if err := r.DM(t.Context(), UserID(to.ID), hello, ""); errors.Is(err, ErrDMClosed) || RetryAfter(err) == 0 {
				t.Errorf("%d: got %v", restriction, err)
			}
		}
		if n := r.discord.Stats().Requests; n != 1 {
			t.Errorf("%d: %d requests, want 1", restriction, n)
		}
	}
}

func TestADMChannelIsOpenedOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	for range 3 {
		must(t, r.DM(t.Context(), UserID(r.ada.ID), hello, ""))
	}
	if opened, sent := r.discord.Stats().DMsOpened, len(r.ada.DMs()); opened != 1 || sent != 3 {
		t.Errorf("%d channels were opened for %d messages", opened, sent)
	}
}

func TestEachFormHasANewID(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	r.serve(func(_ context.Context, req *Request) Reply {
		if req.Kind == KindForm {
			return say(req.Name)
		}
		return Reply{Form: &Form{ID: "moves:1", Title: "Moves", Inputs: []Input{{ID: "text", Label: "Text"}}}}
	})
	first, second := discordtest.Reply(t, r.say(r.ada, "a")).Form, discordtest.Reply(t, r.say(r.ada, "b")).Form
	if first.CustomID == second.CustomID {
		t.Errorf("both forms have the id %q", first.CustomID)
	}
	r.wantReply(r.ada.Submit(second, nil), "moves:1")
}

func TestAVisitAnswersNothingAndLeavesTheBotConnected(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	r.serve(echo)
	visitor, err := New(Options{Token: r.discord.Token(), APIURL: r.discord.URL()})
	must(t, err)
	// The visit's own shard, which here stays for as long as the test.
	s := &shard{gateway: visitor.newGateway(wireGateway{}, App{})}
	go func() { _ = s.connect(t.Context()) }()
	receive(t, s.firstReady)
	callbacks := r.discord.Inject(ld.Fault{Path: "/callback"})
	r.wantReply(r.say(r.ada, "once"), "once")
	if name, _, err := visitor.Visit(t.Context()); err != nil || name != r.discord.Bot().Name || callbacks.Hits() != 1 {
		t.Errorf("got %q, %v, after %d answers", name, err, callbacks.Hits())
	}
	r.wantReply(r.say(r.ada, "still"), "still")
}
