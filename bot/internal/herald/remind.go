package herald

import (
	"context"
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

// sendReminders sends one batch. Each is spent before it is sent, so a crash
// can lose a reminder but never repeat one.
func (h *Herald) sendReminders(ctx context.Context, guild storage.GuildID) error {
	nudges, err := h.opts.League.TakeReminders(guild)
	for _, n := range nudges {
		once := discord.Nonce(guild, n.Player, n.Day.Number, n.Day.Opened.UnixNano())
		send := func() error { return h.opts.Discord.DM(ctx, discord.UserID(n.Player), chat.Nudge(n), once) }
		failure := send()
		if failure != nil && !errors.Is(failure, discord.ErrDMClosed) {
			failure = send()
		}
		if errors.Is(failure, discord.ErrDMClosed) {
			failure = h.opts.League.Bounced(guild, n.Player)
		}
		if failure != nil {
			h.opts.Log.Warn("cannot send a reminder", "guild", guild, "error", failure)
		}
	}
	return err
}
