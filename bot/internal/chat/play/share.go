package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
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
	if r.Caller.Outside() {
		return shareAtTable(r, story)
	}
	if story.Private {
		return view.Private(shared(r.Words, r.Caller.Name, story).Content, r.Words.Say("share.unranked"), r.Words.Say("share.key")), nil
	}
	reply, once := shared(r.ChannelWords(), r.Caller.Name, story), discord.Nonce(r.ID)
	_, err = r.Discord.Post(r.Ctx, r.Channel, reply.Message, once)
	if err != nil && view.FaultOf(err) == "" {
		_, err = r.Discord.Post(r.Ctx, r.Channel, reply.Message, once)
	}
	if err != nil {
		reply.Public = true
		return reply, nil //nolint:nilerr // A public reply needs no permission, and stands in for the post.
	}
	return view.Private(shared(r.Words, r.Caller.Name, story).Content, r.Words.Say("share.done"), r.Words.Say("share.key")), nil
}

// shareAtTable posts the chat's table under a player's story. It is a reply, since the bot may not be in the chat.
func shareAtTable(r chat.Request, s session.Story) (discord.Reply, error) {
	table, err := r.Personal.Table(r.Caller, s.Number)
	l := r.ChannelWords()
	heading := view.Lines("### "+view.Masthead(s.Number), view.Spaced("🏁", view.Bold(view.PlayerName(l, r.Caller.Name)), s.Icons()))
	return view.Table(l, heading, table, r.Caller.Player), err
}

func shared(l *words.Language, name string, s session.Story) discord.Reply {
	heading := l.Say("share.won", "Name", view.PlayerName(l, name), "Day", s.Day)
	if s.Number > 0 {
		heading = view.Dotted(view.Masthead(s.Number), "🏁 "+view.Bold(view.PlayerName(l, name)))
	}
	reply := view.Private(heading+view.When(s.Insider, " 👀"),
		view.Spaced(s.Icons(), view.When(s.Gain > 0, view.Gain(l, s.Gain))),
		l.Say("share.score", "Points", s.Points, "Streak", s.Streak))
	return view.With(reply, view.Play.Button(l.Say("post.play"), discord.Success, session.OnDay(s.Day).String()))
}
