package discord

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// view lists what Ada sees in the channel, with private messages in brackets.
func (r *rig) view() string {
	var seen []string
	for _, m := range r.ada.View(r.general) {
		if m.Private() {
			m.Content = "(" + m.Content + ")"
		}
		seen = append(seen, m.Content)
	}
	return strings.Join(seen, " ")
}

// wantFinalView lets the bot finish, and checks what it left in the channel.
func (r *rig) wantFinalView(want string) {
	r.t.Helper()
	r.stop()
	must(r.t, r.wait())
	if got := r.view(); got != want {
		r.t.Errorf("Ada sees %q; want %q", got, want)
	}
}

// A pace is how a handler comes to its reply.
type pace string

const (
	prompt       pace = "prompt"
	slow         pace = "slow"
	withProgress pace = "with progress"
)

// An origin is where a request comes from. Controls are on a panel that /echo (private) or /share opened.
type origin struct {
	command string
	kind    Kind
}

// play sends one request, runs meanwhile, and only then lets the handler give reply.
func play(t *testing.T, from origin, how pace, reply Reply, meanwhile func(*rig)) *rig {
	t.Helper()
	r := newRig(t, localdiscord.Options{})
	if how == slow {
		r.times.deferAfter = 0
	}
	started, release := make(chan struct{}), make(chan struct{})
	r.serve(func(ctx context.Context, req *Request) Reply {
		if req.Kind != from.kind {
			return servePanel(ctx, req)
		}
		if how == withProgress {
			req.Progress(Message{Content: "working"})
		}
		close(started)
		select {
		case <-release:
		case <-t.Context().Done():
		}
		return reply
	})
	in := r.ada.Slash(r.general, from.command)
	switch from.kind {
	case KindComponent:
		in = r.ada.Click(r.wantReply(in, "panel").ID, "New")
	case KindForm:
		in = r.ada.ForgeForm(r.general, r.wantReply(in, "panel").ID, "moves", nil)
	}
	receive(t, started)
	if how != prompt && !r.waitAck(in).Deferred() {
		t.Error("the request was not deferred")
	}
	if how == withProgress {
		if note := r.wantReply(in, "working"); note.Private() == (from == origin{"share", KindCommand}) {
			t.Errorf("progress has the wrong audience: %+v", note)
		}
	}
	t.Cleanup(func() {
		for _, sent := range in.Replies() {
			if !reply.Public && sent.Content == reply.Content && !sent.Private() {
				t.Errorf("for a moment everyone saw %q", sent.Content)
			}
		}
	})
	meanwhile(r)
	close(release)
	return r
}

func TestReplyLandsTheSameHoweverSlow(t *testing.T) {
	t.Parallel()
	done := Message{Content: "done"}
	replies := []Reply{{Message: done}, {Message: done, Public: true}, {Message: done, Update: true}, {Message: done, Update: true, Public: true}}
	plain := []string{"(done)", "done", "(done)", "done"}
	onPrivate := []string{"(panel) (done)", "(panel) done", "(done)", "(done)"}
	onPublic := []string{"panel (done)", "panel done", "panel (done)", "done"}
	for from, views := range map[origin][]string{
		{"echo", KindCommand}: plain, {"share", KindCommand}: plain,
		{"echo", KindComponent}: onPrivate, {"share", KindComponent}: onPublic,
		{"echo", KindForm}: onPrivate, {"share", KindForm}: onPublic,
	} {
		for i, reply := range replies {
			for _, how := range []pace{prompt, slow, withProgress} {
				t.Run(fmt.Sprintf("%v %s update=%v public=%v", from, how, reply.Update, reply.Public), func(t *testing.T) {
					t.Parallel()
					play(t, from, how, reply, func(*rig) {}).wantFinalView(views[i])
				})
			}
		}
	}
}

func TestReplyOutlivesItsMessage(t *testing.T) {
	t.Parallel()
	for _, from := range []origin{{"echo", KindCommand}, {"share", KindCommand}, {"echo", KindComponent}, {"share", KindForm}} {
		for _, how := range []pace{prompt, slow, withProgress} {
			t.Run(fmt.Sprint(from, how), func(t *testing.T) {
				t.Parallel()
				play(t, from, how, Reply{Message: Message{Content: "done"}, Update: true}, func(r *rig) {
					for _, m := range r.ada.View(r.general) {
						r.discord.DeleteMessage(m.ID)
					}
				}).wantFinalView("(done)")
			})
		}
	}
}

func TestSlowFormAsksToTryAgain(t *testing.T) {
	t.Parallel()
	form := servePanel(t.Context(), &Request{Name: "form"})
	play(t, origin{"share", KindComponent}, slow, form, func(*rig) {}).wantFinalView("panel (" + string(LateForm) + ")")
}

