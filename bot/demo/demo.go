// Package demo shows the real bot in a browser, with no token: it runs
// [bot.Serve] against a local Discord, and serves a page that acts as the
// people of a server and a group DM there.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"clonedrive/bot"
	"clonedrive/bot/internal/loopback"
)

// The demo and its web board take these addresses, unless they are busy.
const usualAddress, usualBoardAddress = "127.0.0.1:8642", "127.0.0.1:8643"

// Options say how to run the demo. All may be left out.
type Options struct {
	// Listen is a loopback address. If it is empty, the demo takes its usual
	// port, or any free one if that is busy.
	Listen string
	// Database is a file that keeps the game for the next run. It must be new, or
	// made by the demo. If it is empty, the game ends with the run.
	Database string
	Log      *slog.Logger
	// Ready is given the page's address once today's puzzle is posted.
	Ready func(url string)

	rand  io.Reader    // Tests seed it, so that pictures come out the same each time.
	watch func(*world) // It is called before Ready, for tests that act behind the page.
}

// Run serves the demo until ctx ends, cleans up, and returns nil.
func Run(ctx context.Context, opts Options) (err error) {
	opts.Log = cmp.Or(opts.Log, slog.Default())
	listener, err := loopback.Listen(opts.Listen, usualAddress)
	if err != nil {
		return err
	}
	defer listener.Close() //nolint:errcheck // serving closes it too

	if opts.Database == "" {
		dir, err := os.MkdirTemp("", "clonedrive-demo-")
		if err != nil {
			return fmt.Errorf("cannot make a folder for the demo's data: %w", err)
		}
		defer removeAll(dir, opts.Log)
		opts.Database = filepath.Join(dir, "demo.db")
	}
	w, err := newWorld()
	if err != nil {
		return err
	}
	defer w.discord.Close()
	saved, err := w.resume(opts.Database)
	if err != nil {
		return err
	}

	board, err := loopback.Listen("", usualBoardAddress)
	if err != nil {
		return err
	}
	defer board.Close() //nolint:errcheck // The bot closes it too.
	w.boardURL = "http://" + board.Addr().String() + "/"

	running, stop := context.WithCancel(ctx)
	defer stop()
	var botErr error
	var serving sync.WaitGroup
	serving.Go(func() {
		defer stop()
		botErr = bot.Serve(running, bot.Options{Token: w.discord.Token(), APIURL: w.discord.URL(),
			Database: opts.Database, Now: w.clock.now, Rehearsal: true, Log: opts.Log, Rand: opts.rand, Web: bot.Web{Listener: board, PublicURL: w.boardURL}})
	})
	err = w.open(running, saved)
	if err == nil {
		err = servePage(running, listener, w, opts)
	}
	if running.Err() != nil {
		err = nil // The demo was interrupted, or the bot has the reason.
	}
	stop()
	serving.Wait()
	return errors.Join(botErr, err)
}

func servePage(ctx context.Context, listener net.Listener, w *world, opts Options) error {
	server := &http.Server{
		Handler:           loopback.Guard(w.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if opts.watch != nil {
		opts.watch(w)
	}
	if opts.Ready != nil {
		opts.Ready("http://" + listener.Addr().String())
	}
	return server.Serve(listener)
}

func removeAll(dir string, log *slog.Logger) {
	if err := os.RemoveAll(dir); err != nil {
		log.Warn("cannot remove the demo's data", "error", err)
	}
}
