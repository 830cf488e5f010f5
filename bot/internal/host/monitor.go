package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"clonedrive/storage"
)

// Parts are what a Monitor watches.
type Parts struct {
	DB        *storage.DB
	Database  string                   // This is the path of its file.
	Connected func() bool              // Connected reports whether every shard has its gateway.
	Rival     func() error             // Rival says that a second bot seems to have the same token.
	Clock     func() error             // Clock says that the game waits for the system's clock to be set.
	Backups   *Schedule                // Backups is nil if there are none.
	Busy      map[string]func() uint64 // Busy has the counts of busy refusals, by what was full.
}

// A Monitor serves /healthz and /metrics.
type Monitor struct {
	listener net.Listener
	server   *http.Server
	log      *slog.Logger
}

// NewMonitor listens at a TCP address.
func NewMonitor(address string, parts Parts, metrics *Metrics, log *slog.Logger) (*Monitor, error) {
	listener, err := net.Listen("tcp", address)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s for health and metrics: %w", address, err)
	}
	metrics.watch(parts)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", parts.health)
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	return &Monitor{listener: listener, log: log, server: &http.Server{
		Handler:      mux,
		ReadTimeout:  patience,
		WriteTimeout: patience,
		IdleTimeout:  2 * time.Minute,
		ErrorLog:     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}}, nil
}

// Run answers until ctx ends.
func (m *Monitor) Run(ctx context.Context) {
	context.AfterFunc(ctx, func() { _ = m.server.Close() })
	m.log.Info("serving /healthz and /metrics", "address", m.listener.Addr().String())
	if err := m.server.Serve(m.listener); !errors.Is(err, http.ErrServerClosed) {
		m.log.Error("health and metrics have stopped", "error", err)
	}
}

func (p Parts) health(w http.ResponseWriter, _ *http.Request) {
	report := struct {
		Gateway string `json:"gateway"`
		Storage string `json:"storage"`
		Backups string `json:"backups,omitzero"`
		Clock   string `json:"clock,omitzero"`
	}{Gateway: "ok", Storage: "ok"}
	status := http.StatusOK
	if err := p.Rival(); err != nil {
		status, report.Gateway = http.StatusServiceUnavailable, err.Error()
	}
	if err := p.Clock(); err != nil {
		status, report.Clock = http.StatusServiceUnavailable, err.Error()
	}
	if !p.Connected() {
		status, report.Gateway = http.StatusServiceUnavailable, "not connected"
	}
	if err := p.DB.Health(); err != nil {
		status, report.Storage = http.StatusServiceUnavailable, err.Error()
	}
	if p.Backups != nil {
		if failure := p.Backups.failure.Load(); failure != nil {
			status, report.Backups = http.StatusServiceUnavailable, (*failure).Error()
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(report) // This fails only if the asker has gone.
}
