package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
)

const (
	// keptDMs bounds the channels that are remembered. Past it they are all opened anew.
	keptDMs = 1 << 16
	// longestDMPause is how often a bot in quarantine looks whether it still is.
	longestDMPause = time.Hour
)

// dms is what the client knows of direct messages. Opening many channels looks like spam to Discord.
type dms struct {
	mu       sync.Mutex
	channels map[UserID]ChannelID
	pause    time.Duration // pause doubles with each restriction in a row.
	until    time.Time
	cause    error
}

// DM sends m to a user, with a nonce as for Post. A user who cannot be reached gives ErrDMClosed.
// While Discord restricts the bot, no message is tried, and the error has a [RetryAfter].
func (c *Client) DM(ctx context.Context, user UserID, m Message, nonce string) error {
	channel, err := c.dms.recall(user)
	if err != nil {
		return err
	}
	if channel == 0 {
		channel, err = c.openDM(ctx, user)
	}
	if err == nil {
		_, err = c.Post(ctx, channel, m, nonce)
	}
	if hasCode(err, codeQuarantined) {
		c.log.Warn("Discord has flagged the bot as spam, and stops its direct messages; its owner can appeal to Discord's support")
	}
	return c.dms.learn(user, channel, err, c.times.backoff)
}

func (c *Client) openDM(ctx context.Context, user UserID) (ChannelID, error) {
	var channel struct {
		ID ChannelID `json:"id,string"`
	}
	body := map[string]string{"recipient_id": user.String()}
	err := c.paced(ctx, call{method: http.MethodPost, path: "/users/@me/channels", body: body, into: &channel})
	return channel.ID, err
}

// recall returns a user's channel, or 0 if it is not known. It fails during a pause.
func (d *dms) recall(user UserID) (ChannelID, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if wait := time.Until(d.until); wait > 0 {
		return 0, &rateLimitError{wait: wait, cause: d.cause}
	}
	return d.channels[user], nil
}

// learn takes the outcome of a message, and returns it as the caller should see it.
func (d *dms) learn(user UserID, channel ChannelID, err error, firstPause time.Duration) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.channels == nil || len(d.channels) >= keptDMs {
		d.channels = map[UserID]ChannelID{}
	}
	d.channels[user] = channel
	if errors.Is(err, ErrNoChannel) {
		delete(d.channels, user)
	}
	switch {
	case err == nil:
		d.pause = 0
	case hasCode(err, restrictions...):
		d.pause = min(2*max(d.pause, firstPause), longestDMPause)
		d.until, d.cause = time.Now().Add(d.pause), err
		return &rateLimitError{wait: d.pause, cause: err}
	}
	return err
}
