package discord

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	maxPerPlayer = 8 // maxPerPlayer bounds the requests running or waiting; autocomplete has as many again.
	remembered   = 1 << 14

	// jobTimeout leaves a handler's reply a minute of the interaction's life.
	jobTimeout = 14 * time.Minute
	// lastWords is how long replies may still be sent once shutdown has cancelled the handlers.
	lastWords = 5 * time.Second
)

// limits bound the work for all players together.
type limits struct {
	handlers capacity // handlers bounds those that have not yielded.
	replies  capacity // replies bounds those on their way to Discord.
	inFlight int      // inFlight bounds the requests running or waiting.
	refusals int      // refusals bounds the "busy" replies under way; past that, requests go unanswered.
}

// A dispatcher runs handlers: in order for each player, and within bounds.
type dispatcher struct {
	client *Client
	app    App
	work   sync.WaitGroup

	handlers, replies places
	// Both outlive Run's context, so that work in flight can finish.
	handling, replying         context.Context
	stopHandling, stopReplying context.CancelFunc

	mu       sync.Mutex
	closed   bool
	seen     recent
	queues   map[UserID][]*responder // The first in each queue is running.
	held     map[lane]int            // held counts the requests not yet answered.
	inFlight int
	refusals int
	overload rate.Sometimes
}

// A lane is a player's share of the work. Their typing never uses up that of their commands.
type lane struct {
	player UserID
	typing bool
}

func laneOf(in *interaction) lane { return lane{in.From.ID, in.Kind == KindAutocomplete} }

func newDispatcher(ctx context.Context, c *Client, app App) *dispatcher {
	d := &dispatcher{client: c, app: app, queues: map[UserID][]*responder{}, held: map[lane]int{}}
	d.overload.Interval = time.Minute
	d.replying, d.stopReplying = context.WithCancel(context.WithoutCancel(ctx))
	d.handling, d.stopHandling = context.WithCancel(d.replying)
	d.handlers = places{capacity: c.limits.handlers, ctx: d.handling, work: &d.work}
	d.replies = places{capacity: c.limits.replies, ctx: d.replying, work: &d.work}
	return d
}

// accept takes an interaction without blocking.
func (d *dispatcher) accept(in *interaction) {
	r := &responder{client: d.client, ctx: d.replying, in: in, word: d.app.Excuse, public: in.Kind == KindCommand && isPublic(d.app.Commands, in.Name)}
	player := in.From.ID
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || !d.seen.add(in.ID) {
		return
	}
	if d.held[laneOf(in)] >= maxPerPlayer || d.inFlight >= d.client.limits.inFlight {
		d.refuse(r)
		return
	}
	d.inFlight++
	d.held[laneOf(in)]++
	r.startClock()
	if in.Kind == KindAutocomplete {
		d.start(r, func() {})
		return
	}
	d.queues[player] = append(d.queues[player], r)
	if len(d.queues[player]) == 1 {
		d.startNext(player)
	}
}

// refuse is called with mu held.
func (d *dispatcher) refuse(r *responder) {
	d.client.refused.Add(1)
	if d.refusals >= d.client.limits.refusals {
		d.overload.Do(func() { d.client.log.Warn("too busy even to refuse: some interactions go unanswered") })
		return
	}
	d.refusals++
	d.work.Go(func() {
		r.finish(r.excuse(Busy))
		d.mu.Lock()
		defer d.mu.Unlock()
		d.refusals--
	})
}

// start has r handled and then answered, each in a place of its own. It calls
// yield, at the latest once r is answered.
func (d *dispatcher) start(r *responder, yield func()) {
	d.handlers.run(func(ctx context.Context, leave func()) {
		request := r.in.Request // The handler gets a copy of its own.
		request.yield = func() { leave(); yield() }
		reply := d.handle(ctx, r, &request)
		// A reply is never given up to make room: the handler's work is done.
		d.replies.run(func(context.Context, func()) {
			r.finish(reply)
			yield()
			d.answered(r)
		})
	})
}

func (d *dispatcher) answered(r *responder) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.inFlight--
	lane := laneOf(r.in)
	d.held[lane]--
	if d.held[lane] == 0 {
		delete(d.held, lane)
	}
}

// startNext starts the first request in a player's queue. It is called with mu held.
func (d *dispatcher) startNext(player UserID) {
	d.start(d.queues[player][0], sync.OnceFunc(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.queues[player] = d.queues[player][1:]
		if len(d.queues[player]) == 0 {
			delete(d.queues, player)
		} else {
			d.startNext(player)
		}
	}))
}

func (d *dispatcher) handle(ctx context.Context, r *responder, request *Request) (reply Reply) {
	answered := false
	d.client.guard(request.Name, func() { reply, answered = d.app.Handle(ctx, request), true })
	if !answered {
		return r.excuse(Failed)
	}
	return reply
}

// guard runs the caller's code, and logs a panic in place of dying of it.
func (c *Client) guard(name string, f func()) {
	defer func() {
		if p := recover(); p != nil {
			c.log.Error("a handler panicked", "name", name, "panic", fmt.Sprint(p), "stack", string(debug.Stack()))
		}
	}()
	f()
}

// close takes no more interactions and waits for those in flight. Handlers
// that outlast the grace period have their context cancelled, and a little
// longer to say so.
func (d *dispatcher) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	defer d.stopReplying()
	defer time.AfterFunc(d.client.times.grace, d.stopHandling).Stop()
	defer time.AfterFunc(d.client.times.grace+lastWords, d.stopReplying).Stop()
	d.work.Wait()
}

// recent is a set that holds at least the last `remembered` ids, and at most twice that.
type recent struct {
	young, old map[InteractionID]struct{}
}

// add reports whether id is new.
func (s *recent) add(id InteractionID) bool {
	_, young := s.young[id]
	if _, old := s.old[id]; young || old {
		return false
	}
	if s.young == nil || len(s.young) >= remembered {
		s.old, s.young = s.young, map[InteractionID]struct{}{}
	}
	s.young[id] = struct{}{}
	return true
}
