// Package scheduler does what nobody asks for: it turns each server's day at the
// close, delivers the outbox, keeps posts up to date, sends reminders and
// prepares puzzles. Each server is tended on its own, so one that fails never
// holds up another.
package scheduler

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

const (
	// The clock is polled, since a long timer would sleep through a suspend or
	// a change of the time.
	tick       = 250 * time.Millisecond
	firstRetry = time.Second
	lastRetry  = 5 * time.Minute
	// What waits for the gateway looks again this often.
	offlineRetry = 2 * time.Second
	slowRetry    = 30 * time.Second // for what is not urgent
	// A post that is on its way at shutdown gets this long to arrive.
	grace = 5 * time.Second
)

// Options are what a Scheduler needs from outside.
type Options struct {
	League    *league.League
	Discord   *discord.Client
	Pool      *pool.Pool
	Catalogue *words.Catalogue
	Now       func() time.Time // the game's clock; retries are paced in real time
	Wall      func() time.Time // the real one, by which Discord dates messages; time.Now if nil
	Log       *slog.Logger
}

// A Scheduler tends every server. It is safe for concurrent use.
type Scheduler struct {
	opts    Options
	woken   chan struct{}
	workers sync.WaitGroup

	mu      sync.Mutex
	servers map[storage.GuildID]*watch
	waking  map[storage.GuildID]bool // true to cut a backoff short
	game    time.Time                // the game's clock at the last tick
}

// A watch is what the scheduler remembers of a server. While busy, it belongs to
// the goroutine that tends the server.
type watch struct {
	busy  bool
	next  time.Time // on the game's clock
	again time.Time // in real time

	backoff time.Duration
	failure time.Time
	retry   time.Time // nothing is sent before this
	stuck   obstacle  // what the backoff is for

	sending storage.PostID // the last post that this process began to send,
	since   time.Time      // and when

	stocking atomic.Bool // a goroutine of its own is preparing puzzles

	cardBackoff time.Duration
	cardChannel storage.ChannelID // where a card last failed,
	cardRetry   time.Time         // and when to try there again

	roles, threads, duels chore
	errand                league.Errand // the first, at the last look

	editRetry map[storage.EditID]time.Time // for the edits that have failed

	nudges     []league.Nudge // spent, and not yet sent
	choreRetry time.Time      // no reminder or purge comes before this
}

// comeBack asks for another look no later than a real time.
func (w *watch) comeBack(at time.Time) {
	if w.again.IsZero() || at.Before(w.again) {
		w.again = at
	}
}

// An obstacle is the state in which a delivery failed. When that changes,
// there is no reason to wait any longer.
type obstacle struct {
	channel storage.ChannelID
	fault   storage.Fault
	post    storage.PostID
}

// New returns a scheduler that does nothing before [Scheduler.Run].
func New(opts Options) *Scheduler {
	if opts.Wall == nil {
		opts.Wall = time.Now
	}
	return &Scheduler{opts: opts, woken: make(chan struct{}, 1),
		servers: map[storage.GuildID]*watch{}, waking: map[storage.GuildID]bool{}}
}

// Wake has the scheduler read a server's agenda again. It does not block.
func (h *Scheduler) Wake(guild storage.GuildID) { h.wake(guild, false) }

// Retry is Wake for a server whose channel may have become usable.
func (h *Scheduler) Retry(guild storage.GuildID) { h.wake(guild, true) }

func (h *Scheduler) wake(guild storage.GuildID, retry bool) {
	h.mu.Lock()
	h.waking[guild] = h.waking[guild] || retry
	h.mu.Unlock()
	h.nudge()
}

func (h *Scheduler) nudge() {
	select {
	case h.woken <- struct{}{}:
	default:
	}
}

// Run tends the servers that it is woken for until ctx ends.
func (h *Scheduler) Run(ctx context.Context) {
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	h.workers.Go(func() { h.opts.League.Contests.Restock(ctx) })
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			defer time.AfterFunc(grace, abandon).Stop()
			h.workers.Wait()
			h.putBackReminders()
			return
		case <-ticker.C:
			h.wakeDue()
		case <-h.woken:
		}
		for guild, w := range h.claim() {
			h.workers.Go(func() {
				h.tend(work, guild, w)
				h.release(w)
			})
		}
	}
}

