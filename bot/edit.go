package bot

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"clonedrive/bot/internal/editor"
	"clonedrive/bot/internal/loopback"
)

// EditOptions say how to run the editor without a bot.
type EditOptions struct {
	File   string // File is the only one that is written. Without it, drafts are downloaded.
	Listen string // Listen is a loopback address. If it is empty, the editor takes the file's usual one.
	Ready  func(link string)
	Log    *slog.Logger
}

// Edit serves the editor until ctx ends, and lets a save that is under way finish.
func Edit(ctx context.Context, opts EditOptions) error {
	local, err := editor.OnFile(opts.File)
	if err != nil {
		return err
	}
	listener, err := loopback.Listen(opts.Listen, local.UsualAddress())
	if err != nil {
		return err
	}
	page, link := local.Serve(listener.Addr().String(), opts.Log)
	server := &http.Server{Handler: page, BaseContext: func(net.Listener) context.Context { return ctx }, ReadHeaderTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	opts.Ready(link)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		shutDown(server)
		return nil
	}
}
