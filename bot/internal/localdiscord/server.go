// Package localdiscord is a strict Discord on loopback, for tests, benchmarks
// and the demo. A bot reaches it by REST and gateway at [Server.URL]; the
// caller builds servers, acts as their members and injects faults.
//
//	d, err := localdiscord.Start(localdiscord.Options{})
//	guild := d.AddGuild("Puzzlers")
//	general, ada := guild.AddChannel("general"), guild.AddMember("Ada")
//	// Start the bot with d.URL() and d.Token().
//	err = d.WaitReady(ctx)
//	reply, err := ada.Slash(general, "solve", localdiscord.Text("moves", "B 1:8")).Wait(ctx)
//
// It follows Discord's documentation, and takes the harsher reading where that
// is unclear. Everything is safe for concurrent use. Returned values are
// snapshots whose slices must not be modified.
package localdiscord

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Off lifts a limit in Options, where the field says so.
const Off = -1

// Options adjust a Server. The zero value behaves like Discord.
type Options struct {
	// Token is the one bot token accepted. The default is a fixed string.
	Token string
	// BotName is the bot's user name; "Clonedrive" by default.
	BotName string
	// ServerInstallsOnly makes the application one that users cannot install for themselves.
	ServerInstallsOnly bool
	// Now dates answers, messages, their ids and the nonce window. Deadlines, rate
	// limits and heartbeats use real time. It must not call the Server.
	Now func() time.Time

	// AckLimit is the time to acknowledge an interaction; 3 s by default.
	AckLimit time.Duration
	// TokenLife is the time for edits and follow-ups; 15 minutes by default.
	TokenLife time.Duration
	// NonceWindow is how long a nonce is remembered, by Now; 2 minutes by default.
	NonceWindow time.Duration

	// GlobalLimit is the requests allowed each second; 50 by default, or Off.
	GlobalLimit int
	// RouteLimit is the requests allowed in each RouteWindow to one route of one
	// channel or guild, or Off. The defaults are GlobalLimit and a second.
	RouteLimit  int
	RouteWindow time.Duration

	// Shards and MaxConcurrency are what /gateway/bot recommends; 1 by default.
	Shards, MaxConcurrency int
	// IdentifyGap is the time in which MaxConcurrency shards may identify; 5 s by default, or Off.
	IdentifyGap time.Duration
	// IdentifyBudget is the identifies allowed in a day, 1000 by default. One more resets the token.
	IdentifyBudget int
	// Heartbeat is the interval that the gateway asks for; 41.25 s by default.
	Heartbeat time.Duration

	// Forget bounds memory under load: only the latest few thousand interactions
	// are kept, and Member.View leaves out private replies.
	Forget bool
	// Interim tells progress notes from answers, so that Interaction.Wait skips
	// them. Discord itself cannot know which edit is the last.
	Interim func(Message) bool
	// OnRequest sees every REST request and download before any fault does.
	// It is called concurrently, and may call the Server.
	OnRequest func(Request)
}

func (o Options) withDefaults() Options {
	if o.Now == nil {
		o.Now = time.Now
	}
	o.Token = cmp.Or(o.Token, "local.discord.token")
	o.BotName = cmp.Or(o.BotName, "Clonedrive")
	o.AckLimit = cmp.Or(o.AckLimit, 3*time.Second)
	o.TokenLife = cmp.Or(o.TokenLife, 15*time.Minute)
	o.NonceWindow = cmp.Or(o.NonceWindow, 2*time.Minute)
	o.GlobalLimit = cmp.Or(o.GlobalLimit, 50)
	o.RouteLimit = cmp.Or(o.RouteLimit, o.GlobalLimit)
	o.RouteWindow = cmp.Or(o.RouteWindow, time.Second)
	o.Shards = max(o.Shards, 1)
	o.MaxConcurrency = max(o.MaxConcurrency, 1)
	o.IdentifyGap = cmp.Or(o.IdentifyGap, 5*time.Second)
	o.IdentifyBudget = cmp.Or(o.IdentifyBudget, 1000)
	o.Heartbeat = cmp.Or(o.Heartbeat, 41250*time.Millisecond)
	return o
}

