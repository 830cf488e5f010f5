package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"clonedrive/bot/internal/league"
)

const (
	// A step of the system's clock over leastStep is believed only once it has lasted for doubt.
	leastStep = 5 * time.Minute
	doubt     = time.Minute
)

// A steadyClock is the system's, less its passing mistakes: two seconds of a wrong
// date would otherwise close every server's day, and erase those that removed the bot.
type steadyClock struct {
	read func() (wall time.Time, running time.Duration) // the second never jumps
	log  *slog.Logger

	mu       sync.Mutex
	started  time.Time     // the believed time, less the running time
	doubting time.Duration // the running time at which a step was first seen; 0 if there is none
}

func systemClock(log *slog.Logger) *steadyClock {
	began := time.Now()
	return &steadyClock{log: log, started: began.Round(0), read: func() (time.Time, time.Duration) {
		now := time.Now()
		return now.Round(0), now.Sub(began)
	}}
}

func (c *steadyClock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	wall, running := c.read()
	believed := c.started.Add(running)
	if step := wall.Sub(believed); step.Abs() > leastStep {
		if c.doubting == 0 {
			c.doubting = running
			c.log.Warn("the system's clock has jumped; the game follows if it stays there for a minute", "by", step.Round(time.Second).String())
		}
		if running-c.doubting < doubt {
			return believed
		}
	}
	c.started, c.doubting = wall.Add(-running), 0
	return wall
}

// keepPulse records that the bot is running, until ctx ends, and then that it stopped.
func keepPulse(ctx context.Context, uptime *league.Uptime, log *slog.Logger) {
	for ctx.Err() == nil {
		select {
		case <-time.After(league.PulseEvery):
		case <-ctx.Done():
		}
		if err := uptime.Pulse(); err != nil {
			log.Warn("cannot record that the bot is running", "error", err)
		}
	}
}
