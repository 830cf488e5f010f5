package discord

import (
	"time"

	"github.com/bwmarrin/discordgo"
)

// Time returns when the message was sent, which its id holds.
func (id MessageID) Time() time.Time {
	sent, _ := discordgo.SnowflakeTimestamp(id.String())
	return sent
}
