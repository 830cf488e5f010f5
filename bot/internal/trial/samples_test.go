package trial

import (
	"testing"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/words"
)

func TestDiscordTakesTheLargestMessagesInEveryLanguage(t *testing.T) {
	if testing.Short() {
		t.Skip("a long computation")
	}
	local := discordtest.Start(t, localdiscord.Options{})
	channel := local.AddGuild("Puzzlers").AddChannel("daily")
	client, err := discord.New(discord.Options{Token: local.Token(), APIURL: local.URL()})
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range words.Builtin().All() {
		for _, s := range samples(l, time.Now()) {
			if _, err := client.Post(t.Context(), discord.ChannelID(channel.ID), s.message, ""); err != nil {
				t.Errorf("the %s in %s: %v", s.kind, l.Locale, err)
			}
		}
	}
}
