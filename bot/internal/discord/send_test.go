package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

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

func TestNobodyIsPingedButTheChosenRole(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, localdiscord.Options{}), t.Context()
	players, others := r.guild.AddRole("Players"), r.guild.AddRole("Others")
	text := fmt.Sprintf("@everyone @here <@%s> <@&%s> <@&%s>", r.ada.ID, players.ID, others.ID)
	r.serve(echo)
	if got := r.wantReply(r.say(r.ada, text), text).Pinged; !got.IsZero() {
		t.Errorf("a reply pinged %+v", got)
	}
	quiet, err := r.Post(ctx, r.channel(), Message{Content: text}, "")
	must(t, err)
	must(t, r.Edit(ctx, r.channel(), quiet, Message{Content: text}))
	_, err = r.Post(ctx, r.channel(), Message{Content: text, PingRole: RoleID(players.ID)}, "")
	must(t, err)
	posts := r.general.Posts()
	if diff := cmp.Diff([]localdiscord.Pings{{}, {Roles: []localdiscord.ID{players.ID}}}, []localdiscord.Pings{posts[0].Pinged, posts[1].Pinged}); diff != "" {
		t.Error(diff)
	}
}

func TestFailedPostIsSentOnceAndItsRetryPostsOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]localdiscord.Fault{
		"500":             {Status: 500},
		"502 page":        {Status: 502, Body: "<html>"},
		"403 page":        {Status: 403, Body: "<html>"},
		"401 page":        {Status: 401, Body: "<html>"},
		"taken but 502":   {Lose: true, Status: 502},
		"200 page":        {Lose: true, Status: 200, Body: "<html>"},
		"200 without id":  {Lose: true, Status: 200, Body: "{}"},
		"cut":             {Cut: true},
		"answer lost":     {Lose: true},
		"half an answer":  {Partial: true},
		"time-out":        {Stall: localdiscord.Forever},
		"answer stalling": {Partial: true, Stall: localdiscord.Forever},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			injected, patience := r.discord.Inject(fault), r.times.request
			if fault.Stall != 0 {
				r.times.request = 200 * time.Millisecond
			}
			_, err := r.Post(t.Context(), r.channel(), panel, Nonce("day", 1))
			if _, forbidden := errors.AsType[*PermissionError](err); err == nil || !Temporary(err) || forbidden || errors.Is(err, ErrToken) {
				t.Fatalf("got %v; want a temporary failure", err)
			}
			r.wantNoToken(err.Error())
			if n := injected.Hits(); n > 1 {
				t.Errorf("it was sent %d times", n)
			}
			injected.Clear()
			r.times.request = patience
			id, err := r.Post(t.Context(), r.channel(), panel, Nonce("day", 1))
			must(t, err)
			if posts := r.general.Posts(); len(posts) != 1 || MessageID(posts[0].ID) != id {
				t.Errorf("got %d posts; want only %s", len(posts), id)
			}
		})
	}
}

func TestRefusalsKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, localdiscord.Options{}), t.Context()
	want := func(err, target error) {
		t.Helper()
		if !errors.Is(err, target) {
			t.Errorf("got %v; want %v", err, target)
		}
	}
	post := func(m Message) error { _, err := r.Post(ctx, r.channel(), m, ""); return err }
	want(r.Edit(ctx, r.channel(), 1, hello), ErrNoMessage)
	want(post(Message{}), ErrInvalid)
	want(post(Message{Files: []File{{Name: "big", Data: make([]byte, MaxFileSize+1)}}}), ErrInvalid)
	r.discord.TakeViolations()
	r.ada.CloseDMs()
	want(r.DM(ctx, UserID(r.ada.ID), hello, ""), ErrDMClosed)
	r.ada.OpenDMs()
	r.ada.Remove()
	want(r.DM(ctx, UserID(r.ada.ID), hello, ""), ErrDMClosed)
	r.general.Deny(localdiscord.SendMessages)
	if _, forbidden := errors.AsType[*PermissionError](post(hello)); !forbidden {
		t.Error("a missing permission is not a PermissionError")
	}
	r.general.Delete()
	want(post(hello), ErrNoChannel)
	want(r.CheckChannel(ctx, GuildID(r.guild.ID), r.channel(), false), ErrNoChannel)
}

