package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"clonedrive/bot/internal/editor"
	"clonedrive/bot/internal/web"
)

// Web says where the web board is. Without Listen or Listener there is none, and no port is opened for it.
type Web struct {
	Listen    string       // Listen is its TCP address.
	Listener  net.Listener // Listener stands for Listen, for a caller that has to know the port first.
	PublicURL string       // PublicURL is where players reach it. It ends in a slash.
}

func (w Web) on() bool { return w.Listen != "" || w.Listener != nil }

// startWeb serves the web board and the editor until stop, which lets the requests in flight finish.
func startWeb(w Web, opts web.Options) (stop func(), err error) {
	if !w.on() {
		return func() {}, nil
	}
	if opts.PublicURL, err = url.Parse(w.PublicURL); err != nil {
		return nil, fmt.Errorf("web.public_url: %w", err)
	}
	if w.Listener == nil {
		if w.Listener, err = net.Listen("tcp", w.Listen); err != nil {
			return nil, fmt.Errorf("cannot listen on web.listen: %w", err)
		}
	}
	pages := http.NewServeMux()
	pages.Handle("/", web.Handler(opts))
	pages.Handle("/edit/", http.StripPrefix("/edit", editor.Hosted(opts)))
	server := &http.Server{Handler: pages, ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug), // Its lines would hold players' addresses.
		ReadTimeout: 20 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
	served := make(chan struct{})
	go func() {
		defer close(served)
		if err := server.Serve(w.Listener); !errors.Is(err, http.ErrServerClosed) {
			opts.Log.Error("the web board has stopped", "error", err)
		}
	}()
	opts.Log.Info("serving the web board", "address", w.PublicURL)
	return func() {
		shutDown(server)
		<-served
	}, nil
}

// shutDown gives the requests in flight a little time to finish.
func shutDown(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // What is left is cut off, whatever Close says.
	}
}

// CheckWeb fetches the page from its public address, as a player would.
func CheckWeb(ctx context.Context, w Web) Finding {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, w.PublicURL+web.Landmark, nil)
	var resp *http.Response
	if err == nil {
		resp, err = http.DefaultClient.Do(req)
	}
	var content []byte
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(resp.Body, 1<<16))
		err = errors.Join(err, resp.Body.Close())
	}
	if err == nil && !web.IsLandmark(content) {
		err = fmt.Errorf("something else answers there, with %s", resp.Status)
	}
	if err == nil {
		return finding(Sound, "web", "%s leads to the web board", w.PublicURL)
	}
	if free, inUse := net.Listen("tcp", w.Listen); inUse == nil {
		_ = free.Close() // It was opened only to see whether the bot has it.
		return finding(Warning, "web", "%s cannot be checked until the bot runs on %s", w.PublicURL, w.Listen)
	}
	return finding(Problem, "web", "%s does not lead to the web board: %v; point your proxy or tunnel at %s", w.PublicURL, err, w.Listen)
}
