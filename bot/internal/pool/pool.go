// Package pool bounds the CPU that slow work takes: solving, drawing, generating
// and reading uploads. What is left is for submissions, which never come here.
//
// A job runs on its caller's goroutine, once it has one of a few workers. It must
// not wait for another job, nor do anything that may: a league's actions can.
package pool

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"clonedrive/storage"
)

// ErrBusy turns a player's job away.
var ErrBusy = errors.New("too many jobs are waiting")

// The bounds on players' jobs, running or waiting. The bot's own are bounded by its servers.
const (
	mostOfAPlayer = 3
	mostJobs      = 200
	// A server gets this many even beyond mostJobs, so that no other can shut it out.
	leastOfAServer = 3
)

// Urgency says who waits for a job. Asked and Due jobs take turns, so a thousand
// posts delay a player by one. Within an urgency, the servers take turns.
type Urgency int

// The urgencies.
const (
	Asked Urgency = iota // Somebody waits for the answer.
	Due                  // A post waits to be sent.
	Spare                // This runs only when nothing else waits.
)

// A Ticket says whose job it is.
type Ticket struct {
	Guild   storage.GuildID
	Player  storage.PlayerID // Player is 0 for the bot's own work, which is never turned away.
	Urgency Urgency
}

// A Pool is safe for concurrent use.
type Pool struct {
	life context.Context

	mu      sync.Mutex
	free    int // free counts the idle workers; nobody waits while there is one.
	lines   [Spare + 1]line
	served  Urgency // served is the urgency of the last job to start.
	jobs    int
	players tally[storage.PlayerID]
	servers tally[storage.GuildID]
	refused atomic.Uint64
}

// Refused counts the jobs that were turned away.
func (p *Pool) Refused() uint64 { return p.refused.Load() }

// New returns a pool that runs so many jobs at once. When life ends, the jobs
// that wait are dropped, and those that run are told to stop.
func New(life context.Context, workers int) *Pool {
	return &Pool{life: life, free: workers, players: tally[storage.PlayerID]{}, servers: tally[storage.GuildID]{}}
}

// A Turn is a job's time with a worker. Its context ends with the caller's or the pool's.
type Turn struct {
	context.Context
	pool    *Pool
	ticket  Ticket
	started chan struct{} // started is closed once the job has a worker, and nil when it has none and waits for none.
}

// Do runs a job in its turn, and returns the job's error. If the job does not
// run, the error is [ErrBusy], or that of the context that ended.
func (p *Pool) Do(ctx context.Context, ticket Ticket, job func(*Turn) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	if err := p.life.Err(); err != nil {
		return err
	}
	if !p.admit(ticket) {
		p.refused.Add(1)
		return ErrBusy
	}
	t := &Turn{Context: ctx, pool: p, ticket: ticket}
	defer t.leave()
	if err := t.Pass(); err != nil {
		return err
	}
	return job(t)
}

// Pass gives the worker to whoever is next, and waits for another turn. A long job
// calls it between its steps, and must end if it fails.
func (t *Turn) Pass() error {
	p := t.pool
	p.mu.Lock()
	t.release()
	t.started = make(chan struct{})
	p.lines[t.ticket.Urgency].join(t)
	p.startWaiting()
	p.mu.Unlock()
	select {
	case <-t.started:
	case <-t.Done():
	}
	return cmp.Or(t.Err(), p.life.Err()) // A freed worker can reach a job before the end of the pool's life does.
}

func (t *Turn) leave() {
	p := t.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	t.release()
	p.count(t.ticket, -1)
	p.startWaiting()
}

// release gives up a worker, or a place in line. It is called with mu held.
func (t *Turn) release() {
	if t.started != nil && !t.pool.lines[t.ticket.Urgency].drop(t) {
		t.pool.free++
	}
	t.started = nil
}

// startWaiting gives the idle workers to the jobs whose turn it is. It is called with mu held.
func (p *Pool) startWaiting() {
	for p.free > 0 {
		order := []Urgency{Asked, Due, Spare}
		if p.served == Asked {
			order = []Urgency{Due, Asked, Spare}
		}
		var next *Turn
		for i := 0; next == nil && i < len(order); i++ {
			next = p.lines[order[i]].next()
		}
		if next == nil {
			return
		}
		p.free, p.served = p.free-1, next.ticket.Urgency
		close(next.started)
	}
}

func (p *Pool) admit(t Ticket) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.Player != 0 && (p.players[t.Player] >= mostOfAPlayer || p.jobs >= mostJobs && p.servers[t.Guild] >= leastOfAServer) {
		return false
	}
	p.count(t, +1)
	return true
}

func (p *Pool) count(t Ticket, change int) {
	if t.Player != 0 {
		p.jobs += change
		p.players.add(t.Player, change)
		p.servers.add(t.Guild, change)
	}
}

// A tally holds no zeros.
type tally[K comparable] map[K]int

func (t tally[K]) add(key K, change int) {
	t[key] += change
	if t[key] == 0 {
		delete(t, key)
	}
}
