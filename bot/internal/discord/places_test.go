package discord

import (
	"context"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func (r *rig) sayAsAnother(text string) *localdiscord.Interaction {
	return r.say(r.guild.AddMember("Player"), text)
}

func TestSlowHandlersMakeRoomWithinBounds(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.limits.handlers = capacity{quick: 2, patience: time.Millisecond, slow: 5}
	r.serve(g.handle)
	var slow []*localdiscord.Interaction
	for range 5 {
		slow = append(slow, r.sayAsAnother("hold"))
	}
	r.wantReply(r.sayAsAnother("quick"), "quick")
	// Past the bound, a slow handler is called off. Which one that is depends on the order of their timers.
	slow = append(slow, r.sayAsAnother("hold"))
	discordtest.Eventually(t, "a handler to be called off", func() bool {
		for _, in := range slow {
			if len(in.Replies()) > 0 {
				return in.Replies()[0].Content == "cancelled"
			}
		}
		return false
	})
	r.wantReply(r.sayAsAnother("quick"), "quick")
	close(g.open)
}

func TestASlowHandlerKeepsItsPlayersOrder(t *testing.T) {
	t.Parallel()
	r, g := newRig(t, localdiscord.Options{}), newGate()
	r.limits.handlers = capacity{quick: 1, patience: time.Millisecond, slow: 5}
	r.serve(g.handle)
	r.say(r.ada, "hold")
	second := r.say(r.ada, "second")
	r.wantReply(r.sayAsAnother("quick"), "quick")
	close(g.open)
	r.wantReply(second, "second")
	r.wantFinalView("(hold) (second)")
}

func TestAReplyOnItsWayHoldsNoHandlersPlace(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{AckLimit: time.Hour})
	r.limits.handlers = capacity{quick: 1, patience: time.Hour}
	r.limits.replies = capacity{quick: 3, patience: time.Hour}
	r.times.resendAfter = time.Hour
	handled := make(chan bool, 10)
	r.serve(func(context.Context, *Request) Reply { handled <- true; return say("done") })
	far := r.discord.Inject(localdiscord.Fault{Path: "/callback", Stall: localdiscord.Forever})
	var all []*localdiscord.Interaction
	for range cap(handled) {
		all = append(all, r.sayAsAnother("win"))
		receive(t, handled)
	}
	discordtest.Eventually(t, "three replies to be on their way", func() bool { return far.Hits() >= 3 })
	if far.Hits() != 3 {
		t.Errorf("%d replies are on their way; want 3", far.Hits())
	}
	far.Clear()
	for _, in := range all {
		r.wantReply(in, "done")
	}
}
