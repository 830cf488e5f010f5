package demo

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"
)

// A clock is the game's. It runs at the real one's pace, from wherever it was last set.
type clock struct{ ahead atomic.Int64 }

func (c *clock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())).Round(0) }

func (c *clock) set(t time.Time) { c.ahead.Store(int64(time.Until(t))) }

var timestamp = regexp.MustCompile(`<t:(\d+)`)

// nextDay moves the clock to the open day's close, on which the bot turns the
// day as it always does, and waits for the recap and the next puzzle.
// A second tap meanwhile is meant for the same day.
func (w *world) nextDay(ctx context.Context) error {
	if !w.jumping.TryLock() {
		return nil
	}
	defer w.jumping.Unlock()
	before := w.posts()
	if err := w.jump(ctx, 0); err != nil {
		return err
	}
	return w.waitForPosts(ctx, before+2)
}

// lastHour moves the clock to when every reminder of the open day is due.
func (w *world) lastHour(ctx context.Context) error {
	w.jumping.Lock()
	defer w.jumping.Unlock()
	return w.jump(ctx, time.Hour)
}

// jump moves the clock forward, to some time before the open day's close.
func (w *world) jump(ctx context.Context, before time.Duration) error {
	// The bot holds its database alone, so the close is read as an admin would
	// read it: it is the only time to come in the status.
	status, err := w.timekeeper.Slash(w.daily, "drive-admin status").Wait(ctx)
	if err != nil {
		return err
	}
	defer w.discord.DeleteMessage(status.ID) // This also tells every open page the new time.
	for _, match := range timestamp.FindAllStringSubmatch(status.Text(), -1) {
		seconds, _ := strconv.ParseInt(match[1], 10, 64)
		closes, now := time.Unix(seconds, 0), w.clock.now()
		switch {
		case closes.Add(-before).After(now):
			w.clock.set(closes.Add(-before))
			return nil
		case closes.After(now):
			return errors.New("it is the day's last hour already")
		}
	}
	return errors.New("no day is open; as Admin, /drive-admin resume opens the next")
}
