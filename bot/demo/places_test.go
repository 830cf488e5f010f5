package demo

import (
	"strings"
	"testing"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestCleoJoinsAdasTableInBothOtherPlaces(t *testing.T) {
	t.Parallel()
	d := start(t, Options{})
	ada, cleo := d.cast[0], d.cast[2]
	for _, place := range []*localdiscord.Channel{d.friends, d.away} {
		table := discordtest.Reply(t, memberIn(place, ada).Slash(place, "leaderboard"))
		discordtest.Reply(t, memberIn(place, cleo).Click(table.ID, "Play"))
		v := d.view(cleo.ID, place.ID)
		if v.Here != place.ID || len(v.Commands) > 0 || len(v.Messages) != 2 || !strings.Contains(v.Messages[1].Content, "Clonedrive #") {
			t.Errorf("in %s Cleo has %d commands and sees %+v; want none, and the table and her board", place.Name, len(v.Commands), v.Messages)
		}
	}
}