// A Server is a Discord with one bot application in it.
type Server struct {
	opts    Options
	host    string
	secret  string // secret signs attachment URLs.
	bot     *user
	http    *http.Server
	stop    context.CancelFunc
	stopped <-chan struct{}
	running sync.WaitGroup

	// mu guards everything below, and all that is reached from it. Exported
	// methods and HTTP handlers take it; the other methods expect it held
	// unless they say otherwise.
	mu           sync.Mutex
	closed       bool
	changed      chan struct{} // changed is nil while nobody listens.
	ids          idSource
	guilds       []*Guild
	guildByID    map[ID]*Guild
	channels     map[ID]*Channel
	users        map[ID]*user
	messages     map[ID]*message
	files        map[ID]Attachment
	nonces       map[string]nonceUse
	commands     []Command
	installs     map[int]installConfig // installs has the integration types that the application allows.
	portal       Portal
	interactions map[ID]*Interaction
	recent       []*Interaction // recent has the oldest first, and is kept only with Options.Forget.
	gateway      gatewayState
	limits       limits
	faults       []*Injection
	restriction  Restriction
	latency      time.Duration
	disturbed    time.Time // disturbed is when an injected fault last got in the bot's way.
	violations   []Violation
	stats        Stats
}

// Start listens on a free port of 127.0.0.1. The caller must Close the Server.
func Start(opts Options) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the local Discord: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		opts:         opts.withDefaults(),
		host:         listener.Addr().String(),
		secret:       rand.Text(),
		stop:         stop,
		stopped:      ctx.Done(),
		guildByID:    map[ID]*Guild{},
		channels:     map[ID]*Channel{},
		users:        map[ID]*user{},
		messages:     map[ID]*message{},
		files:        map[ID]Attachment{},
		nonces:       map[string]nonceUse{},
		interactions: map[ID]*Interaction{},
		installs:     newInstalls(opts),
		gateway:      newGatewayState(),
		limits:       limits{routes: map[string]*window{}},
	}
	s.bot = s.addUser(s.opts.BotName)
	s.bot.Bot = true
	s.http = &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
	}
	s.running.Go(func() { _ = s.http.Serve(listener) }) // Serve fails only when closed.
	return s, nil
}

// Close cuts every connection and waits for the handlers. The world can still be read afterwards.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.stop()
	_ = s.http.Close()
	s.running.Wait()
}

// URL stands in for https://discord.com: it is the bot's api_url.
func (s *Server) URL() string { return "http://" + s.host }

// Token is the bot's token.
func (s *Server) Token() string { return s.opts.Token }

// SetLatency makes each REST request take so much longer, as a round trip to Discord does. Unlike a Fault, it excuses no violation.
func (s *Server) SetLatency(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latency = d
}

// Bot is the bot's user. Its id is the application's too.
func (s *Server) Bot() User { return s.bot.User }

// Changed returns a channel that is closed at the next change to messages,
// commands, guilds or the bot's connection. Take it before reading the state.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *Server) notify() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// WaitUntil tries done now and after each change, until it holds or ctx ends.
func (s *Server) WaitUntil(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.stopped:
			return ErrClosed
		}
	}
}

// WaitReady waits until every shard is connected and commands are registered.
// Commands outlive a bot, so across a restart call WaitOffline first.
func (s *Server) WaitReady(ctx context.Context) error {
	return s.WaitUntil(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.stats.Registrations > 0 && s.gateway.allOnline()
	})
}

// WaitOffline waits until no shard is connected.
func (s *Server) WaitOffline(ctx context.Context) error {
	return s.WaitUntil(ctx, func() bool { return s.Stats().Online == 0 })
}

// Stats count what the bot has done, refused attempts included.
type Stats struct {
	Requests      int // Requests counts REST requests and downloads.
	RateLimited   int // RateLimited counts requests that broke a rate limit; injected 429s do not count.
	Registrations int // Registrations counts accepted overwrites of the commands.
	Identifies    int
	Intents       int // Intents has every bit that an identify has asked for.
	Resumes       int
	Heartbeats    int
	Unanswered    int // Unanswered counts events sent down a connection after Silence.
	DMsOpened     int
	Online        int // Online counts connections that are up now.
}

// Stats returns the counts so far.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Online = s.gateway.online()
	return stats
}

// A Violation is a refusal that a correct bot would not have earned. A missing
// permission, a deleted channel, a wrong token and the after-effects of an
// injected fault are refused too, but are not violations.
type Violation struct {
	Where  string // Where is a route, or "gateway".
	Code   int    // Code is Discord's error code or close code, else the HTTP status.
	Detail string
}

func (v Violation) String() string { return fmt.Sprintf("%s: %d %s", v.Where, v.Code, v.Detail) }

// Violations lists the violations so far, oldest first.
func (s *Server) Violations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

// TakeViolations is Violations, but also clears the list: for a test that expects some.
func (s *Server) TakeViolations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.violations
	s.violations = nil
	return taken
}
