package scheduler

import (
	"cmp"
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A chore backs off on its own, so that its trouble holds up no day.
type chore struct {
	backoff time.Duration
	retry   time.Time
}

// try does the work, unless it is waiting out a failure.
func (h *Scheduler) try(guild storage.GuildID, w *watch, c *chore, what string, work func() error) {
	if !time.Now().Before(c.retry) {
		err := work()
		if err == nil {
			*c = chore{}
			return
		}
		c.backoff = longer(c.backoff)
		wait := max(c.backoff, discord.RetryAfter(err))
		c.retry = time.Now().Add(wait)
		h.opts.Log.Warn("cannot "+what, "guild", guild, "retry_in", wait.String(), "error", err)
	}
	w.comeBack(c.retry)
}

// startThreads gives recaps their threads. Without the permission, a recap stays without.
func (h *Scheduler) startThreads(ctx context.Context, guild storage.GuildID, agenda league.Agenda) error {
	for _, due := range agenda.Threads {
		err := h.opts.Discord.StartThread(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Message), h.words(guild).Say("recap.thread", "Day", due.Day))
		if err != nil && !hopeless(err) {
			return err
		} else if err != nil {
			h.opts.Log.Warn("a recap stays without its thread", "guild", guild, "error", err)
		}
		if err := h.opts.League.Outbox.ThreadDone(guild, due.Day); err != nil {
			return err
		}
	}
	return nil
}

var errRoleBarred = errors.New("the bot may not give or take the role; /drive-admin status says why")

// runErrands gives and takes the champions' role for a few players.
func (h *Scheduler) runErrands(ctx context.Context, guild storage.GuildID) (failure error) {
	errands, err := h.opts.League.Outbox.Errands(guild)
	if err != nil {
		return err
	}
	awards := map[storage.RoleID]discord.Award{}
	for _, e := range errands {
		// Asked first: refused requests count towards a ban, and the role may have gained powers since the setup.
		award, known := awards[e.Role]
		if !known {
			award, err = h.opts.Discord.Award(ctx, discord.GuildID(guild), discord.RoleID(e.Role))
			if errors.Is(err, discord.ErrNoRole) {
				return h.opts.League.Servers.DropRole(guild, e.Role)
			} else if err != nil {
				return err
			}
			awards[e.Role] = award
		}
		award.Powerful = award.Powerful && e.Give
		if err = h.runErrand(ctx, guild, e, award != discord.Award{}); err != nil && !errors.Is(err, errRoleBarred) && discord.Passing(err) {
			return err
		}
		if err != nil && award == (discord.Award{}) {
			awards[e.Role] = discord.Award{Forbidden: true} // the rest would fare no better
		}
		if err := h.opts.League.Outbox.ErrandTried(guild, e, err == nil); err != nil {
			return err
		}
		if e.Failed { // a first failure wakes the scheduler for the errands behind it
			failure = cmp.Or(failure, err)
		}
	}
	return failure
}

// runErrand looks before it acts: an earlier try may have got through, and a role that was never given needs no taking.
func (h *Scheduler) runErrand(ctx context.Context, guild storage.GuildID, e league.Errand, barred bool) error {
	if barred && e.Give {
		return errRoleBarred
	}
	server, user, role := discord.GuildID(guild), discord.UserID(e.Player), discord.RoleID(e.Role)
	if needed, err := h.opts.Discord.Needs(ctx, server, user, role, e.Give); err != nil || !needed {
		return err
	} else if barred {
		return errRoleBarred
	}
	return h.opts.Discord.SetRole(ctx, server, user, role, e.Give)
}
