package league

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

func puzzlePost(day storage.DayNumber) storage.PostID {
	return storage.PostID{Day: day, Kind: storage.PuzzlePost}
}

// An Agenda is what a server needs done without anyone asking.
type Agenda struct {
	Server         storage.Server
	Posts          []storage.Post // The posts are to be sent in this order.
	Edits          []DueEdit
	Cards          []storage.DueCard
	Threads        []storage.DueThread
	Duels          []storage.DueDuel
	NextRoleChange storage.RoleChange // NextRoleChange is the first of [League.RoleChanges], and zero if there is none.
	Recount        bool               // [League.FinishRecount] has work
	Remind         bool               // Remind says that some reminders are due.
	Prepare        bool               // [League.PrepareStock] has work
	Purge          bool               // [League.Purge] has work
	Next           time.Time          // Next says when to look again, on the game's clock; zero for never.
}

// Agenda turns the server's day if it is time, and returns what is left to do.
func (l *League) Agenda(guild storage.GuildID) (Agenda, error) {
	return Answer(l.view, guild, func(g *Game) (Agenda, error) {
		a := Agenda{Server: g.server, Posts: slices.Collect(g.tx.Outbox().All()), Edits: g.dueEdits(), Threads: slices.Collect(g.tx.DueThreads().All()),
			Prepare: g.needsStock(), Purge: g.expired()}
		if next := g.nextRoleChanges(); len(next) > 0 {
			a.NextRoleChange = next[0]
		}
		_, a.Recount = staleAfter(g.tx)
		if !g.server.Removed.IsZero() {
			a.Next = g.server.Removed.Add(keptAfterRemoval)
		} else if g.IsOpen() || g.mayOpen() {
			a.Next = g.today.Closes
		}
		for feature := range g.features {
			feature.OnAgenda(&a)
			a.Next = calendar.Sooner(a.Next, feature.NextDeadline())
		}
		// A message that has not arrived yet cannot be edited.
		a.Edits = slices.DeleteFunc(a.Edits, func(e DueEdit) bool { return e.Message == 0 })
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
	Live      bool // The drive may be open in another server, so a recap hides its answer under spoiler marks.
	Withheld  bool // The recap has no answer at all.
	Winners   int
	Leaders   []Row // Leaders have the crown, or would if the day closed now.
	Saboteurs []Row // Saboteurs are scored by their gain, which is the day's highest.
	Recap     Recap // Only a RecapPost has a recap.
}

// Bulletin returns the content of a post as of now.
func (l *League) Bulletin(guild storage.GuildID, id storage.PostID) (Bulletin, error) {
	return Answer(l.view, guild, func(g *Game) (Bulletin, error) {
		day, err := g.Day(id.Day)
		b := Bulletin{Kind: id.Kind, Day: day, Role: g.server.Role, Billing: g.billing(day), Void: day.Void, Winners: g.winnerCount(id.Day)}
		for row := range g.leaders(id.Day) {
			if !day.Closed || g.ResultOn(id.Day, row.Player).Crown {
				b.Leaders = append(b.Leaders, g.row(row))
			}
		}
		for row := range g.TopSaboteurs(id.Day) {
			b.Saboteurs = append(b.Saboteurs, g.row(row))
		}
		if id.Kind == storage.RecapPost {
			b.Recap, b.Live, b.Withheld = g.recap(day), g.likeLive(day.Puzzle.Drive, 0) != 0 || g.hasLiveNumber(day), g.Withholds(day)
		}
		return b, err
	})
}

// Sending records that a post is about to be sent to the server's channel, at
// a real time. It returns nil if the post is no longer wanted.
func (l *League) Sending(guild storage.GuildID, id storage.PostID, at time.Time) (*storage.Post, error) {
	return Answer(l.update, guild, func(g *Game) (*storage.Post, error) {
		post, ok := g.tx.Outbox().Get(id)
		if !ok {
			return nil, nil
		}
		if post.Channel != g.server.Channel {
			post.Channel, post.FirstTry = g.server.Channel, at.UTC()
		}
		post.LastTry = g.now
		g.tx.Outbox().Put(post)
		return &post, nil
	})
}

// Delivered records that a post arrived, on its last try, as the given message.
func (l *League) Delivered(guild storage.GuildID, post storage.Post, message storage.MessageID) error {
	return l.update(guild, func(g *Game) error {
		g.tx.Outbox().Delete(post.PostID)
		if day, _ := g.tx.Days().Get(post.Day); post.Kind == storage.RecapPost && day.Tried && g.server.Threads {
			g.tx.DueThreads().Put(storage.DueThread{Day: post.Day, Channel: post.Channel, Message: message})
			g.Wake()
		}
		if post.PostID != puzzlePost(g.today.Number) || !g.IsOpen() {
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
