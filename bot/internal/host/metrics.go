package host

import (
	"context"
	"log/slog"
	"math"
	"os"
	"regexp"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"clonedrive/bot/internal/discord"
)

// Metrics count what one bot does. No label holds an id or a member's text.
type Metrics struct {
	registry *prometheus.Registry
	add      promauto.Factory
}

// NewMetrics starts with those of the Go runtime and the process.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)}
	registry.MustRegister(collectors.NewGoCollector(collectors.WithGoCollectorRuntimeMetrics(liveHeap)), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), collectors.NewBuildInfoCollector())
	return &Metrics{registry: registry, add: promauto.With(prometheus.WrapRegistererWithPrefix("clonedrive_", registry))}
}

// Handler returns app's handler, counted and timed.
func (m *Metrics) Handler(app discord.App) discord.Handler {
	kinds := map[discord.Kind]string{
		discord.KindCommand: "command", discord.KindComponent: "component", discord.KindForm: "form", discord.KindAutocomplete: "autocomplete",
	}
	commands := map[string]string{} // Any other name, such as a button's id, gives no label.
	for _, c := range app.Commands {
		commands[c.Name] = c.Name
		for _, sub := range c.Subcommands {
			commands[c.Name+" "+sub.Name] = c.Name + " " + sub.Name
		}
	}
	requests := m.add.NewCounterVec(prometheus.CounterOpts{Name: "requests_total", Help: "Requests handled."}, []string{"kind", "command"})
	durations := m.add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "request_duration_seconds", Help: "Time to make a reply, with its commit but not its sending.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 1.5, 3, 10, 60},
	}, []string{"kind"})
	inFlight := m.add.NewGauge(prometheus.GaugeOpts{Name: "requests_in_flight", Help: "Requests being handled."})
	return func(ctx context.Context, r *discord.Request) discord.Reply {
		inFlight.Inc()
		defer func(start time.Time) {
			inFlight.Dec()
			requests.WithLabelValues(kinds[r.Kind], commands[r.Name]).Inc()
			durations.WithLabelValues(kinds[r.Kind]).Observe(time.Since(start).Seconds())
		}(time.Now())
		return app.Handle(ctx, r)
	}
}

// Logger returns log with its warnings and errors counted.
func (m *Metrics) Logger(log *slog.Logger) *slog.Logger {
	lines := m.add.NewCounterVec(prometheus.CounterOpts{Name: "log_lines_total", Help: "Warnings and errors logged."}, []string{"level"})
	return slog.New(slog.NewMultiHandler(log.Handler(), lineCounter{lines.WithLabelValues("warn"), lines.WithLabelValues("error")}))
}

type lineCounter struct{ warnings, errors prometheus.Counter }

func (c lineCounter) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}
func (c lineCounter) WithAttrs([]slog.Attr) slog.Handler { return c }
func (c lineCounter) WithGroup(string) slog.Handler      { return c }

func (c lineCounter) Handle(_ context.Context, r slog.Record) error {
	if r.Level >= slog.LevelError {
		c.errors.Inc()
	} else {
		c.warnings.Inc()
	}
	return nil
}

func (m *Metrics) watch(p Parts) {
	gauge := func(name, help string, read func() float64) {
		m.add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
	}
	flag := func(name, help string, holds func() bool) {
		gauge(name, help, func() float64 {
			if holds() {
				return 1
			}
			return 0
		})
	}
	counter := func(name, help string, read func() uint64) {
		m.add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	flag("gateway_up", "1 if every shard is connected.", p.Connected)
	flag("storage_up", "1 if no damage is known, the latest commit worked and the file is in its place.", func() bool { return p.DB.Health() == nil })
	gauge("storage_size_bytes", "The size of the database file.", func() float64 {
		info, err := os.Stat(p.Database)
		if err != nil {
			return math.NaN()
		}
		return float64(info.Size())
	})
	counter("storage_commits_total", "Commits that reached the disk.", func() uint64 { return p.DB.Stats().Commits })
	counter("storage_actions_total", "Actions that shared those commits.", func() uint64 { return p.DB.Stats().Actions })
	counter("storage_failed_commits_total", "Commits that failed.", func() uint64 { return p.DB.Stats().FailedCommits })
	for full, read := range p.Busy {
		m.add.NewCounterFunc(prometheus.CounterOpts{Name: "busy_refusals_total", Help: "Requests and jobs that were turned away as busy.", ConstLabels: prometheus.Labels{"full": full}},
			func() float64 { return float64(read()) })
	}
	if b := p.Backups; b != nil {
		flag("backup_up", "0 while the latest scheduled backup has failed.", func() bool { return b.failure.Load() == nil })
		gauge("backup_timestamp_seconds", "When the newest scheduled backup was made, or 0.", func() float64 { return float64(b.newest.Load()) })
		counter("backup_failures_total", "Scheduled backups that failed.", b.failures.Load)
	}
}
