package demo

import (
	"path/filepath"
	"slices"
	"testing"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestAChampionKeepsTheRoleOverARestart(t *testing.T) {
	t.Parallel()
	opts := Options{Database: filepath.Join(t.TempDir(), "demo.db")}
	d := start(t, opts)
	roles := d.guild.Roles()
	role := roles[slices.IndexFunc(roles, func(r *localdiscord.Role) bool { return r.Name == "Champion" })]
	d.slash(d.admin, "champions get", "drive-admin setup", localdiscord.ChannelArg("channel", d.daily), localdiscord.RoleArg("champion", role))
	d.load(twoDrives)
	d.turnDay()
	d.slash(d.cast[0], "streak 1", "solve", localdiscord.Text("moves", "B 0:5"))
	d.clock.set(d.clock.now().AddDate(0, 0, 8))
	crowned := func() bool { return slices.Contains(d.cast[0].Roles(), role.ID) }
	discordtest.Eventually(t, "the role to be given", crowned)
	d.stop()

	d = start(t, opts)
	if !crowned() {
		t.Error("Ada has lost the role")
	}
}
