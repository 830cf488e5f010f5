package view

import (
	"errors"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

// FaultOf returns what an error from Discord says about a channel, if anything.
func FaultOf(err error) storage.Fault {
	if _, ok := errors.AsType[*discord.PermissionError](err); ok {
		return storage.ChannelForbidden
	}
	if errors.Is(err, discord.ErrNoChannel) {
		return storage.ChannelDeleted
	}
	return ""
}
