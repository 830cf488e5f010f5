// Package bot runs Clonedrive in Discord.
package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/chat/admin"
	"clonedrive/bot/internal/chat/contest"
	"clonedrive/bot/internal/chat/play"
	"clonedrive/bot/internal/chat/saboteur"
	"clonedrive/bot/internal/chat/sandbox"
	"clonedrive/bot/internal/chat/social"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/scheduler"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/web"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// Options say how to run the bot. Only Token and Database are required.
type Options struct {
	Token    string
	APIURL   string // APIURL replaces https://discord.com in every request.
	Database string // Database is the path of the file, which is created unless there are backups of it.
	New      bool   // New creates the database even if there are backups of it.
	// Contact and PrivacyURL are the host's, for /help.
	Contact, PrivacyURL string
	// Now is the game's clock. If nil it is the system's, held against Discord's.
	// Deadlines, heartbeats and pacing use real time.
	Now func() time.Time
	// Rehearsal says that Now may have jumped since the last run, and that the gap was no outage.
	Rehearsal bool
	Log       *slog.Logger
	// Rand seeds each server's puzzles and the practice drives. It must be safe for
	// concurrent use, and is the system's secure source if nil.
	Rand io.Reader

	// Socket lets [Backup], [Export] and [CheckDatabase] work while the bot runs.
	// It is in a folder beside the database, for its owner alone.
	Socket  bool
	Backups Backups
	Listen  string // Listen is the TCP address for /healthz and /metrics, and none if empty.
	Web     Web

	catalogue *words.Catalogue // Tests give a catalogue with a made-up language.

	// ownDrives turns the calendar off, for tests whose dates it does not ship.
	ownDrives bool
	generate  func(generate.Wish, func() error) (puzzles.Puzzle, error) // Tests give a quicker generator.
}

