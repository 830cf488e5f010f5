package league

import (
	"cmp"
	"fmt"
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
	Champion *storage.RoleID // 0 for none
	Threads  *bool
	Language *Locale // "" for the server's own
	Locale   Locale  // which is this
	// Repost says that the open day's post went with a deleted channel.
	Repost bool
}

// Setup changes a server's settings. The first one opens day 1.
func (l Servers) Setup(c Caller, s Settings) error {
	secret, err := l.newSecret()
	if err != nil {
		return err
	}
	l.shelves.want(s.Style)
	return l.update(c.Guild, func(g *game) error {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		was, had := g.server, g.options()
		err := g.setup(s)
		now, has := g.server, g.options()
		if now.Role != 0 && now.Role == has.Champion {
			return Refuse("champion_is_ping")
		}
		g.note(c, Change{Kind: "setup", Diffs: []Diff{
			diff("channel", was.Channel, now.Channel), diff("time", postTime(was), postTime(now)), diff("timezone", was.Zone, now.Zone),
			diff("role", was.Role, now.Role), diff("sandbox", was.Sandbox, now.Sandbox), diff("style", had.style(), has.style()),
			diff("champion", had.Champion, has.Champion), diff("thread", had.Threads, has.Threads), diff("language", had.Language, has.Language)}})
		return err
	})
}

func postTime(s storage.Server) string {
	if s.Channel == 0 {
		return ""
	}
	return fmt.Sprintf("%02d:%02d", s.PostTime/60, s.PostTime%60)
}

func (g *game) setOptions(s Settings) {
	before := g.options()
	o := before
	if s.Style != "" && s.Style != o.style() {
		o.Style = s.Style
		previewed(g.Tx).Trim(0)
	}
	if s.Champion != nil {
		o.Champion = *s.Champion
	}
	if s.Threads != nil {
		o.Threads = *s.Threads
	}
	if s.Language != nil {
		o.Language = *s.Language
	}
	if g.localeChanged(s.Locale) {
		o.Locale = s.Locale
	}
	if o.spoken() != before.spoken() && g.isOpen() {
		g.outdateDay(g.today.Number)
	}
	if o != before {
		serverOptions(g.Tx).Put(o)
		g.planLaurels()
		g.changed = true
	}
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
	g.setOptions(s)
	if !g.isOpen() {
		return nil
	}
	day := g.today
	if (s.Repost || g.inGap(postGone)) && day.Message != 0 && day.Channel != s.Channel {
		g.repost(&day)
	}
	if g.server.PostTime != before.PostTime || g.server.Zone != before.Zone {
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return err
		}
		day.Closes = g.moveClose(day, schedule)
		g.outdate(storage.EditID{Day: day.Number})
		g.reviewReminders()
	}
	g.putToday(day)
	return nil
}

// A postponement is a change of schedule that made a day longer.
type postponement struct {
	At   time.Time `json:"at"`
	From time.Time `json:"from"` // the close before it
}

// secondThoughts is how long an admin has to take back a later close, which may have been mistyped.
const secondThoughts = time.Hour

// moveClose returns when the open day closes under a new schedule. Players plan by
// the close that was announced, so it never comes sooner, unless it has only just been moved.
func (g *game) moveClose(day storage.Day, schedule calendar.Schedule) time.Time {
	note, announced := g.footnote(day.Number), day.Closes
	recent := g.now.Sub(note.Postponed.At) < secondThoughts && note.Postponed.From.After(g.now)
	if recent {
		announced = note.Postponed.From
	}
	closes := schedule.CloseAfter(day.Opened, g.now)
	if !day.Posted.IsZero() {
		closes = calendar.Later(closes, announced)
	}
	closes = g.inTimeForDates(schedule, announced, closes)
	if !recent && closes.After(announced) {
		note.Postponed = postponement{g.now, announced}
		footnotes(g.Tx).Put(note)
	}
	return closes
}

// repost counts the day's length anew, unless it is known since when its post has been gone.
func (g *game) repost(day *storage.Day) {
	day.Channel, day.Message = 0, 0
	if !g.inGap(postGone) {
		day.Posted = time.Time{}
	}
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

// DropRole stops pinging or giving a role that has been deleted.
func (l Servers) DropRole(guild storage.GuildID, role storage.RoleID) error {
	return l.still(guild, func(g *game) error {
		if role == 0 {
			return nil
		}
		if g.dropLaurels(role); g.server.Role != role {
			return nil
		}
		if g.server.Role = 0; g.isOpen() && g.today.Message != 0 {
			g.outdate(storage.EditID{Day: g.today.Number})
		}
		g.noteOwn(Change{Kind: "role_dropped", Diffs: []Diff{diff("role", role, 0)}})
		return nil
	})
}

// Status is how a server's game stands.
type Status struct {
	Server     storage.Server
	Style      Style
	Champion   storage.RoleID
	Threads    bool
	Language   Locale // that an admin chose
	RolesStuck bool   // Discord has refused to give or take a role
	Calendar   []Booking
	Today      storage.Day // the latest day
	Winners    int
	Queue      int
	Changes    []Change // the latest first
	// Unplayed is the last closed day, if it was a rest day whose puzzle [Queue.PutBack] would take.
	Unplayed    storage.DayNumber
	OldClose    bool // the open day keeps the close of an earlier post time
	ClockBehind bool // and is waited for
	ClockWrong  bool // so no day closes
}

// Status reports on a server.
func (l Servers) Status(guild storage.GuildID) (Status, error) {
	return ask(l.core, guild, func(g *game) (Status, error) {
		s := Status{Server: g.server, Style: g.options().style(), Today: g.today, Winners: g.winnerCount(g.today.Number), Queue: g.Queue().Len(),
			Champion: g.options().Champion, Threads: g.options().Threads, Language: g.options().Language, Calendar: g.calendar(), Changes: g.log(0).Changes, ClockBehind: g.behind() > 0, ClockWrong: g.held}
		for e := range errands(g.Tx).All() {
			s.RolesStuck = s.RolesStuck || e.Failed
		}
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
