package play

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// details shows all of a closed day's recap. It gives away no more than the recap, which everyone has seen.
func details(r chat.Request, source session.Source) (discord.Reply, error) {
	if source.Origin != session.FromDay {
		return discord.Reply{}, chat.ErrStale
	}
	bulletin, err := r.League.Bulletin(r.Caller.Guild, storage.PostID{Day: storage.DayNumber(source.Number), Kind: storage.RecapPost})
	if err != nil {
		return discord.Reply{}, err
	}
	if !bulletin.Day.Closed {
		return discord.Reply{}, league.Refuse("review_too_early")
	}
	b, err := r.Session.Look(session.Seat{Caller: r.Caller, Source: source})
	if _, refused := errors.AsType[*league.Refusal](err); err != nil && !refused { // The board only says how moves are written.
		return discord.Reply{}, err
	}
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) {
		return view.RecapDetails(r.Words, bulletin, b.PrefersText), nil
	})
}