func TestSlowFormFromACommandHasNothingToUpdate(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.deferAfter = 0
	release := make(chan struct{})
	r.serve(func(context.Context, *Request) Reply { <-release; return Reply{Message: panel, Update: true} })
	in := r.ada.ForgeForm(r.general, 0, "moves", nil)
	if ack := r.waitAck(in); ack.Callback != localdiscord.CallbackDefer {
		t.Errorf("got %+v", ack)
	}
	close(release)
	if reply := r.wantReply(in, "panel"); !reply.Private() || len(reply.Attachments) != 1 {
		t.Errorf("got %+v", reply)
	}
}

func TestAReplyWithALargeFileIsDeferredFirst(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(func(context.Context, *Request) Reply {
		return Reply{Message: Message{Files: []File{{Name: "results.csv", Data: make([]byte, mostPromptBytes+1)}}}}
	})
	in := r.say(r.ada, "export")
	if reply := discordtest.Reply(t, in); !in.Ack().Deferred() || reply.Attachments[0].Size != mostPromptBytes+1 {
		t.Errorf("got %+v", in.Ack())
	}
}

func TestProgressThatComesTooFastIsSkipped(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.progressGap = time.Hour
	release := make(chan struct{})
	r.serve(func(_ context.Context, req *Request) Reply {
		for i := range 100 {
			req.Progress(Message{Content: fmt.Sprint(i)})
		}
		<-release
		return say("done")
	})
	in := r.say(r.ada, "load")
	r.wantReply(in, "0")
	close(release)
	r.wantFinalView("(done)")
	if n := len(in.Replies()); n != 2 {
		t.Errorf("got %d edits; want 2", n)
	}
}

func TestRefusedReplyBecomesAnApology(t *testing.T) {
	t.Parallel()
	for _, how := range []pace{prompt, slow} {
		r := play(t, origin{"echo", KindCommand}, how, Reply{}, func(*rig) {})
		r.wantFinalView("(" + string(Failed) + ")")
		if v := r.discord.TakeViolations(); len(v) != 1 || v[0].Code != 50006 {
			t.Errorf("got %v; want one empty message", v)
		}
	}
}

func TestReplyIsRetried(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]localdiscord.Fault{
		"500":           {Status: 500},
		"502 page":      {Status: 502, Body: "<html>"},
		"429":           {RetryAfter: 20 * time.Millisecond},
		"cut":           {Cut: true},
		"answer lost":   {Lose: true},
		"taken but 503": {Lose: true, Status: 503},
	} {
		for _, how := range []pace{prompt, slow} {
			t.Run(fmt.Sprint(name, " ", how), func(t *testing.T) {
				t.Parallel()
				var injected *localdiscord.Injection
				r := play(t, origin{"echo", KindCommand}, how, say("done"), func(r *rig) {
					once := fault
					once.Times = 1
					injected = r.discord.Inject(once)
				})
				r.wantFinalView("(done)")
				if injected.Hits() != 1 || strings.Contains(r.logged.String(), "could not") {
					t.Errorf("%d hits, and the log says %s", injected.Hits(), r.logged)
				}
			})
		}
	}
}

// The rig fails any test whose log holds a token. These failures are the ones that would put it there.
func TestFailedReplyIsLoggedWithoutTokens(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(r *rig, path string) localdiscord.Fault{
		"transport error": func(*rig, string) localdiscord.Fault { return localdiscord.Fault{Cut: true} },
		"echoed by the server": func(r *rig, path string) localdiscord.Fault {
			return localdiscord.Fault{Status: 404, Body: fmt.Sprintf(`{"message":"no %s for %s"}`, path, r.discord.Token())}
		},
		"expired": func(*rig, string) localdiscord.Fault { return localdiscord.Fault{Status: 401, Code: 50027} },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			r.serve(echo)
			r.discord.Inject(localdiscord.Fault{Method: http.MethodPost, Times: 1, Status: 500, Before: func(req localdiscord.Request) {
				if !interactionToken.MatchString(req.Path) {
					t.Errorf("the rig would not notice the token in %s", req.Path)
				}
				r.discord.Inject(fault(r, req.Path))
			}})
			r.say(r.ada, "lost")
			r.waitLog("could not answer")
			if strings.Contains(r.logged.String(), ErrToken.Error()) {
				t.Error("the bot's token was blamed")
			}
		})
	}
}

// discordgo would make all of these wait for one lock.
func TestLateRepliesAreSentSideBySide(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.deferAfter, r.times.request = 0, time.Hour
	release := make(chan struct{})
	r.serve(func(context.Context, *Request) Reply { <-release; return say("done") })
	held := r.discord.Inject(localdiscord.Fault{Method: http.MethodPatch, Stall: localdiscord.Forever})
	defer held.Clear()
	const players = 20
	for range players {
		r.waitAck(r.say(r.guild.AddMember("Player"), "go"))
	}
	close(release)
	discordtest.Eventually(t, "every edit to be under way", func() bool { return held.Hits() == players })
}
