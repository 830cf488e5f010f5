package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// details shows all of a closed day's recap. It looks at the day as a board would, and so is refused for a drive that is secret again.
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
	var b session.Board
	if !bulletin.Withheld {
		if b, err = r.Session.Look(session.Seat{Caller: r.Caller, Source: source}); err != nil {
			return discord.Reply{}, err
		}
	}
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) {
		return view.RecapDetails(r.Words, bulletin, b.PrefersText), nil
	})
}
