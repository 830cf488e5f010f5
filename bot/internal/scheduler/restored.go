package scheduler

import (
	"context"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// skipRecappedDays finds out from the channel which days have had their recap since the backup that the server was restored from.
func (s *server) skipRecappedDays(ctx context.Context, channel storage.ChannelID) error {
	day, message, err := s.League.LatestPost(s.guild)
	if err != nil {
		return err
	}
	since := discord.MessageID(message).Time()
	for ; ; day++ {
		_, found, err := s.find(ctx, channel, view.Marker(storage.PostID{Day: day, Kind: storage.RecapPost}), since)
		// A channel that is past searching must not keep the game shut.
		if err != nil && view.FaultOf(err) == "" {
			return err
		}
		if !found {
			return s.League.PassOver(s.guild, day-1)
		}
	}
}
