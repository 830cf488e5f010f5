package play

import (
	"errors"
	"fmt"

	"golang.org/x/sync/singleflight"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// lounges opens each day's private thread once, however many ask at the same time.
type lounges struct{ opening singleflight.Group }

// enter adds a player at par to the day's private thread. One that is full, locked, deleted or rid of the bot is followed by another.
func (ls *lounges) enter(r chat.Request, source session.Source) (discord.Reply, error) {
	lounge, err := r.League.Lounge(r.Caller, storage.DayNumber(source.Number))
	if err != nil {
		return discord.Reply{}, err
	}
	r.Yield()
	err = discord.ErrNoChannel
	if lounge.Thread != 0 {
		err = r.Discord.AddToThread(r.Ctx, discord.ChannelID(lounge.Thread), r.From.ID)
	}
	if errors.Is(err, discord.ErrNoChannel) || errors.Is(err, discord.ErrThreadClosed) {
		lounge, err = ls.open(r, lounge)
		if err == nil {
			err = r.Discord.AddToThread(r.Ctx, discord.ChannelID(lounge.Thread), r.From.ID)
		}
	}
	if _, refused := errors.AsType[*league.Refusal](err); err != nil && !refused {
		r.Log.Warn("cannot add a player to a thread", "guild", r.Guild, "error", err)
		err = excuseThread(err)
	}
	return view.Private(r.Words.Say("lounge.joined", "Thread", view.ChannelLink(lounge.Thread))), err
}

// excuseThread sends the player to an admin only for what the admin's status can show.
func excuseThread(err error) error {
	switch {
	case errors.Is(err, discord.ErrThreadLimit):
		return league.Refuse("lounge_limit")
	case view.FaultOf(err) != "" || errors.Is(err, discord.ErrNoPrivateThreads):
		return league.Refuse("lounge_failed")
	}
	return league.Refuse("lounge_trouble")
}

// open replaces the thread that a lounge had, unless another request has.
func (ls *lounges) open(r chat.Request, old league.Lounge) (league.Lounge, error) {
	made, err, _ := ls.opening.Do(fmt.Sprint(r.Guild, old), func() (any, error) {
		lounge, err := r.League.Lounge(r.Caller, old.Day)
		if err != nil || lounge.Thread != old.Thread {
			return lounge, err
		}
		// The permissions are checked first, since refused requests count towards a ban.
		if err := r.Discord.CheckLounge(r.Ctx, r.Guild, discord.ChannelID(lounge.Channel)); err != nil {
			return lounge, err
		}
		l := r.ChannelWords()
		thread, err := r.Discord.StartPrivateThread(r.Ctx, discord.ChannelID(lounge.Channel), l.Say("lounge.name", "Day", lounge.Day))
		if err != nil {
			return lounge, err
		}
		lounge.Thread = storage.ChannelID(thread)
		if err := r.League.KeepLounge(r.Caller.Guild, lounge); err != nil {
			return lounge, err
		}
		// The thread is of use without its welcome.
		_, _ = r.Discord.Post(r.Ctx, thread, discord.Message{Content: l.Say("lounge.welcome", "Day", lounge.Day)}, discord.Nonce(thread))
		return lounge, nil
	})
	return made.(league.Lounge), err
}
