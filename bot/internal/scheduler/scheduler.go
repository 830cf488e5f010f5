// Package scheduler does what nobody asks for: it turns each server's day at the
// close, delivers the outbox, keeps posts up to date, sends reminders and
// prepares puzzles. Each server is tended on its own, so one that fails never
// holds up another.
package scheduler

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

const (
	// The clock is polled, since a long timer would sleep through a suspend or
	// a change of the time.
	tick = 250 * time.Millisecond
	// A post that is on its way at shutdown gets this long to arrive.
	grace = 5 * time.Second
)

// Options are what a Scheduler needs from outside.
type Options struct {
	assembly.Parts
	Discord   *discord.Client
	Pool      *pool.Pool
	Catalogue *words.Catalogue
	Now       func() time.Time // Now is the game's clock. Retries are paced in real time.
	Wall      func() time.Time // Wall is the clock by which Discord dates messages. Nil means time.Now.
	Log       *slog.Logger
}

// A Scheduler tends every server. It is safe for concurrent use.
type Scheduler struct {
	opts    Options
	gallery view.Gallery
	signal  chan struct{}
	workers sync.WaitGroup

	mu       sync.Mutex
	servers  map[storage.GuildID]*server
	busy     map[storage.GuildID]bool
	woken    map[storage.GuildID]wakeUp
	lastTick time.Time // lastTick is on the game's clock.
}

// A wakeUp is a request to tend a server.
type wakeUp struct{ accessChanged bool }

// New returns a scheduler that does nothing before [Scheduler.Run].
func New(opts Options) *Scheduler {
	if opts.Wall == nil {
		opts.Wall = time.Now
	}
	return &Scheduler{opts: opts, gallery: view.NewGallery(), signal: make(chan struct{}, 1),
		servers: map[storage.GuildID]*server{}, busy: map[storage.GuildID]bool{}, woken: map[storage.GuildID]wakeUp{}}
}

// Wake has the scheduler read a server's agenda again. It does not block.
func (s *Scheduler) Wake(guild storage.GuildID) { s.wake(guild, false) }

// Retry is Wake for a server whose channel or roles may have become usable.
func (s *Scheduler) Retry(guild storage.GuildID) { s.wake(guild, true) }

func (s *Scheduler) wake(guild storage.GuildID, accessChanged bool) {
	s.mu.Lock()
	s.woken[guild] = wakeUp{accessChanged || s.woken[guild].accessChanged}
	s.mu.Unlock()
	s.signalRun()
}

func (s *Scheduler) signalRun() {
	select {
	case s.signal <- struct{}{}:
	default:
	}
}

// Run tends the servers that it is woken for until ctx ends.
func (s *Scheduler) Run(ctx context.Context) {
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	s.workers.Go(func() { s.opts.Contests.Restock(ctx) })
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			defer time.AfterFunc(grace, abandon).Stop()
			s.workers.Wait()
			for _, server := range s.servers {
				server.putBackReminders()
			}
			return
		case <-ticker.C:
			s.wakeDue()
		case <-s.signal:
		}
		s.tendWoken(work)
	}
}

// wakeDue wakes the servers whose time has come, or all of them if the game's clock has been set back.
func (s *Scheduler) wakeDue() {
	game, now := s.opts.Now().Round(0), time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	wentBack := s.lastTick.Sub(game) > time.Minute
	s.lastTick = game
	for guild, server := range s.servers {
		if _, woken := s.woken[guild]; !woken && (wentBack || !s.busy[guild] && server.isDue(game, now)) {
			s.woken[guild] = wakeUp{}
		}
	}
}

// tendWoken starts a goroutine for each woken server that has none.
func (s *Scheduler) tendWoken(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for guild, why := range s.woken {
		if s.busy[guild] {
			continue
		}
		if s.servers[guild] == nil {
			s.servers[guild] = newServer(s, guild)
		}
		server := s.servers[guild]
		s.busy[guild] = true
		delete(s.woken, guild)
		s.workers.Go(func() {
			server.tend(ctx, why)
			s.release(guild)
		})
	}
}

func (s *Scheduler) release(guild storage.GuildID) {
	s.mu.Lock()
	delete(s.busy, guild)
	s.mu.Unlock()
	s.signalRun()
}
