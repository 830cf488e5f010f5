package scheduler

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// What waits for the gateway looks again this often.
const offlinePoll = 2 * time.Second

// A server is what the scheduler remembers of one Discord server. Only the goroutine that tends it may use it.
type server struct {
	Options
	scheduler *Scheduler
	guild     storage.GuildID

	// The server is tended again when either of these times has come. Zero means never.
	nextOnGameClock, nextInRealTime time.Time

	retries map[job]retry
	// A job need not wait for its retry once the thing that it failed on has changed.
	lastPosts      postsState
	lastSandbox    storage.ChannelID
	lastRoleChange storage.RoleChange

	newestNonce   string
	newestNonceAt time.Time

	prepared  chan error       // prepared is nil unless puzzles are being prepared, and then gets the outcome.
	reminders []reminder.Nudge // reminders are recorded as sent, but have not gone yet.
}

func newServer(s *Scheduler, guild storage.GuildID) *server {
	opts := s.opts
	opts.Log = opts.Log.With("guild", guild)
	return &server{Options: opts, scheduler: s, guild: guild, retries: map[job]retry{}}
}

func (s *server) isDue(game, now time.Time) bool {
	passed := func(t, now time.Time) bool { return !t.IsZero() && !now.Before(t) }
	return passed(s.nextOnGameClock, game) || passed(s.nextInRealTime, now)
}

// comeBack has the server tended again no later than a real time.
func (s *server) comeBack(at time.Time) {
	if s.nextInRealTime.IsZero() || at.Before(s.nextInRealTime) {
		s.nextInRealTime = at
	}
}

// tend turns the server's day, works through its agenda, and notes when to come back.
func (s *server) tend(ctx context.Context, why wakeUp) {
	s.nextOnGameClock, s.nextInRealTime = time.Time{}, time.Time{}
	if why.accessChanged {
		s.retryAfter(passingRole, firstRetry)
		if s.lastPosts.fault != "" {
			s.retryAfter(posting, firstRetry)
		}
	}
	s.noteOutcome(tending, withoutPanic(func() error { return s.doAgenda(ctx) }))
}

func (s *server) doAgenda(ctx context.Context) error {
	agenda, err := s.League.Agenda(s.guild)
	if err != nil {
		return err
	}
	s.nextOnGameClock = agenda.Next
	if agenda.Recount { // Until the recount ends, a recap would name the wrong champions.
		if err := s.League.FinishRecount(ctx, s.guild); err != nil {
			return err
		}
	}
	if agenda.Server.Removed.IsZero() {
		if agenda.Server.Restored { // Skipping changes the agenda, which wakes the scheduler again.
			return s.skipRecappedDays(ctx, agenda.Server.Channel)
		}
		s.preparePuzzles(ctx, agenda)
		s.sendPosts(ctx, agenda)
		s.sendCards(ctx, agenda)
		s.editMessages(ctx, agenda)
		s.try(startingThreads, func() error { return s.startRecapThreads(ctx, agenda) })
		s.try(editingDuels, func() error { return s.editDuels(ctx, agenda) })
		s.passRole(ctx, agenda)
	}
	if agenda.Purge {
		s.nextOnGameClock = time.Time{} // The time of the purge has passed, and would wake the server at every tick.
	}
	switch {
	case !agenda.Purge && !agenda.Remind && len(s.reminders) == 0:
	case !s.Discord.Connected():
		// Offline, the bot may have been invited back unawares, and a reminder would be lost.
		s.comeBack(time.Now().Add(offlinePoll))
	case agenda.Purge:
		s.try(erasing, func() error { return s.League.Purge(s.guild) })
	default:
		s.sendReminders(ctx)
	}
	return nil
}

// words returns the language of the server's channel. An error is left for the read of what is to be said.
func (s *server) words() *words.Language {
	locale, _ := s.League.Language(s.guild)
	return s.Catalogue.For(words.Locale(locale))
}

// withoutPanic turns a panic into an error, so that one server's fault does not stop the bot.
func withoutPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
