package league

import (
	"slices"
	"time"

	"clonedrive/storage"
)

func puzzlePost(day storage.DayNumber) storage.PostID {
	return storage.PostID{Day: day, Kind: storage.PuzzlePost}
}

// An Agenda is what a server needs done without anyone asking.
type Agenda struct {
	Server storage.Server
	Posts  []storage.Post // to send, in order
	Next   time.Time      // when to look again, on the game's clock; zero for never
}

// Agenda turns the server's day if it is time, and returns what is left to do.
func (l *League) Agenda(guild storage.GuildID) (Agenda, error) {
	return ask(l, guild, func(g *game) (Agenda, error) {
		a := Agenda{Server: g.server, Posts: slices.Collect(g.Outbox().All())}
		if g.isOpen() || g.mayOpen() {
			a.Next = g.today.Closes
		}
		return a, nil
	})
}

// A Bulletin is what one post has to say.
type Bulletin struct {
	Post storage.Post
	Day  storage.Day
	Role storage.RoleID
}

// Sending records that a post is about to be sent to the server's channel, at
// a real time. It returns nil if the post is no longer wanted.
func (l *League) Sending(guild storage.GuildID, id storage.PostID, at time.Time) (*Bulletin, error) {
	return act(l, guild, func(g *game) (*Bulletin, error) {
		post, ok := g.Outbox().Get(id)
		if !ok {
			return nil, nil
		}
		if post.Channel != g.server.Channel {
			post.Channel, post.FirstTry = g.server.Channel, at.UTC()
		}
		post.LastTry = g.now
		g.Outbox().Put(post)
		day, err := g.day(id.Day)
		return &Bulletin{Post: post, Day: day, Role: g.server.Role}, err
	})
}

// Delivered records that a post arrived, on its last try, as the given message.
func (l *League) Delivered(guild storage.GuildID, post storage.Post, message storage.MessageID) error {
	return l.update(guild, func(g *game) error {
		g.Outbox().Delete(post.PostID)
		if post.PostID != puzzlePost(g.today.Number) || !g.isOpen() {
			return nil
		}
		day := g.today
		day.Channel, day.Message = post.Channel, message
		if day.Posted.IsZero() {
			day.Posted = post.LastTry
		}
		g.putToday(day)
		return nil
	})
}
