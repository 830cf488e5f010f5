package discord

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// waitGreetings waits until the bot is back after exactly so many identifies and resumes.
func (r *rig) waitGreetings(identifies, resumes int) {
	r.t.Helper()
	discordtest.Eventually(r.t, "the bot to greet the gateway", func() bool {
		s := r.discord.Stats()
		return s.Identifies+s.Resumes >= identifies+resumes
	})
	r.online()
	if s := r.discord.Stats(); s.Identifies != identifies || s.Resumes != resumes {
		r.t.Errorf("got %d identifies and %d resumes; want %d and %d", s.Identifies, s.Resumes, identifies, resumes)
	}
}

func TestOnlyTheGuildsIntentIsAskedFor(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(echo)
	const guilds = 1 << 0
	if got := r.discord.Stats().Intents; got != guilds {
		t.Errorf("the bot asked for the intents %#b; want only Guilds, %#b", got, guilds)
	}
}

func TestResumeLosesNothing(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]localdiscord.GatewayFault{
		"drop":                      localdiscord.Drop(),
		"close 4000":                localdiscord.CloseWith(4000),
		"close 4008":                localdiscord.CloseWith(4008),
		"reconnect request":         localdiscord.Reconnect(),
		"resumable invalid session": localdiscord.InvalidSession(true),
		"garbage":                   localdiscord.SendRaw("<html>"),
		"null":                      localdiscord.SendRaw("null"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			var handled atomic.Int32
			r.serve(func(ctx context.Context, req *Request) Reply { handled.Add(1); return echo(ctx, req) })
			const rounds = 5
			for range rounds {
				r.discord.Disrupt(fault)
				r.wantReply(r.say(r.ada, "meanwhile"), "meanwhile")
			}
			r.waitGreetings(1, rounds)
			if n := handled.Load(); n != rounds {
				t.Errorf("the handler ran %d times; want %d", n, rounds)
			}
		})
	}
}

// The real Discord differs in these: TLS, HTTP/2, and a token that makes a resume too long for a short frame.
func TestOverTLSWithALongToken(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{Token: strings.Repeat("long.token", 8)})
	behind, err := url.Parse(r.discord.URL())
	must(t, err)
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(behind))
	front.EnableHTTP2 = true
	front.StartTLS()
	t.Cleanup(front.Close)
	r.api.Scheme, r.api.Host, r.roots = "https", front.Listener.Addr().String(), x509.NewCertPool()
	r.roots.AddCert(front.Certificate())
	r.transport.TLSClientConfig = &tls.Config{RootCAs: r.roots}

	r.serve(echo)
	r.discord.Disrupt(localdiscord.Reconnect())
	r.wantReply(r.say(r.ada, "secure"), "secure")
	r.waitGreetings(1, 1)
	r.discord.Disrupt(localdiscord.CloseWith(4004))
	if err := r.wait(); !errors.Is(err, ErrToken) {
		t.Errorf("got %v", err)
	}
}

func TestEndedSessionIdentifiesAfresh(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault   localdiscord.GatewayFault
		resumes int
	}{
		"invalid session": {localdiscord.InvalidSession(false), 0},
		"close 4007":      {localdiscord.CloseWith(4007), 0},
		"close 4009":      {localdiscord.CloseWith(4009), 0},
		"close 1000":      {localdiscord.CloseWith(1000), 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			r.serve(echo)
			r.discord.Disrupt(c.fault)
			r.waitGreetings(2, c.resumes)
			r.wantReply(r.say(r.ada, "back"), "back")
			if n := r.discord.Stats().Registrations; n != 1 {
				t.Errorf("the commands were registered %d times", n)
			}
		})
	}
}

// Each of these hangs discordgo's Open, or makes it identify on its own.
func TestTroubleInPlaceOfReady(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]localdiscord.GatewayFault{
		"reconnect request": localdiscord.Reconnect(),
		"heartbeat ack":     localdiscord.StrayAck(),
		"silence":           localdiscord.Silence(),
		"invalid session":   localdiscord.InvalidSession(false),
		"drop":              localdiscord.Drop(),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			r.times.handshake = time.Second
			r.discord.DisruptHandshakes(fault, 1)
			r.serve(echo)
			r.discord.DisruptHandshakes(fault, 1)
			r.discord.Disrupt(localdiscord.Drop())
			r.online()
			r.wantReply(r.say(r.ada, "back"), "back")
			if s := r.discord.Stats(); s.Identifies < 2 || s.Identifies+s.Resumes < 4 {
				t.Errorf("the faults did not strike: %+v", s)
			}
		})
	}
}

func TestSessionThatCannotBeResumedIsGivenUp(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(echo)
	r.discord.DisruptHandshakes(localdiscord.Drop(), maxFailedResumes)
	r.discord.Disrupt(localdiscord.Drop())
	r.waitGreetings(2, maxFailedResumes)
}

