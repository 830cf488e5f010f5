package bot

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/storage"
)

func (r *rig) live(ctx context.Context, channel *ld.Channel) string {
	var findings []Finding
	CheckLive(ctx, Options{Token: r.discord.Token(), APIURL: r.discord.URL()}, storage.ChannelID(channel.ID), func(f Finding) { findings = append(findings, f) })
	return hostSay(findings...)
}

func TestLiveDoctorBesideARunningBot(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	c.channel.Allow(ld.ManageThreads)

	var during *ld.Interaction
	r.discord.Inject(ld.Fault{Method: "GET", Path: "/commands", Before: func(ld.Request) { during = ada.Slash(c.channel, "solve", ld.Text("moves", parMoves)) }})
	said := r.live(t.Context(), c.channel)
	contains(t, said, "ok gateway", "ok commands", "ok channel", "drive.png", "replay.gif", "ok card", "ok board", "ok reminder", "report.txt",
		"ok edit", "ok attachment", "ok history", "ok thread", "ok private thread", "deleted the thread", "deleted 6 of 6")
	lacks(t, said, "FAIL", "warn")
	ada.wait(during).says("100 points")
	c.postedOnce("day 1")
	if s := r.discord.Stats(); len(c.channel.Threads()) > 0 || s.Registrations != 1 || s.Identifies != 2 || s.Resumes != 0 {
		t.Errorf("%d threads are left, after %+v", len(c.channel.Threads()), s)
	}
	ada.slash("stats").says("100 points")
}

func TestLiveDoctorNamesWhatFailsAndStillCleansUp(t *testing.T) {
	r := idleRig(t, monday)
	c := newClub(t, r.discord)
	c.channel.Deny(ld.AttachFiles)
	said := r.live(t.Context(), c.channel)
	contains(t, said, "FAIL commands", "/solve", "FAIL channel", "Attach Files")
	c.channel.Restore()

	c.guild.LimitUploads(true)
	c.channel.Deny(ld.CreatePrivateThreads)
	r.discord.Inject(ld.Fault{Method: "POST", Path: "/messages", Times: 1, Lose: true})
	r.discord.Inject(ld.Fault{Method: "PATCH", Path: "/messages", Status: 400, Code: 200000})
	contains(t, r.live(t.Context(), c.channel), "warn post", "400001", "ok post", "FAIL edit", "code 200000", "ok history", "warn private thread", "Create Private Threads", "warn clean-up: archived", "deleted 6 of 6")

	ctx, interrupt := context.WithCancel(t.Context())
	r.discord.Inject(ld.Fault{Method: "POST", Path: "/messages", Before: func(ld.Request) { interrupt() }})
	contains(t, r.live(ctx, c.channel), "FAIL recap: interrupted", "deleted 1 of 1")
	if left := c.channel.Messages(); len(left) > 0 {
		t.Errorf("%d messages are left", len(left))
	}
}

func TestLiveDoctorFromTheCommandLine(t *testing.T) {
	r, c := playing(t, 1)
	binary, err := builtBinary()
	hostMust(t, err)
	dir := t.TempDir()
	hostMust(t, os.WriteFile(filepath.Join(dir, "config.toml"), []byte("[discord]\napi_url = '"+r.discord.URL()+"'\n"), 0o600))
	doctor := func(channel string) (string, error) {
		cmd := exec.CommandContext(t.Context(), binary, "doctor", "--live", channel)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "DISCORD_TOKEN="+r.discord.Token())
		out, err := cmd.CombinedOutput()
		return strings.Join(strings.Fields(string(out)), " "), err
	}
	said, err := doctor("https://discord.com/channels/" + c.guild.ID.String() + "/" + c.channel.ID.String())
	t.Log(said)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, said, "ok token", "ok history", "deleted 6 of 6")
	for channel, want := range map[string]string{"#daily": "Copy Link", "123": "Unknown Channel"} {
		if said, err := doctor(channel); err == nil || !strings.Contains(said, want) {
			t.Errorf("--live %s gave %v: %s", channel, err, said)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
