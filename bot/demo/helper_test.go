package demo

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A running demo is reached through its page's address, or behind it.
type running struct {
	*world
	t    *testing.T
	url  string
	stop func()
}

// start runs a demo on a free port until stop or the test's end.
func start(t *testing.T, opts Options) *running {
	t.Helper()
	d := &running{t: t}
	ready, ended := make(chan string, 1), make(chan error, 1)
	opts.Listen, opts.rand = "127.0.0.1:0", &seeded{source: rand.NewChaCha8([32]byte{})}
	opts.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	opts.watch, opts.Ready = func(w *world) { d.world = w }, func(url string) { ready <- url }
	ctx, cancel := context.WithCancel(t.Context())
	go func() { ended <- Run(ctx, opts) }()
	select {
	case d.url = <-ready:
	case err := <-ended:
		t.Fatalf("the demo did not start: %v", err)
	}
	d.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("the demo ended with: %v", err)
		}
		for _, v := range d.discord.Violations() {
			t.Errorf("Discord would refuse this: %v", v)
		}
	})
	t.Cleanup(d.stop)
	return d
}

type seeded struct {
	mu     sync.Mutex
	source *rand.ChaCha8
}

func (s *seeded) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source.Read(p)
}

// slash runs a command in the daily channel, and fails the test unless the reply has the wanted text.
func (d *running) slash(m *localdiscord.Member, want, command string, args ...localdiscord.Arg) {
	d.t.Helper()
	if got := discordtest.Reply(d.t, m.Slash(d.daily, command, args...)).Text(); !strings.Contains(got, want) {
		d.t.Fatalf("/%s got %q, want %q in it", command, got, want)
	}
}

func (d *running) load(set string) {
	d.t.Helper()
	d.slash(d.admin, "Queued", "drive-admin load", localdiscord.File("file", "set.toml", []byte(set)))
}

func (d *running) turnDay() {
	d.t.Helper()
	if err := d.nextDay(d.t.Context()); err != nil {
		d.t.Fatal(err)
	}
}

// A title and a name that are all markup, in HTML and in markdown.
const (
	markedTitle = `<img src=x> **a** ||b|| <t:1> _c_`
	markedName  = "<b>B</b> *e* `n` <#1>"
)

// twoDrives are won at par by "B 0:5", and by "B 0:7".
const twoDrives = `
[[puzzle]]
title = "` + markedTitle + `"
clones = 8
rounds = 40
map = ".X..S......."

[[puzzle]]
title = "Going up"
clones = 8
rounds = 30
map = """
.X........
....^..S..
"""
`
