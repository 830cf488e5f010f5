package discord

import (
	"testing"

	"clonedrive/bot/internal/localdiscord"
)

func TestAServerThatIsDownAtTheStartIsTold(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.arrival = 0
	r.guild.SetOutage(true)
	told := make(chan bool, 2)
	r.start(App{Outage: func(_ GuildID, out bool) { told <- out }})
	if !receive(t, told) {
		t.Error("the server is said to be up")
	}
	r.guild.SetOutage(false)
	if receive(t, told) {
		t.Error("the server is still said to be down")
	}
}