func TestCheckChannelNamesWhatIsMissing(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	for denied, want := range map[localdiscord.Permissions]string{
		localdiscord.ViewChannel:                             "View Channel",
		localdiscord.SendMessages | localdiscord.AttachFiles: "Send Messages, Attach Files",
		localdiscord.EmbedLinks:                              "Embed Links",
		localdiscord.ReadMessageHistory:                      "Read Message History",
		localdiscord.CreatePublicThreads:                     "Create Public Threads",
	} {
		r.general.Restore()
		r.general.Deny(denied)
		if err := r.CheckChannel(t.Context(), GuildID(r.guild.ID), r.channel(), true); fmt.Sprint(err) != "the bot lacks "+want+" in that channel" {
			t.Errorf("got %v; want %s", err, want)
		}
	}
	r.general.Restore()
	if err := r.CheckChannel(t.Context(), GuildID(r.discord.AddGuild("Other").ID), r.channel(), false); !errors.Is(err, ErrNoChannel) {
		t.Errorf("another server's channel gave %v", err)
	}
}

// The local Discord has only the bot's own overwrite, so the others are given here.
func TestOverwritesApplyInDiscordsOrder(t *testing.T) {
	t.Parallel()
	roles := []wireRole{{ID: "all", Permissions: sendMessages}, {ID: "a", Permissions: 0}, {ID: "b", Permissions: 0}, {ID: "admin", Permissions: administrator}}
	allow := func(id string) wireOverwrite { return wireOverwrite{ID: id, Allow: sendMessages} }
	deny := func(id string) wireOverwrite { return wireOverwrite{ID: id, Deny: sendMessages} }
	for _, c := range []struct {
		held       string
		overwrites []wireOverwrite
		want       bool
	}{
		{"", []wireOverwrite{deny("a")}, true},
		{"", []wireOverwrite{deny("all")}, false},
		{"a", []wireOverwrite{allow("a"), deny("all")}, true},
		{"a b", []wireOverwrite{allow("a"), deny("b")}, true},
		{"a", []wireOverwrite{deny("bot"), allow("a")}, false},
		{"admin", []wireOverwrite{deny("bot")}, true},
	} {
		if got := granted(roles, c.overwrites, "all", strings.Fields(c.held), "bot")&sendMessages != 0; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestFindPost(t *testing.T) {
	t.Parallel()
	r, ctx, start := newRig(t, localdiscord.Options{}), t.Context(), time.Now()
	want := func(marker string, since time.Time, want MessageID) {
		t.Helper()
		if id, found, err := r.FindPost(ctx, r.channel(), marker, since); id != want || found != (want != 0) || err != nil {
			t.Errorf("looking for %q gave %s, %v, %v; want %s", marker, id, found, err, want)
		}
	}
	want("day 1", start, 0)
	id, err := r.Post(ctx, r.channel(), Message{Content: "This is day 1"}, "")
	must(t, err)
	for range 2 * historyPage {
		_, err := r.ada.SayV2(r.general) // discordgo cannot decode these
		must(t, err)
	}
	r.serve(func(context.Context, *Request) Reply { return Reply{Message: Message{Content: "day 1"}, Public: true} })
	r.wantReply(r.say(r.ada, "a reply is not a post"), "day 1")
	want("day 1", start, id)
	want("day 2", start, 0)
	want("day 1", start.Add(time.Hour), 0)

	r.general.Deny(localdiscord.ReadMessageHistory)
	if _, _, err := r.FindPost(ctx, r.channel(), "day 1", start); !strings.Contains(fmt.Sprint(err), "Read Message History") {
		t.Errorf("hidden history gave %v", err)
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	front := httptest.NewServer(http.RedirectHandler(r.discord.URL()+"/api/v9/users/@me", http.StatusTemporaryRedirect))
	defer front.Close()
	c, err := New(Options{Token: r.discord.Token(), APIURL: front.URL})
	must(t, err)
	if err := c.CheckToken(t.Context()); err == nil || r.discord.Stats().Requests != 0 {
		t.Errorf("got %v, and %+v", err, r.discord.Stats())
	}
}

func TestNewChecksItsOptions(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	token, address := r.discord.Token(), r.discord.URL()
	for _, o := range []Options{{Token: " Bot " + token + "\n", APIURL: address + "/"}, {Token: token, APIURL: address + "/api/v10"}} {
		c, err := New(o)
		must(t, err)
		must(t, c.CheckToken(t.Context()))
	}
	for _, o := range []Options{
		{APIURL: address}, {Token: token + " x", APIURL: address}, {Token: "“" + token + "”", APIURL: address},
		{Token: token, APIURL: strings.TrimPrefix(address, "http://")},
	} {
		if _, err := New(o); err == nil || strings.Contains(err.Error(), token) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}
