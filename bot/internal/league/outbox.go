package league

import (
	"slices"
	"time"

	"clonedrive/storage"
)

// Outbox is the messages that the bot owes each server.
type Outbox struct{ *core }

func puzzlePost(day storage.DayNumber) storage.PostID {
	return storage.PostID{Day: day, Kind: storage.PuzzlePost}
}

// An Agenda is what a server needs done without anyone asking.
type Agenda struct {
	Server     storage.Server
	Posts      []storage.Post // to send, in order
	Edits      []DueEdit
	Cards      []DueCard
	Threads    []DueThread
	Duels      []DueDuel
	NextErrand Errand    // the first of [Outbox.Errands]; zero if there is none
	Recount    bool      // [Corrections.Finish] has work
	Remind     bool      // [Reminders.Take] has work
	Prepare    bool      // [Days.Prepare] has work
	Purge      bool      // [Servers.Purge] has work
	Next       time.Time // when to look again, on the game's clock; zero for never
}

// Agenda turns the server's day if it is time, and returns what is left to do.
func (l Outbox) Agenda(guild storage.GuildID) (Agenda, error) {
	return ask(l.core, guild, func(g *game) (Agenda, error) {
		a := Agenda{Server: g.server, Posts: slices.Collect(g.Outbox().All()), Edits: g.dueEdits(), Cards: g.cardsToSend(), Prepare: g.needsStock(), Purge: g.expired()}
		a.Threads, a.Duels = slices.Collect(dueThreads(g.Tx).All()), slices.Collect(dueDuels(g.Tx).All())
		if next := g.nextErrands(); len(next) > 0 {
			a.NextErrand = next[0]
		}
		_, a.Recount = staleAfter(g.Tx)
		remind := g.server.RemindAt
		switch {
		case !g.server.Removed.IsZero():
			a.Next = g.server.Removed.Add(keptAfterRemoval)
		case !remind.IsZero() && remind.After(g.now):
			a.Next = remind
		case g.isOpen() || g.mayOpen():
			a.Next, a.Remind = g.today.Closes, !remind.IsZero()
		}
		if first, ok := deadlines(g.Tx).First(); ok && (a.Next.IsZero() || first.At.Before(a.Next)) {
			a.Next = first.At
		}
		return a, nil
	})
}

// A Bulletin is what one of a day's posts has to say.
type Bulletin struct {
	Kind      storage.PostKind
	Day       storage.Day
	Role      storage.RoleID
	Billing   Billing
	Void      bool
	Winners   int
	Leaders   []Row // who has the crown, or would if the day closed now
	Saboteurs []Row // scored by their gain, which is the day's highest
	Recap     Recap // for a RecapPost
}

// Bulletin returns the content of a post as of now.
func (l Outbox) Bulletin(guild storage.GuildID, id storage.PostID) (Bulletin, error) {
	return ask(l.core, guild, func(g *game) (Bulletin, error) {
		day, err := g.day(id.Day)
		b := Bulletin{Kind: id.Kind, Day: day, Role: g.server.Role, Billing: g.billing(id.Day), Void: g.footnote(id.Day).Void, Winners: g.winnerCount(id.Day)}
		for row := range g.leaders(id.Day) {
			if !day.Closed || g.resultOn(id.Day, row.Player).Crown {
				b.Leaders = append(b.Leaders, g.row(row))
			}
		}
		for row := range g.topSaboteurs(id.Day) {
			b.Saboteurs = append(b.Saboteurs, g.row(row))
		}
		if id.Kind == storage.RecapPost {
			b.Recap = g.recap(day)
		}
		return b, err
	})
}

// Sending records that a post is about to be sent to the server's channel, at
// a real time. It returns nil if the post is no longer wanted.
func (l Outbox) Sending(guild storage.GuildID, id storage.PostID, at time.Time) (*storage.Post, error) {
	return act(l.core, guild, func(g *game) (*storage.Post, error) {
		post, ok := g.Outbox().Get(id)
		if !ok {
			return nil, nil
		}
		if post.Channel != g.server.Channel {
			post.Channel, post.FirstTry = g.server.Channel, at.UTC()
		}
		post.LastTry = g.now
		g.Outbox().Put(post)
		return &post, nil
	})
}

// Delivered records that a post arrived, on its last try, as the given message.
func (l Outbox) Delivered(guild storage.GuildID, post storage.Post, message storage.MessageID) error {
	return l.update(guild, func(g *game) error {
		g.Outbox().Delete(post.PostID)
		if day, _ := g.Days().Get(post.Day); post.Kind == storage.RecapPost && day.Tried && g.options().Threads {
			dueThreads(g.Tx).Put(DueThread{post.Day, post.Channel, message})
			g.changed = true
		}
		if post.PostID != puzzlePost(g.today.Number) || !g.isOpen() {
			return nil
		}
		g.endGap(postGone)
		day := g.today
		day.Channel, day.Message = post.Channel, message
		if day.Posted.IsZero() {
			day.Posted = post.LastTry
		}
		g.putToday(day)
		return nil
	})
}
