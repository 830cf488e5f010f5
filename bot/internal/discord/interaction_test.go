package discord

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

var adminCommand = Command{Name: "admin", Description: "Manage", Admin: true, Subcommands: []Command{
	{Name: "set", Description: "Settings", Subcommands: []Command{{Name: "all", Description: "Every option", Options: []Option{
		{Name: "text", Description: "Text", Required: true, Min: 1, Max: 20},
		{Name: "int", Description: "Integer", Type: IntegerOption, Max: 1 << 30},
		{Name: "level", Description: "Choice", Type: IntegerOption, Choices: []Choice{{Name: "Easy", Value: "1"}}},
		{Name: "day", Description: "Suggested", Type: IntegerOption, Autocomplete: true},
		{Name: "bool", Description: "Boolean", Type: BooleanOption},
		{Name: "user", Description: "User", Type: UserOption},
		{Name: "channel", Description: "Channel", Type: ChannelOption},
		{Name: "role", Description: "Role", Type: RoleOption},
		{Name: "file", Description: "File", Type: AttachmentOption},
	}}}},
}}

func TestCommandWithEveryOption(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	boss, role := r.guild.AddAdmin("Boss"), r.guild.AddRole("Players")
	r.ada.Rename("Countess")
	requests := make(chan *Request, 1)
	r.start(App{Commands: []Command{adminCommand}, Handle: func(_ context.Context, req *Request) Reply {
		requests <- req
		return say("done")
	}})
	r.online()
	if offered := r.ada.Commands(r.general); len(offered) != 0 {
		t.Errorf("a player is offered %v", offered)
	}
	if c := r.discord.Commands()[0]; !slices.Equal(c.Contexts, []int{0}) || !slices.Equal(c.IntegrationTypes, []int{0}) {
		t.Errorf("got contexts %v and integration types %v; want servers only", c.Contexts, c.IntegrationTypes)
	}

	in := boss.Slash(r.general, "admin set all", localdiscord.Text("text", "B 1:8"), localdiscord.Int("int", 1<<30),
		localdiscord.Int("level", 1), localdiscord.Bool("bool", true), localdiscord.UserArg("user", r.ada),
		localdiscord.ChannelArg("channel", r.general), localdiscord.RoleArg("role", role), localdiscord.File("file", "set.txt", []byte("drives")))
	if !r.wantReply(in, "done").Private() {
		t.Error("the reply is public")
	}
	req := receive(t, requests)
	file, _ := req.Attachment("file")
	data, err := r.Download(t.Context(), file, 6)
	must(t, err)
	for _, c := range [][2]string{
		{fmt.Sprint(req.Kind, req.ID, req.Guild, req.Channel, req.From), fmt.Sprint(KindCommand, in.ID, r.guild.ID, r.general.ID, Member{ID: UserID(boss.ID), Name: "Boss", Manager: true})},
		{req.Name, "admin set all"},
		{fmt.Sprint(req.Text("text")), "B 1:8true"},
		{fmt.Sprint(req.Int("int")), "1073741824 true"},
		{fmt.Sprint(req.Int("level")), "1 true"},
		{fmt.Sprint(req.Bool("bool")), "true true"},
		{fmt.Sprint(req.User("user")), fmt.Sprint(Member{ID: UserID(r.ada.ID), Name: "Countess"}, true)},
		{fmt.Sprint(req.ChannelOption("channel")), fmt.Sprint(r.general.ID, true)},
		{fmt.Sprint(req.Role("role")), fmt.Sprint(role.ID, true)},
		{file.Name + " " + string(data), "set.txt drives"},
		{fmt.Sprint(req.Int("day")), "0 false"},  // left out
		{fmt.Sprint(req.Int("text")), "0 false"}, // of another type
	} {
		if c[0] != c[1] {
			t.Errorf("got %s; want %s", c[0], c[1])
		}
	}
}

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	boss := r.guild.AddAdmin("Boss")
	r.start(App{Commands: []Command{adminCommand}, Handle: func(_ context.Context, req *Request) Reply {
		typed, _ := req.Text(req.Focused)
		var reply Reply
		for i := range len(typed) {
			reply.Choices = append(reply.Choices, Choice{Name: strings.Repeat("day ", 50), Value: fmt.Sprint(i)})
		}
		return reply
	}})
	r.online()
	for typed, want := range map[string]int{"": 0, "1x": 2, strings.Repeat("9", 30): MaxChoices} {
		reply := discordtest.Reply(t, boss.Autocomplete(r.general, "admin set all", "day", typed))
		if reply.Kind != localdiscord.ReplyChoices || len(reply.Choices) != want {
			t.Errorf("typing %q gave %s with %d choices; want %d", typed, reply.Kind, len(reply.Choices), want)
		}
	}
}