// Serve runs the bot until ctx ends, finishes what is in flight, and returns
// nil. An error is one line that tells the host what to fix.
func Serve(ctx context.Context, opts Options) (err error) {

	if opts.Log == nil {
		opts.Log = slog.Default()
	}
	if opts.Rand == nil {
		opts.Rand = rand.Reader
	}
	if opts.generate == nil {
		opts.generate = generate.Puzzle
	}
	opts.catalogue = cmp.Or(opts.catalogue, words.Builtin())
	var metrics *host.Metrics
	if opts.Listen != "" {
		metrics = host.NewMetrics()
		opts.Log = metrics.Logger(opts.Log)
	}
	clock := systemClock()
	heard := clock.hear
	if opts.Now == nil {
		opts.Now = clock.now
	} else {
		clock.trust()
		heard = nil
	}
	client, err := discord.New(discord.Options{Token: opts.Token, APIURL: opts.APIURL, Log: opts.Log, Heard: heard})
	if err != nil {
		return err
	}
	db, err := openDatabase(ctx, opts)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	// The pool outlives ctx for as long as the requests in flight do, and leaves half the cores to submissions.
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	work := pool.New(life, max(runtime.GOMAXPROCS(0)/2, 1))
	b := &bot{log: opts.Log, started: make(chan struct{})}
	calendar := daily.Puzzle
	if opts.ownDrives {
		calendar = nil
	}
	b.Parts = assembly.New(league.Options{Calendar: calendar, DB: db, Now: opts.Now, Wall: clock.now, ClockSure: clock.sure, Log: opts.Log, Rand: opts.Rand, Pool: work, Generate: opts.generate,
		Changed: func(g storage.GuildID) { b.scheduler.Wake(g) }})
	b.scheduler = scheduler.New(scheduler.Options{Parts: b.Parts, Discord: client, Pool: work, Catalogue: opts.catalogue, Now: opts.Now, Wall: clock.now, Log: opts.Log})
	boards, hostInfo := session.New(b.Parts), chat.Host{Contact: opts.Contact, PrivacyURL: opts.PrivacyURL}
	if opts.Web.on() {
		hostInfo.WebURL = opts.Web.PublicURL
	}
	router := newRouter(chat.Services{Host: hostInfo, Parts: b.Parts, Session: boards,
		Discord: client, Pool: work, Catalogue: opts.catalogue, Now: opts.Now, Log: opts.Log})

	stopHosting, err := startHosting(opts, host.Parts{DB: db, Database: opts.Database, Connected: client.Connected, Rival: client.Rival, Clock: clock.fault,
		Busy: map[string]func() uint64{"requests": client.Refused, "pool": work.Refused}}, clock.reading, metrics, eraser(b.League))
	if err != nil {
		stop()
		return err
	}
	defer stopHosting()

	ctx, quit := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	defer quit()
	if err := errors.Join(b.League.Uptime.Start(opts.Rehearsal), b.League.RecallNumbers()); err != nil {
		return err
	}
	stopWeb, err := startWeb(opts.Web, web.Options{Session: boards, Catalogue: opts.catalogue, Wall: clock.now, Log: opts.Log})
	if err != nil {
		return err
	}
	defer stopWeb()
	background.Go(func() { clock.watch(ctx, opts.Log, client.CheckToken) })
	background.Go(func() { keepSweeping(ctx, b.Personal, opts.Now, opts.Log) })
	background.Go(func() { keepPulse(ctx, b.League.Uptime, b.Personal, opts.Log) })
	background.Go(func() {
		// No day turns before the bot knows which servers it is in.
		select {
		case <-b.started:
			b.scheduler.Run(ctx)
		case <-ctx.Done():
		}
	})
	app := discord.App{
		Commands: router.Registered(),
		Handle:   router.Handle,
		Excuse:   router.Excuse,
		Ready:    b.ready,
		Joined:   func(g discord.GuildID) { b.setPresent(storage.GuildID(g), true) },
		Removed:  func(g discord.GuildID) { b.setPresent(storage.GuildID(g), false) },
		Changed:  func(g discord.GuildID) { b.scheduler.Retry(storage.GuildID(g)) },
		Online:   b.League.Uptime.SetOnline,
		Outage:   func(g discord.GuildID, out bool) { b.record(g, b.League.SetOutage(storage.GuildID(g), out)) },
		Locale: func(g discord.GuildID, locale string) {
			b.record(g, b.League.SetLocale(storage.GuildID(g), storage.Locale(locale)))
		},
		ChannelDeleted: func(g discord.GuildID, channel discord.ChannelID) {
			b.record(g, b.League.DropChannel(storage.GuildID(g), storage.ChannelID(channel)))
		},
		RoleDeleted: func(g discord.GuildID, role discord.RoleID) {
			b.record(g, b.League.DropRole(storage.GuildID(g), storage.RoleID(role)))
		},
	}
	if metrics != nil {
		app.Handle = metrics.Handler(app)
	}
	return client.Run(ctx, app)
}

func newRouter(services chat.Services) *chat.Router {
	return chat.New(services, play.Register, saboteur.Register, contest.Opener(play.Open).Register, social.Register, sandbox.Opener(play.Open).Register, admin.Register)
}

type bot struct {
	assembly.Parts
	scheduler *scheduler.Scheduler
	log       *slog.Logger

	started chan struct{} // started is closed when the gateway is first ready.
	start   sync.Once
}

// ready catches up with what happened while the bot was away.
func (b *bot) ready(_ context.Context, ready discord.Ready) {
	guilds, err := b.League.Guilds()
	if err != nil {
		b.log.Error("cannot list the servers", "error", err)
	}
	present := slices.Sorted(slices.Values(ready.Guilds))
	for _, guild := range guilds {
		_, found := slices.BinarySearch(present, discord.GuildID(guild))
		b.setPresent(guild, found)
		b.scheduler.Wake(guild)
	}
	b.start.Do(func() { close(b.started) })
	b.log.Info("ready; add the bot to a server with the invite link", "bot", ready.Name, "servers", len(ready.Guilds), "invite", ready.InviteURL)
}

func (b *bot) setPresent(guild storage.GuildID, present bool) {
	b.record(discord.GuildID(guild), b.League.SetPresent(guild, present))
}

func (b *bot) record(guild discord.GuildID, err error) {
	if err != nil {
		b.log.Error("cannot record a change in a server", "guild", guild, "error", err)
	}
}
