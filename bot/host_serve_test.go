package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// refuses requires Serve to end by itself, with one line that holds want.
func (h *hostRig) refuses(want string) {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), discordtest.Patience)
	defer cancel()
	err := Serve(ctx, h.opts)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		h.t.Fatalf("got %v, want one line with %q", err, want)
	}
	lacks(h.t, err.Error()+h.log.String(), h.opts.Token)
}

func TestHostIsToldOfARefusedToken(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Token, h.opts.Socket = "not.the.token", true
	h.refuses("token was refused")
	h.discord.TakeViolations()
	if log, files := h.log.String(), h.files(); strings.Count(log, "\n") != 1 || len(files) > 1 {
		t.Errorf("got the log %q and the files %v, want only the new database's line, and no socket", log, files)
	}
}

func TestHostCannotStartASecondBot(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Socket = true
	h.play()
	h.refuses("another process is using it")
	contains(t, hostExport(t, h.opts.Database), `"Ada"`) // the first keeps its socket
}

func TestHostIsToldOfATakenPort(t *testing.T) {
	h := hostNew(t, ld.Options{})
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	hostMust(t, err)
	h.opts.Listen = taken.Addr().String()
	h.refuses("cannot listen on " + h.opts.Listen)
	hostMust(t, taken.Close())
}

func TestHostsBadDatabaseIsRefusedUntouched(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.play()()
	whole, err := os.ReadFile(h.opts.Database)
	hostMust(t, err)
	h.opts.Socket, h.opts.Backups = true, Backups{Every: time.Nanosecond, Keep: 1}
	for want, data := range map[string][]byte{
		"is empty":                  {},
		"cut short":                 whole[:5*os.Getpagesize()],
		"not a Clonedrive database": append([]byte("SQLite format 3\x00"), make([]byte, 1<<16)...),
	} {
		hostMust(t, os.WriteFile(h.opts.Database, data, 0o600))
		h.refuses(want)
		contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "FAIL database", want)
		_, err := Backup(t.Context(), h.opts, "")
		contains(t, fmt.Sprint(err), want)
		if after, _ := os.ReadFile(h.opts.Database); !bytes.Equal(after, data) || len(h.files()) != 1 {
			t.Errorf("%s: the file or its folder was changed: %v", want, h.files())
		}
	}
}

func TestHostsHealthFollowsTheGatewayAndTheFile(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Listen = "127.0.0.1:0"
	turns := func(status int, text string) {
		t.Helper()
		discordtest.Eventually(t, fmt.Sprint("the health ", status, " ", text), func() bool {
			got, body := h.get("/healthz")
			return got == status && strings.Contains(body, text)
		})
	}
	stall := h.discord.Inject(ld.Fault{Path: "/gateway", Stall: ld.Forever})
	h.launch()
	turns(http.StatusServiceUnavailable, `{"gateway":"not connected","storage":"ok"}`)
	stall.Clear()
	turns(http.StatusOK, `{"gateway":"ok","storage":"ok"}`)
	other := h.opts.Database + ".other"
	hostMust(t, os.WriteFile(other, nil, 0o600))
	if os.Rename(other, h.opts.Database) == nil { // Windows replaces no open file
		turns(http.StatusServiceUnavailable, `"storage":"the file was removed`)
		_, metrics := h.get("/metrics")
		contains(t, metrics, "clonedrive_storage_up 0\n")
	}
}

func TestHostsMetricsCountRequestsAndNameNobody(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Listen, h.opts.Backups = "127.0.0.1:0", Backups{Every: time.Hour, Keep: 1}
	h.play()
	h.win("Bob")
	discordtest.Reply(t, h.admin.ForgeClick(h.channel.Posts()[0].ID, "made-up:12345"))
	_, metrics := h.get("/metrics")
	contains(t, metrics,
		`clonedrive_requests_total{command="solve",kind="command"} 2`+"\n",
		`clonedrive_requests_total{command="drive-admin setup",kind="command"} 1`+"\n",
		`clonedrive_requests_total{command="",kind="component"} 1`+"\n",
		`clonedrive_request_duration_seconds_count{kind="command"} 4`+"\n",
		`clonedrive_log_lines_total{level="error"} 0`+"\n",
		"clonedrive_gateway_up 1\n", "clonedrive_storage_up 1\n", "clonedrive_requests_in_flight 0\n",
		`clonedrive_busy_refusals_total{full="requests"} 0`, `clonedrive_busy_refusals_total{full="pool"} 0`, "clonedrive_backup_up 1\n", "clonedrive_backup_failures_total 0\n", "\ngo_goroutines ", "\nprocess_cpu_seconds_total ")
	lacks(t, metrics, "made-up", "Ada", h.channel.Guild.ID.String(), "clonedrive_storage_commits_total 0\n")
}

// Discord, or a proxy before it, may quote a request in an error.
func TestHostsLogIsStructuredAndHoldsNoToken(t *testing.T) {
	var tokens sync.Map
	h := hostNew(t, ld.Options{Token: "the.bots.secret", OnRequest: func(r ld.Request) {
		if before, ok := strings.CutSuffix(r.Path, "/callback"); ok {
			tokens.Store(before[strings.LastIndex(before, "/")+1:], true)
		}
	}})
	h.opts.Listen = "127.0.0.1:0"
	quoting := `{"message": "failed for Bot the.bots.secret"}`
	h.discord.Inject(ld.Fault{Path: "/gateway", Times: 1, Status: 500, Body: quoting})
	h.discord.Inject(ld.Fault{Method: "POST", Path: "/messages", Times: 1, Status: 500, Body: quoting})
	h.play()
	h.discord.Inject(ld.Fault{Path: "/callback", Cut: true})
	h.admin.Slash(h.channel, "help")
	h.logged("could not answer an interaction")
	h.discord.Disrupt(ld.Drop())
	h.logged("lost the gateway")

	log := h.log.String()
	contains(t, log, "could not find the gateway", "cannot post", "failed for Bot")
	lacks(t, log, "the.bots.secret")
	seen := 0
	for token := range tokens.Range {
		seen++
		lacks(t, log, token.(string))
	}
	if seen < 4 {
		t.Errorf("saw %d interaction tokens, want 4", seen)
	}
	for line := range strings.Lines(log) {
		var entry struct{ Time, Level, Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Time == "" || entry.Level == "" || entry.Msg == "" {
			t.Errorf("%q is not a structured line: %v", line, err)
		}
	}
	_, metrics := h.get("/metrics")
	lacks(t, metrics, `clonedrive_log_lines_total{level="warn"} 0`)
}
