package pool

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Rates bound how often each player does something. They are safe for concurrent use.
type Rates struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	players map[Ticket]*rate.Limiter
	swept   time.Time
}

// NewRates allows each player so many times a second, after a burst.
func NewRates(perSecond rate.Limit, burst int) *Rates {
	return &Rates{perSecond: perSecond, burst: burst, players: map[Ticket]*rate.Limiter{}}
}

// Allow counts one time against a player, or reports false if they are past their rate.
func (r *Rates) Allow(t Ticket, now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A limiter that has filled up again is the same as a new one.
	if now.Sub(r.swept).Abs() > time.Minute {
		maps.DeleteFunc(r.players, func(_ Ticket, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(r.burst) })
		r.swept = now
	}
	limit := r.players[t]
	if limit == nil {
		limit = rate.NewLimiter(r.perSecond, r.burst)
		r.players[t] = limit
	}
	return limit.AllowN(now, 1)
}
