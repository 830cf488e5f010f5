package discord

import (
	"context"
	"sync"
	"time"
)

// A capacity bounds the jobs of one kind that have a goroutine.
type capacity struct {
	quick    int           // quick is the number of places.
	patience time.Duration // A job that outlasts patience waits for something slow, and gives its place up.
	slow     int           // slow bounds such jobs; any more have their context cancelled.
}

// places runs jobs in order of arrival. Those that wait for a place are plain data,
// and those that turn out slow make room, whatever it is that they wait for.
type places struct {
	capacity
	ctx  context.Context // ctx is the parent of each job's context.
	work *sync.WaitGroup

	mu          sync.Mutex
	waiting     []job
	taken, late int
}

// A job may call leave, from any goroutine, to go on without a place.
type job func(ctx context.Context, leave func())

// run does not block.
func (p *places) run(j job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, j)
	p.fill()
}

// fill is called with mu held.
func (p *places) fill() {
	for ; len(p.waiting) > 0 && p.taken < p.quick; p.taken++ {
		j := p.waiting[0]
		p.waiting[0], p.waiting = nil, p.waiting[1:]
		p.work.Go(func() { p.occupy(j) })
	}
}

func (p *places) occupy(j job) {
	ctx, cancel := context.WithTimeout(p.ctx, jobTimeout)
	defer cancel()
	counted := &p.taken // This is the count that the job is in, or nil; mu guards it.
	leave := func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if counted != nil {
			*counted--
			counted = nil
			p.fill()
		}
	}
	defer leave()
	overdue := time.AfterFunc(p.patience, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch {
		case counted == nil:
		case p.late >= p.slow:
			cancel()
		default:
			p.taken, p.late, counted = p.taken-1, p.late+1, &p.late
			p.fill()
		}
	})
	defer overdue.Stop()
	j(ctx, leave)
}
