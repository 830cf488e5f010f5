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

// Settings are what an admin chose. What is nil or empty stays as it was.
type Settings struct {
	Channel  storage.ChannelID // which the caller has found usable
	PostTime *int              // minutes after midnight
	Zone     *time.Location
	Role     *storage.RoleID    // 0 for none
	Sandbox  *storage.ChannelID // 0 for none
	Style    Style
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
		g.moveSandbox(*s.Sandbox)
	}
	if o := g.options(); s.Style != "" && s.Style != o.style() {
		o.Style = s.Style
		serverOptions(g.Tx).Put(o)
		previewed(g.Tx).Trim(0)
		g.changed = true
	}
	if !g.isOpen() {
		return nil
	}
	day := g.today
	if s.Repost && day.Message != 0 && day.Channel != s.Channel {
		g.repost(&day)
	}
	if g.server.PostTime != before.PostTime || g.server.Zone != before.Zone {
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return err
		}
		// Players plan by the close that was announced, so it never comes sooner.
		if closes := schedule.CloseAfter(day.Opened, g.now); day.Posted.IsZero() || closes.After(day.Closes) {
			day.Closes = closes
		}
		g.outdate(storage.EditID{Day: day.Number})
		g.reviewReminders()
	}
	g.putToday(day)
	return nil
}

// repost counts the day's length anew, since nobody knows for how long its post has been gone.
func (g *game) repost(day *storage.Day) {
	day.Channel, day.Message, day.Posted = 0, 0, time.Time{}
	g.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
}

// Repost sends the open day's post again, if it is still the message that was deleted.
func (l Servers) Repost(c Caller, deleted storage.MessageID) error {
	return l.update(c.Guild, func(g *game) error {
		day := g.today
		if !g.isOpen() || deleted == 0 || day.Message != deleted {
			return Refuse("repost_late")
		}
		g.repost(&day)
		g.putToday(day)
		g.note(c, Change{Kind: "reposted", Day: day.Number})
		return nil
	})
}

// DropRole stops pinging a role that has been deleted.
func (l Servers) DropRole(guild storage.GuildID, role storage.RoleID) error {
	return l.update(guild, func(g *game) error {
		if role == 0 || g.server.Role != role {
			return nil
		}
		if g.server.Role = 0; g.isOpen() && g.today.Message != 0 {
			g.outdate(storage.EditID{Day: g.today.Number})
		}
		g.noteOwn(Change{Kind: "role_dropped"})
		return nil
	})
}

// Status is how a server's game stands.
type Status struct {
	Server  storage.Server
	Style   Style
	Today   storage.Day // the latest day
	Winners int
	Queue   int
	Changes []Change // the latest first
	// Unplayed is the last closed day, if it was a rest day whose puzzle [Queue.PutBack] would take.
	Unplayed    storage.DayNumber
	OldClose    bool // the open day keeps the close of an earlier post time
	ClockBehind bool // and is waited for
}

// Status reports on a server.
func (l Servers) Status(guild storage.GuildID) (Status, error) {
	return ask(l.core, guild, func(g *game) (Status, error) {
		s := Status{Server: g.server, Style: g.options().style(), Today: g.today, Winners: g.winnerCount(g.today.Number), Queue: g.Queue().Len(),
			Changes: slices.Collect(history(g.Tx).Backward()), ClockBehind: g.behind() > 0}
		closed := g.today
		schedule, err := calendar.Of(g.server)
		if err == nil && g.isOpen() {
			closed, _ = g.Days().Get(g.today.Number - 1)
			s.OldClose = !schedule.IsPostTime(g.today.Closes)
		}
		if closed.Rest && g.unplayed(closed) {
			s.Unplayed = closed.Number
		}
		return s, err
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