// tend turns a server's day, works through its agenda, and notes when to come back.
func (h *Scheduler) tend(ctx context.Context, guild storage.GuildID, w *watch) {
	defer func() {
		if cause := recover(); cause != nil {
			h.failed(guild, w, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	w.next, w.again = time.Time{}, time.Time{}
	agenda, err := h.opts.League.Outbox.Agenda(guild)
	if err != nil {
		h.failed(guild, w, err)
		return
	}
	if w.next = agenda.Next; agenda.Recount { // a recap would name the wrong champions
		if err := h.opts.League.Corrections.Finish(ctx, guild); err != nil {
			h.failed(guild, w, err)
			return
		}
	}
	if agenda.Server.Removed.IsZero() && agenda.Server.Restored { // which changes the agenda, and so wakes the scheduler again
		if err := h.passOver(ctx, guild, agenda.Server.Channel); err != nil {
			h.failed(guild, w, err)
		}
		return
	}
	if agenda.Server.Removed.IsZero() {
		if agenda.Prepare && w.stocking.CompareAndSwap(false, true) {
			h.workers.Go(func() { h.stock(ctx, guild, w) })
		}
		h.sendPosts(ctx, guild, w, agenda)
		h.sendCards(ctx, guild, w, agenda)
		h.sendEdits(ctx, guild, w, agenda.Edits)
		h.try(guild, w, &w.threads, "start a thread", func() error { return h.startThreads(ctx, guild, agenda) })
		h.try(guild, w, &w.duels, "edit a duel's card", func() error { return h.editDuels(ctx, guild, agenda) })
		if agenda.NextErrand != w.errand { // it may fare better
			w.roles, w.errand = chore{}, agenda.NextErrand
		}
		if w.errand != (league.Errand{}) {
			h.try(guild, w, &w.roles, "pass on the champions' role", func() error { return h.runErrands(ctx, guild) })
		}
	}
	if agenda.Purge || agenda.Remind || len(w.nudges) > 0 {
		h.doChores(ctx, guild, w, agenda)
	}
}

// doChores erases a server, or sends its reminders. Both wait for the gateway:
// offline, the bot may have been invited back unawares, and a reminder would be spent unsent.
func (h *Scheduler) doChores(ctx context.Context, guild storage.GuildID, w *watch, agenda league.Agenda) {
	if agenda.Purge {
		w.next = time.Time{} // it has passed
	}
	var err error
	wait := time.Until(w.choreRetry)
	switch {
	case wait > 0:
	case !h.opts.Discord.Connected():
		wait = offlineRetry
	case agenda.Purge:
		wait, err = 0, h.opts.League.Servers.Purge(guild)
	default:
		wait, err = h.sendReminders(ctx, guild, w)
	}
	if err != nil {
		wait = slowRetry
		h.opts.Log.Warn("cannot remind or erase", "guild", guild, "error", err)
	}
	w.choreRetry = time.Now().Add(wait)
	w.comeBack(w.choreRetry)
}

func (h *Scheduler) wakeDue() {
	game, now := h.opts.Now(), time.Now()
	passed := func(t, now time.Time) bool { return !t.IsZero() && !now.Before(t) }
	h.mu.Lock()
	defer h.mu.Unlock()
	wentBack := h.game.Sub(game.Round(0)) > time.Minute
	h.game = game.Round(0)
	for guild, w := range h.servers {
		if _, waking := h.waking[guild]; !waking && (wentBack || !w.busy && (passed(w.next, game) || passed(w.again, now))) {
			h.waking[guild] = false
		}
	}
}

// claim returns the woken servers that nobody is tending.
func (h *Scheduler) claim() map[storage.GuildID]*watch {
	h.mu.Lock()
	defer h.mu.Unlock()
	claimed := map[storage.GuildID]*watch{}
	for guild, retry := range h.waking {
		w := h.servers[guild]
		if w == nil {
			w = &watch{}
			h.servers[guild] = w
		}
		if w.busy {
			continue
		}
		if soon := time.Now().Add(firstRetry); retry && soon.Before(w.roles.retry) {
			w.roles.retry = soon
		}
		if retry && w.stuck.fault != "" {
			if soon := w.failure.Add(firstRetry); soon.Before(w.retry) {
				w.retry = soon
			}
		}
		w.busy, claimed[guild] = true, w
		delete(h.waking, guild)
	}
	return claimed
}

func (h *Scheduler) release(w *watch) {
	h.mu.Lock()
	w.busy = false
	h.mu.Unlock()
	h.nudge()
}

// words returns the language of a server's channel. If that cannot be read, nor can what is to be said.
func (h *Scheduler) words(guild storage.GuildID) *words.Language {
	locale, _ := h.opts.League.Servers.Language(guild)
	return h.opts.Catalogue.For(words.Locale(locale))
}
