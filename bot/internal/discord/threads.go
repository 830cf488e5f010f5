package discord

import (
	"context"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// What can be wrong with a thread.
var (
	ErrNoPrivateThreads = errors.New("only a text channel has private threads")
	ErrThreadClosed     = errors.New("the thread is full or locked, or the bot is no longer in it")
	ErrThreadLimit      = errors.New("the server has as many active threads as Discord allows")
)

// CheckLounge returns nil if the bot can start a private thread in a channel, and add members to it.
func (c *Client) CheckLounge(ctx context.Context, guild GuildID, channel ChannelID) error {
	return c.require(ctx, guild, channel, viewChannel|privateThreads|sendInThreads)
}

// StartPrivateThread opens a thread to which its members cannot add others.
func (c *Client) StartPrivateThread(ctx context.Context, channel ChannelID, name string) (ChannelID, error) {
	const archiveAfterMinutes = 24 * 60
	var thread struct {
		ID ChannelID `json:"id,string"`
	}
	body := map[string]any{"name": Clip(name, MaxThreadName), "type": discordgo.ChannelTypeGuildPrivateThread, "invitable": false, "auto_archive_duration": archiveAfterMinutes}
	err := c.paced(ctx, call{method: http.MethodPost, path: "/channels/" + channel.String() + "/threads", body: body, into: &thread})
	return thread.ID, err
}

// AddToThread adds a member to a thread, and opens it again if it was archived.
func (c *Client) AddToThread(ctx context.Context, thread ChannelID, user UserID) error {
	path := "/channels/" + thread.String()
	add := call{method: http.MethodPut, path: path + "/thread-members/" + user.String()}
	err := c.paced(ctx, add)
	if hasCode(err, codeArchived) {
		if err = c.paced(ctx, call{method: http.MethodPatch, path: path, body: map[string]bool{"archived": false}}); err == nil {
			err = c.paced(ctx, add)
		}
	}
	if hasCode(err, codeThreadFull, codeThreadLocked, discordgo.ErrCodeMissingAccess) {
		return ErrThreadClosed
	}
	return err
}
