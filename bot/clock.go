package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
)

const (
	// A system's clock that is further than leastError from Discord's is not used.
	leastError = 5 * time.Minute
	// Beyond mostError, one of the two is so wrong that nothing final is done by either.
	mostError = time.Hour
	// askAgain is how often Discord is asked for the time while the two differ.
	askAgain = 5 * time.Second
)

// A checkedClock is the system's, held against the date on Discord's answers.
// A wrong date would close every server's day, and erase those that removed the bot.
type checkedClock struct {
	read func() (wall time.Time, running time.Duration) // The running time never jumps.

	trusted bool // trusted says that the game has a clock of its own, so there is nothing to check.

	mu      sync.Mutex
	started time.Time // This is Discord's time when the running time was 0. It is zero until Discord has answered.
}

func systemClock() *checkedClock {
	began := time.Now()
	return &checkedClock{read: func() (time.Time, time.Duration) {
		now := time.Now()
		return now.Round(0), now.Sub(began)
	}}
}

// trust is called before any other use of the clock.
func (c *checkedClock) trust() { c.trusted = true }

// hear takes the date on an answer. An answer without one leaves only the system's clock to go by.
func (c *checkedClock) hear(date time.Time) {
	wall, running := c.read()
	if date.IsZero() {
		date = wall
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// A date has whole seconds and comes late, and the clock must not go to and fro with that.
	if started := date.Add(-running); started.Sub(c.started).Abs() > time.Minute {
		c.started = started
	}
}

// compare returns the system's time, how far that is ahead of Discord's, and whether Discord has answered.
func (c *checkedClock) compare() (wall time.Time, ahead time.Duration, heard bool) {
	wall, running := c.read()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.started.IsZero() {
		return wall, 0, c.trusted
	}
	return wall, wall.Sub(c.started.Add(running)), true
}

// reading returns the best guess at the time, and whether things may be closed or erased by it.
func (c *checkedClock) reading() (now time.Time, sure bool) {
	now, ahead, heard := c.compare()
	if ahead.Abs() > leastError {
		now = now.Add(-ahead)
	}
	return now, heard && ahead.Abs() <= mostError
}

func (c *checkedClock) now() time.Time {
	now, _ := c.reading()
	return now
}

func (c *checkedClock) sure() bool {
	_, sure := c.reading()
	return sure
}

// fault says what is wrong, if the game is waiting for the system's clock to be set.
func (c *checkedClock) fault() error {
	wall, ahead, _ := c.compare()
	if ahead.Abs() <= mostError {
		return nil
	}
	return fmt.Errorf("the system's clock says %s, and Discord's %s; no day closes and nothing is erased until the system's clock is set right",
		wall.UTC().Format(time.RFC3339), wall.Add(-ahead).UTC().Format(time.RFC3339))
}

// watch logs when the two clocks part and meet, until ctx ends. While they differ it calls ask, since
// what was last heard may be out of date: the running time stands still while a machine sleeps.
func (c *checkedClock) watch(ctx context.Context, log *slog.Logger, ask func(context.Context) error) {
	const agreed = "the system's clock agrees with Discord's again"
	for told, wait := agreed, time.Duration(0); ; {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
		wait = askAgain / 20
		if _, ahead, _ := c.compare(); ahead.Abs() > leastError {
			wait = askAgain
			_ = ask(ctx) // Without an answer, what was last heard stands.
		}
		_, ahead, _ := c.compare()
		news, level := agreed, slog.LevelInfo
		if ahead.Abs() > mostError {
			news, level = "the system's clock differs from Discord's; no day closes and nothing is erased until it is set right", slog.LevelWarn
		} else if ahead.Abs() > leastError {
			news, level = "the system's clock differs from Discord's, so the game goes by Discord's", slog.LevelWarn
		}
		if news != told {
			told = news
			log.Log(ctx, level, news, "ahead_by", ahead.Round(time.Second).String())
		}
	}
}

// keepSweeping has the players' own records swept as the game's clock goes on, until ctx ends.
func keepSweeping(ctx context.Context, records *personal.Records, now func() time.Time, log *slog.Logger) {
	var swept, loginsSwept time.Time
	for {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return
		}
		if now().Sub(loginsSwept).Abs() >= personal.SweepLoginsEvery {
			loginsSwept = now()
			if err := records.SweepLogins(ctx); err != nil {
				log.Warn("cannot remove old logins", "error", err)
			}
		}
		if now().Sub(swept).Abs() < personal.SweepEvery {
			continue
		}
		more, err := records.Sweep()
		if err != nil {
			log.Warn("cannot remove idle records", "error", err)
		}
		if !more {
			swept = now()
		}
	}
}

// keepPulse records that the bot is running, until ctx ends, and then that it stopped.
func keepPulse(ctx context.Context, uptime *league.Uptime, records *personal.Records, log *slog.Logger) {
	for stopped := false; !stopped; {
		select {
		case <-time.After(league.QuickPulse):
			if !uptime.PulseDue() {
				continue
			}
		case <-ctx.Done():
			stopped = true
		}
		if err := errors.Join(records.NoteOutages(), uptime.Pulse()); err != nil {
			log.Warn("cannot record that the bot is running", "error", err)
		}
	}
}
