package scheduler

import (
	"context"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// editDuels brings some duels' cards up to date.
func (h *Scheduler) editDuels(ctx context.Context, guild storage.GuildID, agenda league.Agenda) error {
	const most = 10 // so that a post that falls due waits for few
	for _, due := range agenda.Duels[:min(len(agenda.Duels), most)] {
		duel, err := h.opts.League.Outbox.Duel(guild, due.Duel)
		if err != nil {
			return err
		}
		if due.Card != 0 {
			err = h.opts.Discord.Edit(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Card), view.DuelCard(h.words(guild), duel))
		}
		if err != nil && !hopeless(err) {
			return err
		} else if err != nil {
			h.opts.Log.Warn("a duel's card stays out of date until it is tapped", "guild", guild, "error", err)
		}
		if err := h.opts.League.Outbox.DuelEdited(guild, due); err != nil {
			return err
		}
	}
	if len(agenda.Duels) > most {
		h.Wake(guild)
	}
	return nil
}
