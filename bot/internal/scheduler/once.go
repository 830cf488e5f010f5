package scheduler

import (
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

const (
	// Discord remembers a nonce for "a few minutes"; this much is relied on.
	nonceWindow = time.Minute
	// Discord's clock may be this far behind ours.
	clockSkew = 10 * time.Minute
)

// An attempt is the stored record of where a message is being sent, and of the real time of the first try there.
type attempt struct {
	channel storage.ChannelID
	began   time.Time
}

// An outgoing message must arrive exactly once, through failures and restarts.
type outgoing struct {
	marker  string // marker is text that this message has, and no other.
	channel storage.ChannelID
	earlier attempt // earlier is zero before the first try.
	// compose returns the message, and a plain form for when Discord refuses it.
	compose func() (full, plain discord.Message, err error)
	// record stores that a try is about to begin.
	record func() (attempt, error)
}

// nonce is the same for every try of a message in one channel.
func (o outgoing) nonce(a attempt) string {
	return discord.Nonce(a.channel, o.marker, a.began.UnixNano())
}

// sendOnce sends a message unless an earlier try got through. Each try is recorded first.
// A quick retry repeats the nonce, so Discord drops a duplicate. A late one first searches the channel for the marker.
func (s *server) sendOnce(ctx context.Context, o outgoing) (storage.MessageID, error) {
	nonceHolds := o.earlier.channel == o.channel && o.nonce(o.earlier) == s.newestNonce && time.Since(s.newestNonceAt) <= nonceWindow
	if o.earlier.channel != 0 && !nonceHolds {
		id, found, err := s.find(ctx, o.earlier.channel, o.marker, o.earlier.began)
		// A channel that the server has left behind may be past searching.
		leftBehind := o.earlier.channel != o.channel && view.FaultOf(err) != ""
		if found || err != nil && !leftBehind {
			return id, err
		}
	}
	full, plain, err := o.compose()
	if err != nil {
		return 0, err
	}
	now, err := o.record()
	if err != nil {
		return 0, err
	}
	nonce := o.nonce(now)
	if nonce != o.nonce(o.earlier) {
		s.newestNonce, s.newestNonceAt = nonce, time.Now()
	}
	return s.send(ctx, now.channel, full, plain, nonce)
}

// send posts the fullest form of a message that Discord accepts.
func (s *server) send(ctx context.Context, to storage.ChannelID, full, plain discord.Message, nonce string) (storage.MessageID, error) {
	channel := discord.ChannelID(to)
	id, err := s.Discord.PostIn(ctx, discord.GuildID(s.guild), channel, full, nonce)
	if errors.Is(err, discord.ErrNoUploads) {
		s.Log.Warn("Discord has limited a server's uploads; posting without the picture")
		full.Files = nil
		id, err = s.Discord.Post(ctx, channel, full, nonce)
	}
	if errors.Is(err, discord.ErrInvalid) { // A server's filter may object to a title or a name.
		s.Log.Warn("Discord refused a post; trying a plain one", "error", err)
		id, err = s.Discord.Post(ctx, channel, plain, nonce)
	}
	return storage.MessageID(id), err
}

// find searches a channel for a message of the bot's that has a marker.
func (s *server) find(ctx context.Context, in storage.ChannelID, marker string, since time.Time) (storage.MessageID, bool, error) {
	channel := discord.ChannelID(in)
	// Without permission the history is empty, and not an error.
	if err := s.Discord.CheckChannel(ctx, discord.GuildID(s.guild), channel, false); err != nil {
		return 0, false, err
	}
	id, found, err := s.Discord.FindPost(ctx, channel, marker, since.Add(-clockSkew))
	return storage.MessageID(id), found, err
}
