package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// An App is what the bot does. All its functions but Handle may be nil.
type App struct {
	Commands []Command
	Handle   Handler
	Excuse   func(*Request, Excuse) string

	// Ready is called once, when the commands are registered and every shard
	// has come up. The others below are called one at a time, after it returns.
	Ready func(context.Context, Ready)
	// Joined and Removed tell of changes to Ready.Guilds. An outage is not a removal.
	Joined, Removed func(GuildID)
	// Changed tells that a channel or a role changed in a server.
	Changed        func(GuildID)
	RoleDeleted    func(GuildID, RoleID)
	ChannelDeleted func(GuildID, ChannelID)
	// Locale tells a server's language: at the start, and when it changes.
	Locale func(id GuildID, locale string)
	// Outage tells that a server has gone down at Discord, or is back.
	Outage func(id GuildID, out bool)
	// Online tells whether every shard is up, whenever one comes or goes. It must not block.
	Online func(bool)
}

// Ready describes the connected bot.
type Ready struct {
	Name      string
	InviteURL string    // InviteURL asks for just the permissions that CheckChannel checks.
	Guilds    []GuildID // Guilds lists every server that has the bot, those in an outage too.
}

// A gateway is what the shards of one Run share.
type gateway struct {
	client     *Client
	dispatcher *dispatcher // dispatcher is nil to answer nothing.
	guilds     *guilds
	shards     int
	firstReady chan wireReady // firstReady gets one from each shard.
	online     func(bool)     // online may be nil.
	counting   sync.Mutex     // counting keeps the calls of online in order.
	// Shard n identifies in turns[n % len(turns)], which holds the earliest time for that.
	turns []chan time.Time
}

type wireGateway struct {
	URL    string
	Shards int
	Limit  struct {
		Total, Remaining int
		ResetAfter       int `json:"reset_after"` // ResetAfter is in milliseconds.
		MaxConcurrency   int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// Run serves app until ctx ends, finishes the interactions in flight, and
// returns nil. It outlasts outages, and fails only for what waiting cannot
// cure, such as ErrToken. Only one Run may be under way at a time.
func (c *Client) Run(ctx context.Context, app App) error {
	defer c.transport.CloseIdleConnections()
	defer c.spare.CloseIdleConnections()
	err := c.run(ctx, app)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return cmp.Or(fatalError(err), err)
}

func (c *Client) run(ctx context.Context, app App) error {
	var info wireGateway
	if err := c.persist(ctx, "find the gateway", func() error { return c.get(ctx, "/gateway/bot", &info) }); err != nil {
		return err
	}
	g := c.newGateway(info, app)
	g.dispatcher = newDispatcher(ctx, c, app)
	defer g.dispatcher.close()
	c.offline.Store(int32(g.shards))
	defer c.offline.Store(int32(g.shards) + 1) // The count stays above zero even if a last event is still being read.

	group, ctx := errgroup.WithContext(ctx)
	for id := range g.shards {
		group.Go(func() error { return (&shard{gateway: g, id: id}).run(ctx) })
	}
	group.Go(func() error { return g.announce(ctx, app) })
	return group.Wait()
}

func (c *Client) newGateway(info wireGateway, app App) *gateway {
	shards := max(info.Shards, 1)
	g := &gateway{client: c, guilds: newGuilds(app, c.times.arrival), online: app.Online, shards: shards, firstReady: make(chan wireReady, shards)}
	for range min(max(info.Limit.MaxConcurrency, 1), shards) {
		turn := make(chan time.Time, 1)
		turn <- time.Time{}
		g.turns = append(g.turns, turn)
	}
	return g
}

// Visit connects one shard until Discord calls it ready, and leaves. It answers and
// registers nothing, so it can go beside a running bot. It costs one of the day's logins.
func (c *Client) Visit(ctx context.Context) (name, application string, err error) {
	var info wireGateway
	if err := c.get(ctx, "/gateway/bot", &info); err != nil {
		return "", "", err
	}
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	s := &shard{gateway: c.newGateway(info, App{})}
	gone, end := context.WithCancelCause(context.Background())
	go func() {
		err := s.connect(ctx)
		// The running bot may have identified just before.
		if errors.Is(err, errInvalidSession) {
			err = s.connect(ctx)
		}
		end(err)
	}()
	select {
	case <-gone.Done():
		return "", "", cmp.Or(fatalError(context.Cause(gone)), context.Cause(gone))
	case ready := <-s.firstReady:
		leave()
		<-gone.Done()
		return ready.User.Username, ready.application(), nil
	}
}

func (r wireReady) application() string { return cmp.Or(r.Application.ID, r.User.ID) }

// countDown adds to the shards that are down.
func (g *gateway) countDown(n int32) {
	g.counting.Lock()
	defer g.counting.Unlock()
	if down := g.client.offline.Add(n); g.online != nil {
		g.online(down == 0)
	}
}

// announce registers the commands, calls Ready, and then tells of servers until ctx ends.
func (g *gateway) announce(ctx context.Context, app App) error {
	var ready wireReady
	for range g.shards {
		select {
		case ready = <-g.firstReady:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	c, application := g.client, ready.application()
	if err := c.persist(ctx, "register the commands", func() error { return c.register(ctx, application, app.Commands) }); err != nil {
		return err
	}
	all := g.guilds.start()
	if app.Ready != nil {
		c.guard("ready", func() {
			app.Ready(ctx, Ready{Name: ready.User.Username, InviteURL: inviteURL(application), Guilds: all})
		})
	}
	for {
		select {
		case <-g.guilds.news:
		case <-ctx.Done():
			return ctx.Err()
		}
		for _, tell := range g.guilds.take() {
			c.guard("server event", tell)
		}
	}
}

// admit waits until a shard may identify, and returns the gateway's address.
// The caller releases its turn once it has identified.
//
// Discord resets the token of a bot that overdraws its daily identifies, so
// each one asks what is left, and leaves one spare for every turn.
func (g *gateway) admit(ctx context.Context, shard int) (address string, release func(), err error) {
	turn := g.turns[shard%len(g.turns)]
	var earliest time.Time
	select {
	case earliest = <-turn:
	case <-ctx.Done():
		return "", nil, ctx.Err()
	}
	for wait := time.Until(earliest); ; {
		var info wireGateway
		if err = sleep(ctx, wait); err == nil {
			err = g.client.get(ctx, "/gateway/bot", &info)
		}
		if err != nil {
			turn <- earliest
			return "", nil, err
		}
		if info.Limit.Total == 0 || info.Limit.Remaining > len(g.turns) {
			return info.URL, func() { turn <- time.Now().Add(g.client.times.identifyGap) }, nil
		}
		wait = time.Duration(info.Limit.ResetAfter)*time.Millisecond + g.client.times.backoff
		g.client.log.Error("today's gateway logins are used up", "shard", shard, "wait", wait)
	}
}

// persist repeats a step of starting up until it works or Discord refuses it.
func (c *Client) persist(ctx context.Context, step string, try func() error) error {
	for failures := 0; ; failures++ {
		err := try()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case !Temporary(err):
			return fmt.Errorf("%s: %w", step, err)
		}
		wait := max(c.backoff(failures), RetryAfter(err))
		c.log.Warn("could not "+step, "wait", wait, "error", err)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// backoff doubles up to about two minutes, at which one shard identifying all
// day stays within Discord's 1,000. Jitter keeps shards from moving in step.
func (c *Client) backoff(failures int) time.Duration {
	wait := c.times.backoff << min(failures, 7)
	return wait + rand.N(wait/4+1)
}
