package admin

import (
	"slices"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/words"
)

func TestPermissionsAreNamedAsDiscordNamesThem(t *testing.T) {
	all := []string{"View Channel", "Send Messages", "Embed Links", "Attach Files", "Read Message History", "Create Public Threads"}
	if got := permissionNames(words.English(), &discord.PermissionError{Missing: all}); !slices.Equal(got, all) {
		t.Errorf("got %q, want %q", got, all)
	}
}
