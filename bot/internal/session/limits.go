package session

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
)

// A player may try so many times a second, after a burst.
const triesASecond, tryBurst = 2, 60

// tryLimits bound each saboteur's searches. The zero value is ready.
type tryLimits struct {
	mu      sync.Mutex
	players map[pool.Ticket]*rate.Limiter
	swept   time.Time
}

func (t *tryLimits) allow(c league.Caller, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.players == nil {
		t.players = map[pool.Ticket]*rate.Limiter{}
	}
	// A limiter that has filled up again is the same as a new one.
	if now.Sub(t.swept).Abs() > time.Minute {
		maps.DeleteFunc(t.players, func(_ pool.Ticket, l *rate.Limiter) bool { return l.TokensAt(now) >= tryBurst })
		t.swept = now
	}
	limit := t.players[c.Ticket()]
	if limit == nil {
		limit = rate.NewLimiter(triesASecond, tryBurst)
		t.players[c.Ticket()] = limit
	}
	return limit.AllowN(now, 1)
}
