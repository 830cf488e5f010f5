package scheduler

import (
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
)

// sendReminders sends one batch. Each reminder is recorded as sent before it goes, so a crash can lose one but never repeat one.
// A failure holds up the rest, so a bad minute at Discord costs few.
func (s *server) sendReminders(ctx context.Context) {
	if len(s.reminders) == 0 {
		s.try(reminding, func() (err error) {
			s.reminders, err = s.Reminders.Take(s.guild)
			return err
		})
	}
	for len(s.reminders) > 0 {
		ok := s.try(reminding, func() error {
			keep, err := s.remind(ctx, s.reminders[0])
			if !keep {
				s.reminders = s.reminders[1:]
			}
			return err
		})
		if !ok {
			return
		}
	}
	if !s.mustWait(reminding) {
		s.comeBack(time.Now()) // Another batch may be due.
	}
}

// remind reports keep only for a reminder that is sure not to have arrived, and can be tried later.
func (s *server) remind(ctx context.Context, n reminder.Nudge) (keep bool, err error) {
	if wanted, err := s.Reminders.Wanted(s.guild, n); !wanted {
		return false, err
	}
	message := view.Reminder(s.Catalogue.For(words.Locale(n.Locale)), s.guild, n)
	nonce := discord.Nonce(s.guild, n.Player, n.Day.Number, n.Day.Opened.UnixNano())
	err = s.Discord.DM(ctx, discord.UserID(n.Player), message, nonce)
	if discord.RetryAfter(err) > 0 {
		return true, err
	}
	if err != nil && !errors.Is(err, discord.ErrDMClosed) {
		err = s.Discord.DM(ctx, discord.UserID(n.Player), message, nonce)
	}
	if errors.Is(err, discord.ErrDMClosed) {
		err = s.Reminders.Bounced(s.guild, n.Player)
	}
	return false, err
}

// putBackReminders leaves those that have not gone to the next run of the bot.
func (s *server) putBackReminders() {
	if len(s.reminders) == 0 {
		return
	}
	if err := s.Reminders.PutBack(s.guild, s.reminders); err != nil {
		s.Log.Warn("cannot keep the reminders that were not sent", "error", err)
	}
}
