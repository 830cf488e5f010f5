package play

import (
	"fmt"
	"slices"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// share posts a win with no route or round count. The post stands alone, since a
// reply would quote the private message that was tapped, which others cannot load.
func share(r chat.Request, source session.Source) (discord.Reply, error) {
	story, err := r.Session.Share(r.Caller, storage.DayNumber(source.Number))
	if err != nil {
		return discord.Reply{}, err
	}
	if story.Private {
		return view.Private(shared(r.Words, r.Caller.Name, story).Content, r.Words.Say("share.unranked"), r.Words.Say("share.key")), nil
	}
	reply, once := shared(r.ChannelWords(), r.Caller.Name, story), discord.Nonce(r.ID)
	_, err = r.Discord.Post(r.Ctx, r.Channel, reply.Message, once)
	if err != nil && view.FaultOf(err) == "" {
		_, err = r.Discord.Post(r.Ctx, r.Channel, reply.Message, once)
	}
	if err != nil { // A public reply needs no permission.
		reply.Public = true
		return reply, nil
	}
	return view.Private(shared(r.Words, r.Caller.Name, story).Content, r.Words.Say("share.done"), r.Words.Say("share.key")), nil
}

func shared(l *words.Language, name string, s session.Story) discord.Reply {
	reply := view.Private(l.Say("share.won", "Name", view.PlayerName(l, name), "Day", s.Day)+view.When(s.Insider, " 👀"),
		view.Spaced(emojiTrail(s.Trail), view.When(s.Gain > 0, view.Gain(l, s.Gain))),
		l.Say("share.score", "Points", s.Points, "Streak", s.Streak))
	return view.With(reply, view.Play.Button(l.Say("post.play"), discord.Success, view.SourceField(session.OnDay(s.Day))))
}

var eventIcons = map[storage.Trail]string{league.Lost: "💥", league.Hinted: "🔎", league.Won: "✅", league.Parred: "🎯"}

// emojiTrail counts a long run of one event, and leaves out the middle of a long trail, so as to fit one line of a phone.
func emojiTrail(trail storage.Trail) string {
	const longestRun, ends = 3, 5
	var marks []string
	for trail != "" {
		rest := storage.Trail(strings.TrimLeft(string(trail), string(trail[:1])))
		if icon, n := eventIcons[trail[:1]], len(trail)-len(rest); n > longestRun {
			marks = append(marks, fmt.Sprint(icon, "×", n, " "))
		} else {
			marks = append(marks, slices.Repeat([]string{icon}, n)...)
		}
		trail = rest
	}
	if len(marks) > 2*ends+1 {
		marks = slices.Replace(marks, ends, len(marks)-ends, "…")
	}
	return strings.TrimSpace(strings.Join(marks, ""))
}
