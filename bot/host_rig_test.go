package bot

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A hostRig is a bot as a host runs it, with one server.
type hostRig struct {
	t       *testing.T
	opts    Options
	log     lockedBuffer
	discord *ld.Server
	channel *ld.Channel
	admin   *ld.Member
}

func hostMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hostNew returns a rig whose bot has not been started.
func hostNew(t *testing.T, opts ld.Options) *hostRig {
	t.Parallel()
	opts.Interim = func(m ld.Message) bool { return strings.HasPrefix(m.Content, "Solved ") }
	h := &hostRig{t: t, discord: discordtest.Start(t, opts)}
	guild := h.discord.AddGuild("Puzzlers")
	h.channel, h.admin = guild.AddChannel("daily"), guild.AddAdmin("Admin")
	h.opts = Options{Token: h.discord.Token(), APIURL: h.discord.URL(), Database: filepath.Join(t.TempDir(), "game.db"),
		Log: slog.New(slog.NewJSONHandler(&h.log, &slog.HandlerOptions{Level: slog.LevelDebug})), generate: plainInstead, ownDrives: true}
	return h
}

// launch does not wait for the gateway.
func (h *hostRig) launch() (stop func()) {
	ctx, cancel := context.WithCancel(h.t.Context())
	done := make(chan error, 1)
	go func(opts Options) { done <- Serve(ctx, opts) }(h.opts)
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			h.t.Errorf("the bot ended with: %v", err)
		}
		discordtest.Eventually(h.t, "the bot to go offline", func() bool { return h.discord.Stats().Online == 0 })
	})
	h.t.Cleanup(stop)
	return stop
}

// play starts the bot, opens day 1 and has Ada win it.
func (h *hostRig) play() (stop func()) {
	h.t.Helper()
	stop = h.launch()
	discordtest.Ready(h.t, h.discord)
	h.slash(h.admin, "drive-admin load", ld.File("file", "set.toml", []byte(forks(1))))
	h.slash(h.admin, "drive-admin setup", ld.ChannelArg("channel", h.channel))
	discordtest.Posts(h.t, h.channel, 1)
	h.win("Ada")
	return stop
}

func (h *hostRig) slash(m *ld.Member, command string, args ...ld.Arg) string {
	h.t.Helper()
	return discordtest.Reply(h.t, m.Slash(h.channel, command, args...)).Text()
}

func (h *hostRig) win(name string) {
	h.t.Helper()
	contains(h.t, h.slash(h.channel.Guild.AddMember(name), "solve", ld.Text("moves", parMoves)), "100")
}

// logged waits for a pattern in the log, and returns its last group.
func (h *hostRig) logged(pattern string) string {
	h.t.Helper()
	var match []string
	discordtest.Eventually(h.t, pattern+" in the log", func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(h.log.String())
		return match != nil
	})
	return match[len(match)-1]
}

// get asks the bot's monitor.
func (h *hostRig) get(path string) (status int, body string) {
	h.t.Helper()
	resp, err := http.Get("http://" + h.logged(`"address":"(.*?)"`) + path)
	hostMust(h.t, err)
	defer resp.Body.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(resp.Body)
	hostMust(h.t, err)
	return resp.StatusCode, string(data)
}

func (h *hostRig) files() (names []string) {
	entries, err := os.ReadDir(filepath.Dir(h.opts.Database))
	hostMust(h.t, err)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func hostExport(t *testing.T, database string) string {
	t.Helper()
	var out strings.Builder
	hostMust(t, Export(t.Context(), database, &out))
	return out.String()
}

func hostSay(findings ...Finding) string {
	var out strings.Builder
	for _, f := range findings {
		out.WriteString(string(f.Verdict) + " " + f.Subject + ": " + f.Text + "\n")
	}
	return out.String()
}