func TestSilenceIsNoticedAndResumed(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{Heartbeat: 400 * time.Millisecond})
	r.serve(echo)
	discordtest.Eventually(t, "heartbeats", func() bool { return r.discord.Stats().Heartbeats >= 2 })
	r.discord.Disrupt(localdiscord.Silence())
	r.wantReply(r.say(r.ada, "anyone?"), "anyone?")
	if s := r.discord.Stats(); s.Identifies != 1 || s.Resumes == 0 {
		t.Errorf("got %+v; want a resume", s)
	}
}

func TestOddEventsLeaveTheConnectionUp(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(echo)
	for _, event := range []string{
		`{"op":1,"d":null}`,
		`{"op":99,"d":{}}`,
		`{"op":0,"s":2,"t":"SOMETHING_NEW","d":{"text":"` + strings.Repeat("x", 70_000) + `"}}`,
		`{"op":0,"s":2,"t":"INTERACTION_CREATE","d":{"id":"1","type":99}}`,
		`{"op":0,"s":2,"t":"INTERACTION_CREATE","d":{"type":2,"data":{}}}`,
		`{"op":0,"s":2,"t":"GUILD_DELETE","d":{"id":[]}}`,
	} {
		r.discord.Disrupt(localdiscord.SendRaw(event))
	}
	r.wantReply(r.say(r.ada, "still here"), "still here")
	discordtest.Eventually(t, "the heartbeat asked for", func() bool { return r.discord.Stats().Heartbeats >= 2 })
	r.waitGreetings(1, 0)
}

func TestRepeatedInteractionRunsOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	var handled atomic.Int32
	r.serve(func(ctx context.Context, req *Request) Reply { handled.Add(1); return echo(ctx, req) })
	in := r.say(r.ada, "once")
	in.Redeliver()
	r.wantReply(in, "once")
	r.discord.Disrupt(localdiscord.InvalidSession(false))
	r.waitGreetings(2, 0)
	in.Redeliver()
	r.wantReply(r.say(r.ada, "next"), "next")
	if n := handled.Load(); n != 2 {
		t.Errorf("the handler ran %d times; want 2", n)
	}
}

func TestFatalCloseCodeEndsRun(t *testing.T) {
	t.Parallel()
	for code, meaning := range map[int]string{
		4004: "token was refused", 4010: "shard is invalid", 4011: "more shards",
		4012: "version", 4013: "intents are invalid", 4014: "intent is not allowed",
	} {
		for _, when := range []string{"identifying", "connected", "resuming"} {
			t.Run(fmt.Sprint(code, " while ", when), func(t *testing.T) {
				t.Parallel()
				r, fatal := newRig(t, localdiscord.Options{}), localdiscord.CloseWith(code)
				switch when {
				case "identifying":
					r.discord.DisruptHandshakes(fatal, 1)
					r.start(App{})
				case "connected":
					r.serve(echo)
					r.discord.Disrupt(fatal)
				case "resuming":
					r.serve(echo)
					r.discord.DisruptHandshakes(fatal, 1)
					r.discord.Disrupt(localdiscord.Drop())
				}
				err := r.wait()
				if !strings.Contains(fmt.Sprint(err), meaning) || errors.Is(err, ErrToken) != (code == 4004) {
					t.Errorf("Run returned %v; want %q", err, meaning)
				}
				if n := r.discord.Stats().Identifies; n != 1 || r.Connected() {
					t.Errorf("%d identifies, connected: %v", n, r.Connected())
				}
			})
		}
	}
}

func TestRefusedTokenEndsRunAtOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	c, err := New(Options{Token: "wrong.token", APIURL: r.discord.URL()})
	must(t, err)
	if err := c.Run(t.Context(), App{Handle: echo}); !errors.Is(err, ErrToken) || strings.Contains(err.Error(), "wrong.token") {
		t.Errorf("got %v", err)
	}
	if s := r.discord.Stats(); s.Requests != 1 || s.Identifies != 0 {
		t.Errorf("got %+v; want one request", s)
	}
}

func TestIdentifyBudgetIsNeverOverdrawn(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{IdentifyBudget: 5})
	r.discord.DisruptHandshakes(localdiscord.InvalidSession(false), 1000)
	r.start(App{})
	r.waitLog("logins are used up")
	r.stop()
	must(t, r.wait())
	if n := r.discord.Stats().Identifies; n != 4 {
		t.Errorf("got %d identifies; want all but a spare one of 5", n)
	}
}

func TestBackoffAloneKeepsADayOfFailuresInBudget(t *testing.T) {
	t.Parallel()
	c, err := New(Options{Token: "token", APIURL: newRig(t, localdiscord.Options{}).discord.URL()})
	must(t, err)
	tries := 0
	for spent := time.Duration(0); spent < 24*time.Hour; tries++ {
		spent += c.backoff(tries)
	}
	if tries < 500 || tries > 1000 {
		t.Errorf("a day holds %d tries; want 500 to 1000", tries)
	}
}

func TestStartOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	for _, path := range []string{"/gateway/bot", "/commands"} {
		for _, f := range []localdiscord.Fault{
			{Status: 500}, {Status: 502, Body: "<html>"}, {Status: 403, Body: "<html>"}, {Status: 401, Body: "<html>"},
			{Cut: true}, {Partial: true}, {RetryAfter: 10 * time.Millisecond},
		} {
			f.Path, f.Times = path, 1
			r.discord.Inject(f)
		}
	}
	r.serve(echo)
	r.wantReply(r.say(r.ada, "up"), "up")
}

func TestRefusedCommandsEndRun(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.start(App{Commands: []Command{{Name: "Shout", Description: "Not lower case"}}})
	if err := r.wait(); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "Shout") {
		t.Errorf("got %v", err)
	}
	r.discord.TakeViolations()
}

func TestThreeShards(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{Shards: 3, IdentifyGap: 50 * time.Millisecond})
	players, channels := []*localdiscord.Member{r.ada}, []*localdiscord.Channel{r.general}
	for range 2 {
		g := r.discord.AddGuild("Another")
		players, channels = append(players, g.AddMember("Bo")), append(channels, g.AddChannel("general"))
	}
	ready := make(chan Ready, 2)
	r.start(App{Ready: func(_ context.Context, now Ready) { ready <- now }})
	if got := receive(t, ready); len(got.Guilds) != 3 {
		t.Errorf("got the servers %v", got.Guilds)
	}
	everyoneIsAnswered := func() {
		for i, p := range players {
			r.wantReply(p.Slash(channels[i], "echo"), "echo")
		}
	}
	everyoneIsAnswered()

	r.discord.Disrupt(localdiscord.InvalidSession(false)) // all three must take turns again
	r.waitGreetings(6, 0)
	everyoneIsAnswered()

	r.discord.DisruptHandshakes(localdiscord.Silence(), 1)
	r.discord.Disrupt(localdiscord.Drop(), 1)
	discordtest.Eventually(t, "one shard to count as down", func() bool { return !r.Connected() })
	r.wantReply(players[2].Slash(channels[2], "echo"), "echo")

	r.discord.Disrupt(localdiscord.CloseWith(4011), 2)
	if err := r.wait(); err == nil || len(ready) != 0 {
		t.Errorf("Run returned %v, with %d more calls of Ready", err, len(ready))
	}
	must(t, r.discord.WaitOffline(t.Context()))
}

func TestJoinsAndRemovals(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	out := r.discord.AddGuild("In an outage")
	out.SetOutage(true)
	ready, news := make(chan Ready, 1), make(chan string, 16)
	tell := func(what string) func(GuildID) { return func(id GuildID) { news <- what + id.String() } }
	want := func(what string, g *localdiscord.Guild) {
		t.Helper()
		if got := receive(t, news); got != what+g.ID.String() {
			t.Fatalf("got %s; want %s%s", got, what, g.ID)
		}
	}
	r.start(App{
		Ready:  func(_ context.Context, now Ready) { ready <- now; panic("costs nothing") },
		Joined: tell("joined "), Removed: tell("removed "), Changed: tell("changed "),
	})
	got := receive(t, ready)
	const needed = 1<<10 | 1<<11 | 1<<14 | 1<<15 | 1<<16 | 1<<35
	if !slices.Equal(got.Guilds, []GuildID{GuildID(r.guild.ID), GuildID(out.ID)}) ||
		!strings.HasSuffix(got.InviteURL, fmt.Sprintf("client_id=%s&scope=bot+applications.commands&permissions=%d", r.discord.Bot().ID, int64(needed))) {
		t.Errorf("got %+v", got)
	}

	out.SetOutage(false) // neither is news
	out.SetOutage(true)
	third := r.discord.AddGuild("New")
	want("joined ", third)
	r.general.Deny(localdiscord.SendMessages)
	want("changed ", r.guild)
	third.RemoveBot()
	want("removed ", third)

	away := r.discord.Inject(localdiscord.Fault{Path: "/gateway/bot", Stall: localdiscord.Forever})
	r.discord.Disrupt(localdiscord.InvalidSession(false))
	third.AddBot()
	r.guild.RemoveBot()
	away.Clear()
	want("joined ", third)
	want("removed ", r.guild)
}

func TestShutdownInterruptsConnecting(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.handshake = time.Hour
	r.discord.DisruptHandshakes(localdiscord.Silence(), 1)
	r.start(App{})
	discordtest.Eventually(t, "an identify", func() bool { return r.discord.Stats().Identifies == 1 })
	r.stop()
	must(t, r.wait())
}

func TestGatewayStaysOnTheStandIn(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	other := discordtest.Start(t, localdiscord.Options{})
	r.discord.Inject(localdiscord.Fault{
		Path: "/gateway/bot", Status: 200, Body: `{"url":"` + strings.Replace(other.URL(), "http", "ws", 1) + `/gateway?v=6"}`,
	})
	r.serve(echo)
	if s := other.Stats(); s != (localdiscord.Stats{}) {
		t.Errorf("the announced host saw %+v", s)
	}
}
