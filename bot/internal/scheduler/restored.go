package scheduler

import (
	"context"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// passOver finds out from the channel which days have had their recap since the backup that a server was restored from.
func (h *Scheduler) passOver(ctx context.Context, guild storage.GuildID, channel storage.ChannelID) error {
	day, message, err := h.opts.League.Days.LatestPost(guild)
	if err != nil {
		return err
	}
	since := discord.MessageID(message).Time()
	for ; ; day++ {
		_, found, err := h.find(ctx, guild, channel, view.Marker(storage.PostID{Day: day, Kind: storage.RecapPost}), since)
		// A channel that is past searching must not keep the game shut.
		if err != nil && view.FaultOf(err) == "" {
			return err
		}
		if !found {
			return h.opts.League.Days.PassOver(guild, day-1)
		}
	}
}
