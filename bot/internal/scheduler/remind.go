package scheduler

import (
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// reminderPause follows a reminder that was lost, so that a bad minute at Discord costs few.
const reminderPause = 10 * time.Second

// sendReminders sends one batch, and returns how long to wait before the next.
// Each is spent before it is sent, so a crash can lose a reminder but never repeat one.
func (h *Scheduler) sendReminders(ctx context.Context, guild storage.GuildID, w *watch) (wait time.Duration, err error) {
	if len(w.nudges) == 0 {
		w.nudges, err = h.opts.League.Reminders.Take(guild)
	}
	for len(w.nudges) > 0 && wait == 0 {
		unsent, failure := h.remind(ctx, guild, w.nudges[0])
		if unsent {
			return discord.RetryAfter(failure), nil
		}
		if w.nudges = w.nudges[1:]; failure != nil {
			h.opts.Log.Warn("cannot send a reminder", "guild", guild, "error", failure)
			wait = reminderPause
		}
	}
	return wait, err
}

// remind reports unsent only for a reminder that is sure not to have arrived, and can be tried later.
func (h *Scheduler) remind(ctx context.Context, guild storage.GuildID, n league.Nudge) (unsent bool, err error) {
	if wanted, err := h.opts.League.Reminders.Wanted(guild, n); !wanted {
		return false, err
	}
	once := discord.Nonce(guild, n.Player, n.Day.Number, n.Day.Opened.UnixNano())
	send := func() error {
		return h.opts.Discord.DM(ctx, discord.UserID(n.Player), view.Nudge(h.opts.Catalogue.For(words.Locale(n.Locale)), guild, n), once)
	}
	if err = send(); discord.RetryAfter(err) > 0 {
		return true, err
	}
	if err != nil && !errors.Is(err, discord.ErrDMClosed) {
		err = send()
	}
	if errors.Is(err, discord.ErrDMClosed) {
		err = h.opts.League.Reminders.Bounced(guild, n.Player)
	}
	return false, err
}

// putBackReminders leaves those that were spent but not sent to the next run. It is called once nobody is tended.
func (h *Scheduler) putBackReminders() {
	for guild, w := range h.servers {
		if len(w.nudges) == 0 {
			continue
		}
		if err := h.opts.League.Reminders.PutBack(guild, w.nudges); err != nil {
			h.opts.Log.Warn("cannot keep the reminders that were not sent", "guild", guild, "error", err)
		}
	}
}
