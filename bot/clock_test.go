package bot

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestTheSystemsClockIsHeldAgainstDiscords(t *testing.T) {
	var wrong, running time.Duration
	c := &checkedClock{read: func() (time.Time, time.Duration) { return monday.Add(running + wrong), running }}
	if c.sure() || c.fault() != nil {
		t.Errorf("before any answer: sure %v, %v", c.sure(), c.fault())
	}
	c.hear(monday)
	for _, step := range []struct {
		wrong, want time.Duration
		sure        bool
	}{
		{time.Minute, time.Minute, true}, {30 * time.Minute, 0, true}, {-30 * time.Minute, 0, true},
		{365 * day, 0, false}, {-365 * day, 0, false}, {0, 0, true},
	} {
		running, wrong = running+time.Hour, step.wrong
		if got := c.now().Sub(monday) - running; got != step.want || c.sure() != step.sure || (c.fault() == nil) != step.sure {
			t.Errorf("with the system's off by %v the clock is off by %v, sure %v, %v", wrong, got, c.sure(), c.fault())
		}
	}
}

func TestAfterASleepDiscordIsAskedForTheTime(t *testing.T) {
	t.Parallel()
	var slept atomic.Int64
	wall := func() time.Time { return monday.Add(time.Duration(slept.Load())) }
	c := &checkedClock{read: func() (time.Time, time.Duration) { return wall(), 0 }}
	c.hear(monday)
	slept.Store(int64(day))
	go c.watch(t.Context(), slog.New(slog.DiscardHandler), func(context.Context) error { c.hear(wall()); return nil })
	discordtest.Eventually(t, "the clock to be believed", c.sure)
	if got := c.now(); !got.Equal(monday.Add(day)) {
		t.Errorf("got %v", got)
	}
}

func TestNothingTurnsOrIsErasedByAClockThatIsAYearAhead(t *testing.T) {
	// The system's clock cannot be moved, so it is Discord that lives a year ago.
	var behind atomic.Int64
	behind.Store(int64(365 * day))
	right := func() time.Time { return time.Now().Add(-time.Duration(behind.Load())) }
	h := hostNew(t, ld.Options{Now: right})
	h.opts.Now, h.opts.Listen = right, "127.0.0.1:0"
	stop := h.play()
	left := newClub(t, h.discord)
	left.begin(forks(1))
	left.join("Bob").solve(parMoves)
	stop()
	left.guild.RemoveBot()
	stop = h.launch()
	h.logged(`(?s)invite.*"invite":(.)`)
	stop()

	h.opts.Now, h.log = nil, lockedBuffer{}
	h.launch()
	h.logged(`(the system's clock differs from Discord's; no day closes)`)
	h.logged(`("invite":)`)
	h.win("Cy")
	contains(t, h.slash(h.admin, "drive-admin status"), "clock of the bot's host is wrong", "Day 1")
	if status, body := h.get("/healthz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "the system's clock says") {
		t.Errorf("health is %d %s", status, body)
	}
	left.guild.AddBot()
	left.admin.slash("leaderboard").says("Bob")

	behind.Store(0) // the year has really passed
	h.slash(h.admin, "help")
	discordtest.Posts(t, h.channel, 3)
	if status, body := h.get("/healthz"); status != http.StatusOK {
		t.Errorf("health is %d %s", status, body)
	}
}
