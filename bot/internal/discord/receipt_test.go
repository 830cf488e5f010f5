package discord

import (
	"context"
	"fmt"
	"testing"

	"clonedrive/bot/internal/localdiscord"
)

func TestAHandlerLearnsTheIDOfItsReply(t *testing.T) {
	t.Parallel()
	for _, from := range []origin{{"echo", KindCommand}, {"share", KindCommand}, {"echo", KindComponent}, {"share", KindComponent}} {
		for _, how := range []pace{prompt, slow, withProgress} {
			for _, lost := range []bool{false, true} {
				t.Run(fmt.Sprint(from, how, " lost=", lost), func(t *testing.T) {
					t.Parallel()
					sent := make(chan MessageID, 1)
					reply := Reply{Message: Message{Content: "done"}, Public: true, Sent: func(id MessageID) { sent <- id }}
					r := play(t, from, how, reply, func(r *rig) {
						if lost {
							r.discord.Inject(localdiscord.Fault{Lose: true, Times: 1})
						}
					})
					if m, _ := r.discord.Message(localdiscord.ID(receive(t, sent))); m.Content != "done" || m.Private() {
						t.Errorf("the id is that of %+v", m)
					}
				})
			}
		}
	}
}

func TestARequestKnowsOutsidersAndWhatTheBotMayDo(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	boss := r.guild.AddAdmin("Boss")
	r.start(App{Commands: []Command{adminCommand}, Handle: func(_ context.Context, req *Request) Reply {
		user, _ := req.User("user")
		return say(fmt.Sprint(user.Outsider, req.CheckEdit(hello)))
	}})
	r.online()
	ask := func() *localdiscord.Interaction {
		return boss.Slash(r.general, "admin set all", localdiscord.Text("text", "x"), localdiscord.UserArg("user", r.ada))
	}
	r.wantReply(ask(), "false <nil>")
	r.ada.Remove()
	r.general.Deny(localdiscord.ViewChannel)
	r.wantReply(ask(), "true the bot lacks View Channel in that channel")
}