// panel has one of everything that a message can hold.
var panel = Message{
	Content: "panel",
	Embeds:  []Embed{{Description: "Go", Color: 0xFF8800}},
	Files:   []File{{Name: "map.png", Alt: "The drive", Data: []byte("picture"), Spoiler: true}},
	Rows: []Row{
		{Buttons: []Button{{ID: "update", Label: "Update", Style: Primary}, {ID: "form", Label: "Answer"}, {ID: "new", Label: "New", Style: Danger}}},
		{},
		{Select: &Select{ID: "pick", Placeholder: "Level", Choices: []Choice{{Name: "Easy", Value: "1", Description: "Short"}, {Name: "Hard", Value: "2"}}}},
	},
}

func servePanel(_ context.Context, req *Request) Reply {
	switch req.Name {
	case "update":
		return Reply{Message: Message{Content: "updated"}, Update: true}
	case "new":
		return say("new")
	case "pick":
		return say("picked " + req.Values[0])
	case "form":
		return Reply{Form: &Form{ID: "moves", Title: "Your moves", Inputs: []Input{
			{ID: "a", Label: "Moves", Long: true, Required: true, MaxLength: 100}, {ID: "b", Label: "Note", Value: "kept"}, {ID: "c", Label: "Optional"},
		}}}
	case "moves":
		a, _ := req.Text("a")
		b, _ := req.Text("b")
		return Reply{Message: Message{Content: a + "|" + b}, Update: true}
	}
	return Reply{Message: panel, Public: req.Name == "share"}
}

func TestControlsAndForms(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(servePanel)

	shown := r.wantReply(r.ada.Slash(r.general, "echo"), "panel")
	file, _ := shown.Attachment("SPOILER_map.png")
	if string(file.Data) != "picture" || file.Description != "The drive" || !file.Spoiler {
		t.Errorf("the file is %+v", file)
	}
	if diff := cmp.Diff("panel\nGo", shown.Text()); diff != "" {
		t.Error(diff)
	}
	r.wantReply(r.ada.Select(shown.ID, "Level", "2"), "picked 2")

	form := discordtest.Reply(t, r.ada.Click(shown.ID, "Answer")).Form
	after := r.wantReply(r.ada.Submit(form, map[string]string{"Moves": "B 1:8\nE 2:3 "}), "B 1:8\nE 2:3 |kept")
	if after.ID != shown.ID || len(after.Embeds)+len(after.Components)+len(after.Attachments) != 0 {
		t.Errorf("an update left %+v", after)
	}
}

// discordgo decodes neither of these: it hands over an empty interaction.
func TestComponentsNewerThanDiscordgo(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.serve(echo)
	newer, err := r.ada.SayV2(r.general)
	must(t, err)
	r.wantReply(r.ada.ForgeClick(newer.ID, "pressed"), "pressed")

	in, err := decodeInteraction([]byte(`{"id":"1","token":"t","type":5,"user":{"id":"2","username":"ada"},
		"data":{"custom_id":"moves","components":[{"type":18,"component":{"type":4,"custom_id":"a","value":"B 1:8"}}]}}`))
	must(t, err)
	if text, _ := in.Text("a"); text != "B 1:8" || in.From.Name != "ada" || in.Guild != 0 {
		t.Errorf("got %+v", in.Request)
	}
}
