package league

import (
	"cmp"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Servers is each server's settings, and whether the bot can play there.
type Servers struct{ *core }

const defaultPostTime = 9 * 60

// Settings are what an admin chose. What is nil stays as it was.
type Settings struct {
	Channel  storage.ChannelID // which the caller has found usable
	PostTime *int              // minutes after midnight
	Zone     *time.Location
	Role     *storage.RoleID    // 0 for none
	Sandbox  *storage.ChannelID // 0 for none
	// Repost says that the open day's post went with a deleted channel.
	Repost bool
}

// Setup changes a server's settings. The first one opens day 1.
func (l Servers) Setup(c Caller, s Settings) error {
	secret, err := l.newSecret()
	if err != nil {
		return err
	}
	return l.update(c.Guild, func(g *game) error {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		g.note(c, Change{Kind: "setup"})
		return g.setup(s)
	})
}

func (g *game) setup(s Settings) error {
	if g.server.Channel == 0 {
		g.server.PostTime, g.server.Zone = defaultPostTime, time.UTC.String()
	}
	before := g.server
	g.server.Channel, g.server.Fault, g.server.Removed = s.Channel, "", time.Time{}
	if s.PostTime != nil {
		g.server.PostTime = *s.PostTime
	}
	if s.Zone != nil {
		g.server.Zone = s.Zone.String()
	}
	if s.Role != nil {
		g.server.Role = *s.Role
	}
	if s.Sandbox != nil {
		g.server.Sandbox = *s.Sandbox
	}
	if !g.isOpen() {
		return nil
	}
	day := g.today
	if s.Repost && day.Message != 0 && day.Channel != s.Channel {
		day.Channel, day.Message = 0, 0
		g.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
	}
	if g.server.PostTime != before.PostTime || g.server.Zone != before.Zone {
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return err
		}
		day.Closes = schedule.CloseAfter(day.Opened, g.now)
		g.outdate(storage.EditID{Day: day.Number})
		g.reviewReminders()
	}
	g.putToday(day)
	return nil
}

// Status is how a server's game stands.
type Status struct {
	Server  storage.Server
	Today   storage.Day // the latest day
	Winners int
	Queue   int
	Changes []Change // the latest first
}

// Status reports on a server.
func (l Servers) Status(guild storage.GuildID) (Status, error) {
	return ask(l.core, guild, func(g *game) (Status, error) {
		return Status{g.server, g.today, g.winners(g.today.Number).Len(), g.Queue().Len(), slices.Collect(history(g.Tx).Backward())}, nil
	})
}

// SetFault records whether a channel is usable, if it is still the server's.
// No day opens while it is not.
func (l Servers) SetFault(guild storage.GuildID, channel storage.ChannelID, fault storage.Fault) error {
	return l.update(guild, func(g *game) error {
		if g.server.Channel == channel {
			g.server.Fault = fault
		}
		return nil
	})
}
