package discord

import (
	"testing"

	"clonedrive/bot/internal/localdiscord"
)

func TestPostEditThreadAndDM(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, localdiscord.Options{}), t.Context()
	must(t, r.CheckChannel(ctx, GuildID(r.guild.ID), r.channel(), true))
	id, err := r.Post(ctx, r.channel(), panel, "day-1")
	must(t, err)

	edited := panel
	edited.Content, edited.Rows = "with a new file", nil
	must(t, r.Edit(ctx, r.channel(), id, edited))
	must(t, r.Edit(ctx, r.channel(), id, Message{Content: "closed"}))
	for range 2 {
		must(t, r.StartThread(ctx, r.channel(), id, "Day 1"))
		must(t, r.DM(ctx, UserID(r.ada.ID), Message{Content: "reminder"}, "remind-1"))
	}
	posts := r.general.Posts()
	if p := posts[0]; len(posts) != 1 || p.Content != "closed" || p.Thread != "Day 1" || len(p.Attachments) != 1 || len(p.Components) != 0 {
		t.Errorf("got %+v", posts)
	}
	if dms := r.ada.DMs(); len(dms) != 1 || dms[0].Content != "reminder" {
		t.Errorf("got %+v", dms)
	}
}
