package discord

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// No second holds more than 45 calls, where Discord allows 50.
	callsPerSecond = 40
	callBurst      = 5
	// maxHold is the longest that a call waits for a rate limit to end.
	// Beyond that it fails at once, and RetryAfter says when to come back.
	maxHold = 5 * time.Second

	everyRoute = ""
)

// A pacer spaces calls under the global limit, and holds back routes that Discord has closed.
type pacer struct {
	limiter *rate.Limiter

	mu    sync.Mutex
	holds map[string]time.Time // holds has the time at which each route opens again.
}

func newPacer() *pacer {
	return &pacer{limiter: rate.NewLimiter(callsPerSecond, callBurst), holds: map[string]time.Time{}}
}

func (p *pacer) wait(ctx context.Context, route string) error {
	for {
		hold := p.hold(route)
		if hold > maxHold {
			return &rateLimitError{wait: hold}
		}
		if err := sleep(ctx, hold); err != nil {
			return err
		}
		if err := p.limiter.Wait(ctx); err != nil {
			return err
		}
		if p.hold(route) <= 0 { // A limit may have begun during the wait.
			return nil
		}
	}
}

func (p *pacer) hold(route string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(time.Until(p.holds[route]), time.Until(p.holds[everyRoute]))
}

// learn notes what the outcome of a call says about the next one.
func (p *pacer) learn(route string, header http.Header, err error) {
	var wait time.Duration
	if limit, ok := errors.AsType[*rateLimitError](err); ok {
		wait = limit.wait
		if limit.global {
			route = everyRoute
		}
	} else if header.Get("X-RateLimit-Remaining") == "0" {
		wait = headerSeconds(header, "X-RateLimit-Reset-After")
	}
	if wait <= 0 {
		return
	}
	now := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.holds, func(_ string, until time.Time) bool { return until.Before(now) })
	if until := now.Add(wait); until.After(p.holds[route]) {
		p.holds[route] = until
	}
}
