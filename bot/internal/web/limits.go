package web

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
)

// docs/web.md states these limits.
const (
	mostBody = 8 << 10

	memberRate, memberBurst = 10, 60 // Each player may send so many requests a second, after a burst.
	membersAtOnce           = 64

	// Visitors share one budget, so that no address has to be read or kept. They are answered
	// one at a time and never write, which leaves the rest to Discord and to logins. Only their reviews use the pool.
	visitorRate, visitorBurst = 1000, 2000
	reviewRate, reviewBurst   = 5, 20
)

var errTooFast = errors.New("too many requests")

type limits struct {
	members           *pool.Rates
	visitors, reviews *rate.Limiter

	memberTurns, visitorTurns *semaphore.Weighted
}

func newLimits() *limits {
	return &limits{
		members: pool.NewRates(memberRate, memberBurst), visitors: rate.NewLimiter(visitorRate, visitorBurst), reviews: rate.NewLimiter(reviewRate, reviewBurst),
		memberTurns: semaphore.NewWeighted(membersAtOnce), visitorTurns: semaphore.NewWeighted(1),
	}
}

// admit refuses a request past its budget at once, and otherwise waits for its turn, unless it is slow.
func (l *limits) admit(ctx context.Context, c league.Caller, now time.Time, slow bool) (done func(), err error) {
	turns := l.memberTurns
	if c.Player == 0 {
		turns = l.visitorTurns
	}
	if c.Player == 0 && !l.visitors.AllowN(now, 1) || c.Player != 0 && !l.members.Allow(c.Ticket(), now) {
		return nil, errTooFast
	}
	if slow {
		return func() {}, nil
	}
	return func() { turns.Release(1) }, turns.Acquire(ctx, 1)
}
