package discord

import (
	"context"
	"fmt"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

var placeCommands = []Command{{Name: "where", Description: "Say where", Anywhere: true}, {Name: "here", Description: "Only in a server"}}

func TestCommandsGoAsFarAsTheApplicationAllows(t *testing.T) {
	t.Parallel()
	for serversOnly, want := range map[bool]string{false: "[0 1] [0 1 2] [0] [0]", true: "[0] [0 1] [0] [0]"} {
		r := newRig(t, ld.Options{ServerInstallsOnly: serversOnly})
		r.start(App{Commands: placeCommands})
		discordtest.Ready(t, r.discord)
		all := r.discord.Commands()
		if got := fmt.Sprint(all[0].IntegrationTypes, all[0].Contexts, all[1].IntegrationTypes, all[1].Contexts); got != want {
			t.Errorf("with server installs only %v, the installs and contexts are %s; want %s", serversOnly, got, want)
		}
		if missing, err := r.Unregistered(t.Context(), r.discord.Bot().ID.String(), placeCommands); err != nil || len(missing) > 0 {
			t.Errorf("unregistered: %v, %v", missing, err)
		}
		if got := discordtest.Reply(t, r.ada.Slash(r.ada.DMChannel(), "where")).Content; got != "where" {
			t.Errorf("the bot's DM got %q", got)
		}
	}
}

func TestARequestSaysWhatPlaceItIsIn(t *testing.T) {
	t.Parallel()
	r := newRig(t, ld.Options{})
	r.start(App{Commands: placeCommands, Handle: func(ctx context.Context, req *Request) Reply {
		return say(fmt.Sprint(req.Place, req.Hushed, r.Invitation(ctx, req) != ""))
	}})
	discordtest.Ready(t, r.discord)
	if err := r.ada.Install(); err != nil {
		t.Fatal(err)
	}
	open, strict, botless := r.discord.AddGuildWithoutApp("Open"), r.discord.AddGuildWithoutApp("Strict"), r.discord.AddGuildWithoutBot("Botless")
	strict.DenyExternalApps()
	for _, c := range []struct {
		who             *ld.Member
		where           *ld.Channel
		place           Place
		hushed, invited bool
	}{
		{r.ada, r.general, InServer, false, false},
		{botless.Join(r.ada), botless.AddChannel("general"), InServer, false, true},
		{r.ada, r.ada.DMChannel(), InDM, false, false},
		{r.ada, r.discord.AddGroupDM("Friends", r.ada), InDM, false, false},
		{open.Join(r.ada), open.AddChannel("general"), InOtherServer, false, true},
		{strict.Join(r.ada), strict.AddChannel("general"), InOtherServer, true, true},
	} {
		if got, want := discordtest.Reply(t, c.who.Slash(c.where, "where")).Content, fmt.Sprint(c.place, c.hushed, c.invited); got != want {
			t.Errorf("got place, hush and invitation %s; want %s", got, want)
		}
	}
}
