package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	downloadTimeout = 2 * time.Minute
	maxRedirects    = 3
)

var (
	errStalled     = errors.New("the download stalled")
	errForeignHost = errors.New("the file is not on Discord's file server")
)

// Download fetches an attachment of at most limit bytes; a larger one gives
// ErrTooLarge. Its address expires, so download at once.
func (c *Client) Download(ctx context.Context, a Attachment, limit int) ([]byte, error) {
	if a.Size > limit {
		return nil, ErrTooLarge
	}
	ctx, stop := context.WithTimeoutCause(ctx, downloadTimeout, errStalled)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.times.stall, func() { cancel(errStalled) })
	defer watchdog.Stop()

	data, err := c.fetch(ctx, a.URL, limit+1, func() { watchdog.Reset(c.times.stall) })
	switch {
	case err != nil:
		return nil, fmt.Errorf("download the attachment: %w", withoutURL(err))
	case len(data) > limit:
		return nil, ErrTooLarge
	}
	return data, nil
}

// fetch reads up to n bytes without the bot's token, and calls moved as they arrive.
func (c *Client) fetch(ctx context.Context, address string, n int, moved func()) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if !c.servesFiles(req.URL) {
		return nil, errForeignHost
	}
	req.Header.Set("User-Agent", c.rest.UserAgent)
	client := http.Client{Transport: c.transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !c.servesFiles(next.URL) {
			return errForeignHost
		}
		if len(via) > maxRedirects {
			return errors.New("too many redirects")
		}
		return nil
	}}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the file server answered HTTP %d", resp.StatusCode)
	}
	return io.ReadAll(io.TeeReader(io.LimitReader(resp.Body, int64(n)), onWrite(moved)))
}

func (c *Client) servesFiles(u *url.URL) bool {
	if c.standIn {
		return u.Scheme == c.api.Scheme && u.Host == c.api.Host
	}
	return u.Scheme == "https" && (u.Host == "cdn.discordapp.com" || u.Host == "media.discordapp.net")
}

// onWrite is a writer that only tells of each write.
type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}
