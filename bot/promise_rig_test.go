package bot

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
)

// releaseSamples holds what the release sent to Discord, while it ran on the
// sample of format 1. Servers still have such messages, so the files never change.
const releaseSamples = "testdata/release"

func readRelease[T any](t *testing.T, name string) (sample T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(releaseSamples, name))
	hostMust(t, err)
	hostMust(t, json.Unmarshal(data, &sample))
	return sample
}

// sampleClub returns the first server of the format 1 sample, under the ids that
// the sample has, with its members by name. Day 9 is open, and the bot is not yet started.
func sampleClub(t *testing.T) (*rig, *club, map[string]player) {
	t.Helper()
	r := idleRig(t, hostSampleEnd.Add(3*time.Hour))
	hostUnpack(t, filepath.Join(hostSamples, "format1.db.gz"), r.database)
	c := &club{t: t, discord: r.discord}
	r.discord.NextID(1)
	c.guild = r.discord.AddGuild("Puzzlers")
	r.discord.NextID(20)
	c.channel = c.guild.AddChannel("daily")
	r.discord.NextID(21)
	c.guild.AddChannel("sandbox")
	r.discord.NextID(30)
	c.guild.AddRole("Puzzlers")
	members := map[string]player{}
	for i, name := range []string{"Admin", "Ada", "Zoë 🚀", "Cy"} {
		r.discord.NextID(ld.ID(10 + i))
		members[name] = c.join(name)
	}
	c.admin = members["Admin"]
	c.admin.SetAdmin(true)
	return r, c, members
}
