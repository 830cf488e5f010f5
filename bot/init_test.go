package bot

import (
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// newHost returns a process that has no config yet, for an application that only servers can install.
func newHost(t *testing.T) *process {
	t.Parallel()
	p := newProcess(t, discordtest.Start(t, ld.Options{ServerInstallsOnly: true}), t.TempDir())
	hostMust(t, os.Remove(p.config))
	return p
}

// initialise runs init with a token in the environment, or typed, and requires an exit status.
func (p *process) initialise(status int, environment, typed string) string {
	p.t.Helper()
	cmd := p.command("init", "--api-url", p.discord.URL())
	cmd.Env, cmd.Stdin = append(cmd.Env, "DISCORD_TOKEN="+environment), strings.NewReader(typed)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || strings.Contains(string(out), p.discord.Token()) {
		p.t.Fatalf("init ended with %v; want status %d, and no token in:\n%s", err, status, out)
	}
	return string(out)
}

func (p *process) allows(want map[int]ld.InstallDefaults) {
	p.t.Helper()
	if diff := cmp.Diff(want, p.discord.Installs()); diff != "" {
		p.t.Errorf("the installs (-want +got):\n%s", diff)
	}
}

const neededToPost = ld.ViewChannel | ld.SendMessages | ld.EmbedLinks | ld.AttachFiles | ld.ReadMessageHistory | ld.CreatePublicThreads

var commandsOnly = ld.InstallDefaults{Scopes: []string{"applications.commands"}}

func TestInitLeadsFromAPastedTokenToTheFirstPost(t *testing.T) {
	p := newHost(t)
	link := "https://discord.com/oauth2/authorize?client_id=" + p.discord.Bot().ID.String()
	contains(t, p.initialise(0, "", " “Bot "+p.discord.Token()+"”\r\n"), "clonedrive serve --config "+p.config, "stays on",
		link+"&scope=applications.commands&integration_type=1\n", link+"&scope=bot+applications.commands&permissions=34359856128\n")
	p.allows(map[int]ld.InstallDefaults{0: {Scopes: []string{"applications.commands", "bot"}, Permissions: neededToPost}, 1: commandsOnly})
	if info, err := os.Stat(p.config); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatalf("the config is %v, %v; want it for its owner alone", info, err)
	}
	written, err := os.ReadFile(p.config)
	hostMust(t, err)
	if !strings.Contains(string(written), p.discord.URL()) {
		t.Fatalf("the config does not name the local Discord:\n%s", written)
	}
	c := newClub(t, p.discord)
	p.start(monday)
	c.begin(forks(1))
	contains(t, p.run("doctor"), "ok    installs  people use "+link)
}

func TestInitKeepsWhatTheHostHasSet(t *testing.T) {
	t.Parallel()
	p := newProcess(t, discordtest.Start(t, ld.Options{ServerInstallsOnly: true}), t.TempDir(), "# mine")
	p.discord.SetServerDefaults(ld.InstallDefaults{Scopes: []string{"bot"}, Permissions: ld.ManageRoles})
	contains(t, p.run("doctor"), "warn  installs  only servers can install it", "clonedrive init")
	before, err := os.ReadFile(p.config)
	hostMust(t, err)

	contains(t, p.initialise(0, "", ""), "stays as it is", "integration_type=1")
	p.allows(map[int]ld.InstallDefaults{0: {Scopes: []string{"bot", "applications.commands"}, Permissions: neededToPost | ld.ManageRoles}, 1: commandsOnly})
	edits := p.discord.Inject(ld.Fault{Method: http.MethodPatch, Status: http.StatusInternalServerError})
	p.initialise(0, "", "")
	if after, _ := os.ReadFile(p.config); string(after) != string(before) || edits.Hits() > 0 {
		t.Errorf("a second run made %d edits, and the config is now:\n%s", edits.Hits(), after)
	}
}

func TestInitGivesAPrivateApplicationNoDefaults(t *testing.T) {
	p := newHost(t)
	p.discord.SetPortal(ld.Portal{Private: true, NeedsCodeGrant: true})
	contains(t, p.initialise(0, p.discord.Token(), ""), "turn on Public Bot", "turn off Requires OAuth2 Code Grant")
	p.allows(map[int]ld.InstallDefaults{0: {}, 1: {}})
}

func TestInitThatFailsLeavesNothingHalfDone(t *testing.T) {
	p := newHost(t)
	fails := func(token, saying string) {
		t.Helper()
		contains(t, p.initialise(2, token, ""), saying)
		if _, err := os.Stat(p.config); err == nil {
			t.Fatalf("%s: a config was left", saying)
		}
		p.allows(map[int]ld.InstallDefaults{0: {}})
	}
	fails("", "no bot token was given")
	fails(strings.Repeat("s", 32), "Client Secret")
	if n := p.discord.Stats().Requests; n > 0 {
		t.Errorf("%d requests were made with what is no token", n)
	}
	fails("an.old.token", "Reset Token")

	p.discord.SetPortal(ld.Portal{Endpoint: "https://example.org/interactions"})
	fails(p.discord.Token(), "Interactions Endpoint URL")
	p.discord.SetPortal(ld.Portal{})

	p.discord.Inject(ld.Fault{Method: http.MethodPatch, Status: http.StatusInternalServerError, Times: 1})
	fails(p.discord.Token(), "cannot turn on both kinds of install")

	p.config = filepath.Join(filepath.Dir(p.config), "missing", "config.toml")
	fails(p.discord.Token(), "cannot write the config")
}
