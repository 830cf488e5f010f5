package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	historyPage     = 100
	maxHistoryPages = 100
	// clockSlack allows for a host whose clock runs ahead of Discord's.
	clockSlack = 5 * time.Minute
)

func messagesPath(channel ChannelID) string { return "/channels/" + channel.String() + "/messages" }

// Post sends m to a channel. For a few minutes, posting again with the same
// nonce (up to MaxNonce characters) returns the first message instead.
func (c *Client) Post(ctx context.Context, channel ChannelID, m Message, nonce string) (MessageID, error) {
	body := m.wire()
	body.Nonce, body.EnforceNonce = nonce, nonce != ""
	var posted struct {
		ID MessageID `json:"id,string"`
	}
	err := c.paced(ctx, call{method: http.MethodPost, path: messagesPath(channel), body: body, files: m.Files, into: &posted})
	if err == nil && posted.ID == 0 {
		err = errors.New("read Discord's answer: it names no message")
	}
	return posted.ID, err
}

// A historyEntry is the little that FindPost needs of a message. discordgo's
// own type fails to decode a page with anyone's newer components in it.
type historyEntry struct {
	ID          MessageID `json:"id,string"`
	Author      wireUser
	Content     string
	Timestamp   time.Time
	WebhookID   string           `json:"webhook_id"`
	Interaction *json.RawMessage `json:"interaction"`
	Metadata    *json.RawMessage `json:"interaction_metadata"`
}

func (e historyEntry) isPostBy(author string) bool {
	return e.Author.ID == author && e.WebhookID == "" && e.Interaction == nil && e.Metadata == nil
}

// FindPost looks for the bot's newest post that ends with marker, back to a
// little before since and through at most 10,000 messages. Replies to
// interactions do not count. It returns a *PermissionError, not false, when
// the bot may not read the channel's history.
func (c *Client) FindPost(ctx context.Context, channel ChannelID, marker string, since time.Time) (MessageID, bool, error) {
	self, err := c.selfID(ctx)
	if err != nil {
		return 0, false, err
	}
	since, marker = since.Add(-clockSlack), strings.TrimSpace(marker)
	before := ""
	for range maxHistoryPages {
		var page []historyEntry
		if err := c.get(ctx, messagesPath(channel)+"?limit=100"+before, &page); err != nil {
			return 0, false, err
		}
		if len(page) == 0 && before == "" {
			// Discord hides history by answering with none.
			return 0, false, c.require(ctx, 0, channel, viewChannel|readHistory)
		}
		if i := slices.IndexFunc(page, func(e historyEntry) bool {
			return e.isPostBy(self) && !e.Timestamp.Before(since) && strings.HasSuffix(strings.TrimSpace(e.Content), marker)
		}); i >= 0 {
			return page[i].ID, true, nil
		}
		if len(page) < historyPage || page[len(page)-1].Timestamp.Before(since) {
			break
		}
		before = "&before=" + page[len(page)-1].ID.String()
	}
	return 0, false, nil
}

func messagePath(channel ChannelID, id MessageID) string {
	return messagesPath(channel) + "/" + id.String()
}

// Edit replaces one of the bot's posts, which keeps its files unless m has some.
// An edit notifies nobody, but without PingRole it would take the role's highlight away.
func (c *Client) Edit(ctx context.Context, channel ChannelID, id MessageID, m Message) error {
	_, err := c.EditAndRead(ctx, channel, id, m)
	return err
}

// EditAndRead is [Client.Edit], and returns the alt texts of the files that the post has afterwards.
func (c *Client) EditAndRead(ctx context.Context, channel ChannelID, id MessageID, m Message) (alts []string, err error) {
	body := m.wire()
	if len(m.Files) == 0 {
		body.Attachments = nil
	}
	var post struct {
		Attachments []struct{ Description string }
	}
	err = c.paced(ctx, call{method: http.MethodPatch, path: messagePath(channel, id), body: body, files: m.Files, into: &post})
	for _, file := range post.Attachments {
		alts = append(alts, file.Description)
	}
	return alts, err
}

// CheckPost returns ErrNoMessage if a post has been deleted.
func (c *Client) CheckPost(ctx context.Context, channel ChannelID, id MessageID) error {
	return c.get(ctx, messagePath(channel, id), nil)
}

// FilesOf returns the names of a post's files.
func (c *Client) FilesOf(ctx context.Context, channel ChannelID, id MessageID) (names []string, err error) {
	var post struct{ Attachments []struct{ Filename string } }
	err = c.get(ctx, messagePath(channel, id), &post)
	for _, file := range post.Attachments {
		names = append(names, file.Filename)
	}
	return names, err
}

// Delete deletes one of the bot's posts.
func (c *Client) Delete(ctx context.Context, channel ChannelID, id MessageID) error {
	return c.paced(ctx, call{method: http.MethodDelete, path: messagePath(channel, id)})
}

// StartThread opens a thread on a post, unless it has one. The thread shares the post's id.
func (c *Client) StartThread(ctx context.Context, channel ChannelID, id MessageID, name string) error {
	const archiveAfterMinutes = 24 * 60
	body := map[string]any{"name": Clip(name, MaxThreadName), "auto_archive_duration": archiveAfterMinutes}
	err := c.paced(ctx, call{method: http.MethodPost, path: messagePath(channel, id) + "/threads", body: body})
	if hasCode(err, codeThreadExists) {
		return nil
	}
	return err
}

// DeleteThread deletes a thread. That takes Manage Threads, even for the bot's own.
func (c *Client) DeleteThread(ctx context.Context, id ChannelID) error {
	return c.paced(ctx, call{method: http.MethodDelete, path: "/channels/" + id.String()})
}

// ArchiveThread closes a thread that the bot started.
func (c *Client) ArchiveThread(ctx context.Context, id ChannelID) error {
	return c.paced(ctx, call{method: http.MethodPatch, path: "/channels/" + id.String(), body: map[string]bool{"archived": true}})
}
