package discord

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestNoSecondHoldsFiftyCalls(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p, start := newPacer(), time.Now()
		var mu sync.Mutex
		var sent []time.Time
		var callers sync.WaitGroup
		for i := range 1000 {
			if i == 500 { // all that wait must not then go at once
				time.Sleep(time.Second)
				p.learn("any", nil, &rateLimitError{wait: 3 * time.Second, global: true})
			}
			callers.Go(func() {
				if err := p.wait(t.Context(), "route"); err != nil {
					t.Error(err)
				}
				mu.Lock()
				defer mu.Unlock()
				sent = append(sent, time.Now())
			})
		}
		callers.Wait()
		for i := callsPerSecond + callBurst; i < len(sent); i++ {
			if span := sent[i].Sub(sent[i-callsPerSecond-callBurst]); span < time.Second {
				t.Fatalf("46 calls went in %v", span)
			}
		}
		if took := time.Since(start); took > 30*time.Second {
			t.Errorf("1,000 calls took %v of simulated time", took)
		}
	})
}

func TestBroadcastIsPacedWhilePlayersAreAnswered(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(echo)
	const senders, each = 4, 20
	var posting sync.WaitGroup
	for range senders {
		posting.Go(func() {
			for range each {
				if _, err := r.Post(t.Context(), ChannelID(r.guild.AddChannel("daily").ID), hello, ""); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for range 60 {
		r.wantReply(r.say(r.ada, "meanwhile"), "meanwhile")
	}
	posting.Wait()
	if n := r.discord.Stats().RateLimited; n != 0 {
		t.Errorf("%d calls broke a limit", n)
	}
}

func TestRateLimitHoldsWhatItCovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault  localdiscord.Fault
		global bool
	}{
		"route":     {localdiscord.Fault{RetryAfter: time.Hour}, false},
		"global":    {localdiscord.Fault{RetryAfter: time.Hour, Global: true}, true},
		"edge page": {localdiscord.Fault{RetryAfter: time.Hour, Body: "<html>"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			r.serve(echo)
			c.fault.Path, c.fault.Channel = "/messages", r.general.ID
			limited := r.discord.Inject(c.fault)
			for range 3 {
				if _, err := r.Post(t.Context(), r.channel(), hello, ""); RetryAfter(err) < 50*time.Minute || RetryAfter(err) > time.Hour {
					t.Errorf("got %v; want to wait an hour", err)
				}
			}
			if n := limited.Hits(); n != 1 {
				t.Errorf("%d calls reached Discord; want 1", n)
			}
			if _, err := r.Post(t.Context(), ChannelID(r.guild.AddChannel("other").ID), hello, ""); (err != nil) != c.global {
				t.Errorf("another channel gave %v", err)
			}
			r.wantReply(r.say(r.ada, "never held"), "never held")
		})
	}
}

func TestEmptyBucketIsWaitedOut(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{RouteLimit: 2, RouteWindow: 200 * time.Millisecond})
	for range 6 {
		_, err := r.Post(t.Context(), r.channel(), hello, "")
		must(t, err)
	}
	discordtest.Posts(t, r.general, 6)
}

func TestWaitForALimitEndsWithItsContext(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p, start := newPacer(), time.Now()
		p.learn("route", nil, &rateLimitError{wait: maxHold})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if err := p.wait(ctx, "route"); !errors.Is(err, context.Canceled) || time.Since(start) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
		time.Sleep(maxHold)
		p.learn("other", nil, &rateLimitError{wait: time.Second})
		if len(p.holds) != 1 {
			t.Errorf("ended limits are kept: %v", p.holds)
		}
	})
}
