package discord

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

// uploadLimits remembers the servers whose uploads Discord has limited, since refused requests count towards a ban.
type uploadLimits struct {
	mu    sync.Mutex
	until map[GuildID]time.Time
}

// upload calls send, which brings files to a server, unless Discord has lately refused that with ErrNoUploads.
func (c *Client) upload(guild GuildID, send func() error) error {
	limits := &c.uploads
	limits.mu.Lock()
	limited := time.Now().Before(limits.until[guild])
	limits.mu.Unlock()
	if limited {
		return ErrNoUploads
	}
	err := send()
	if errors.Is(err, ErrNoUploads) && guild != 0 {
		now := time.Now()
		limits.mu.Lock()
		defer limits.mu.Unlock()
		maps.DeleteFunc(limits.until, func(_ GuildID, until time.Time) bool { return until.Before(now) })
		limits.until[guild] = now.Add(time.Hour)
	}
	return err
}

// PostIn is [Client.Post] for a message that may have files. It gives ErrNoUploads without asking
// for an hour after Discord has said so of the server.
func (c *Client) PostIn(ctx context.Context, guild GuildID, channel ChannelID, m Message, nonce string) (id MessageID, err error) {
	if len(m.Files) == 0 {
		return c.Post(ctx, channel, m, nonce)
	}
	err = c.upload(guild, func() (err error) {
		id, err = c.Post(ctx, channel, m, nonce)
		return err
	})
	return id, err
}
