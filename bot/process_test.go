package bot

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// binaries is the folder of the programs that the tests build.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "clonedrive-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries) //nolint:errcheck // a leftover harms nothing
	m.Run()
}

var builtBinary = sync.OnceValues(func() (string, error) { return build("clonedrive/cmd/clonedrive") })

func build(program string) (string, error) {
	path := filepath.Join(binaries, filepath.Base(program))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, program).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", program, err, out)
	}
	return path, nil
}

// A process is the built program, set up to serve one local Discord.
type process struct {
	t                        testing.TB
	discord                  *ld.Server
	binary, config, database string
	cmd                      *exec.Cmd
	log                      lockedBuffer
}

// newProcess keeps its files in a folder. Settings are further lines of its config.
func newProcess(t testing.TB, discord *ld.Server, folder string, settings ...string) *process {
	t.Helper()
	binary, err := builtBinary()
	if err != nil {
		t.Fatal(err)
	}
	p := &process{t: t, discord: discord, binary: binary, config: filepath.Join(folder, "config.toml"), database: filepath.Join(folder, "test.db")}
	config := fmt.Sprintf("[discord]\ntoken = %q\napi_url = %q\n[storage]\npath = %q\n%s", discord.Token(), discord.URL(), p.database, strings.Join(settings, "\n"))
	if err := os.WriteFile(p.config, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.kill()
		log := p.log.String()
		if strings.Contains(log, discord.Token()) {
			t.Error("the log holds the token")
		}
		if t.Failed() {
			t.Logf("the bot's log ends:\n%s", log[max(len(log)-2000, 0):])
		}
	})
	return p
}

func (p *process) command(args ...string) *exec.Cmd {
	cmd := exec.Command(p.binary, append(args, "--config", p.config)...)
	cmd.Env = append(os.Environ(), "DISCORD_TOKEN=")
	return cmd
}

// launch starts serving with the game's clock at a time.
func (p *process) launch(now time.Time) {
	p.t.Helper()
	p.cmd = p.command("serve", "--now", now.Format(time.RFC3339))
	p.cmd.Stderr = &p.log
	if err := p.cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
}

// start is launch, and waits for the bot to connect.
func (p *process) start(now time.Time) {
	p.t.Helper()
	p.launch(now)
	discordtest.Ready(p.t, p.discord)
}

func (p *process) kill() { _ = p.end(os.Kill) } // being killed is its error

// terminate stops the process as a service manager would.
func (p *process) terminate() {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.kill()
	} else if err := p.end(syscall.SIGTERM); err != nil {
		p.t.Fatalf("after SIGTERM: %v", err)
	}
}

func (p *process) end(signal os.Signal) error {
	if p.cmd == nil {
		return nil
	}
	_ = p.cmd.Process.Signal(signal) // it may have ended already
	err := p.cmd.Wait()
	p.cmd = nil
	discordtest.Eventually(p.t, "the bot to go offline", func() bool { return p.discord.Stats().Online == 0 })
	return err
}

// run runs another subcommand, which must succeed.
func (p *process) run(args ...string) string {
	p.t.Helper()
	out, err := p.command(args...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", args[0], err, out)
	}
	return string(out)
}
