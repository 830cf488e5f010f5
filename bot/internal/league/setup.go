package league

import (
	"cmp"
	"fmt"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

const defaultPostTime = 9 * 60

// Settings are what an admin chose. What is nil or empty stays as it was.
type Settings struct {
	Channel  storage.ChannelID // The caller has found the channel usable.
	PostTime *int              // PostTime is in minutes after midnight.
	Zone     *time.Location
	Role     *storage.RoleID    // Role is 0 for none.
	Sandbox  *storage.ChannelID // Sandbox is 0 for none.
	Style    storage.Style
	Champion *storage.RoleID // Champion is 0 for none.
	Threads  *bool
	Language *storage.Locale // "" for the server's own
	Locale   storage.Locale  // Locale is the server's own language, as Discord has it.
	// Repost says that the open day's post went with a deleted channel.
	Repost bool
}

// Setup changes a server's settings. The first one opens day 1.
func (l *League) Setup(c Caller, s Settings) error {
	secret, err := l.newSecret()
	if err != nil {
		return err
	}
	return l.update(c.Guild, func(g *Game) error {
		g.server.Secret = cmp.Or(g.server.Secret, secret)
		was := g.server
		err := g.setup(s)
		now := g.server
		g.callFeatures(func(f Hooks) { f.OnSetup(was) })
		if now.Role != 0 && now.Role == now.Champion {
			return Refuse("champion_is_ping")
		}
		g.LogChange(c, storage.Change{Kind: "setup", Diffs: []storage.Diff{
			diff("channel", was.Channel, now.Channel), diff("time", postTime(was), postTime(now)), diff("timezone", was.Zone, now.Zone),
			diff("role", was.Role, now.Role), diff("sandbox", was.Sandbox, now.Sandbox), diff("style", was.DriveStyle(), now.DriveStyle()),
			diff("champion", was.Champion, now.Champion), diff("thread", was.Threads, now.Threads), diff("language", was.Language, now.Language)}})
		return err
	})
}

func postTime(s storage.Server) string {
	if s.Channel == 0 {
		return ""
	}
	return fmt.Sprintf("%02d:%02d", s.PostTime/60, s.PostTime%60)
}

func (g *Game) setOptions(s Settings) {
	before := g.server
	if s.Style != "" && s.Style != g.server.DriveStyle() {
		g.server.Style = s.Style
		g.tx.Previewed().Delete()
	}
	if s.Champion != nil {
		g.server.Champion = *s.Champion
	}
	if s.Threads != nil {
		g.server.Threads = *s.Threads
	}
	if s.Language != nil {
		g.server.Language = *s.Language
	}
	if isNewLocale(g.server, s.Locale) {
		g.server.Locale = s.Locale
	}
	if g.server.ChannelLanguage() != before.ChannelLanguage() && g.IsOpen() {
		g.outdateDay(g.today.Number)
	}
	if g.server != before {
		g.planChampions()
	}
}

func (g *Game) setup(s Settings) error {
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
	g.setOptions(s)
	if !g.IsOpen() {
		return nil
	}
	day := g.today
	if (s.Repost || g.inGap(postGone)) && day.Message != 0 && day.Channel != s.Channel {
		g.repost(&day)
		g.putToday(day)
	}
	if g.server.PostTime != before.PostTime || g.server.Zone != before.Zone {
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return err
		}
		g.moveClose(&day, schedule)
		g.Outdate(storage.EditID{Day: day.Number})
		g.putToday(day)
		g.callFeatures(Hooks.OnDay)
	}
	return nil
}

// secondThoughts is how long an admin has to take back a later close, which may have been mistyped.
const secondThoughts = time.Hour

// moveClose sets when the open day closes under a new schedule. Players plan by
// the close that was announced, so it never comes sooner, unless it has only just been moved.
func (g *Game) moveClose(day *storage.Day, schedule calendar.Schedule) {
	announced := day.Closes
	recent := g.now.Sub(day.Postponed.At) < secondThoughts && day.Postponed.From.After(g.now)
	if recent {
		announced = day.Postponed.From
	}
	closes := schedule.CloseAfter(day.Opened, g.now)
	if !day.Posted.IsZero() {
		closes = calendar.Later(closes, announced)
	}
	closes = g.inTimeForDates(schedule, announced, closes)
	if !recent && closes.After(announced) {
		day.Postponed = storage.Postponement{At: g.now, From: announced}
	}
	day.Closes = closes
}

// repost counts the day's length anew, unless it is known since when its post has been gone.
func (g *Game) repost(day *storage.Day) {
	day.Channel, day.Message = 0, 0
	if !g.inGap(postGone) {
		day.Posted = time.Time{}
	}
	g.tx.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
}

// Repost sends the open day's post again, if it is still the message that was deleted.
func (l *League) Repost(c Caller, deleted storage.MessageID) error {
	return l.update(c.Guild, func(g *Game) error {
		day := g.today
		if !g.IsOpen() || deleted == 0 || day.Message != deleted {
			return Refuse("repost_late")
		}
		g.repost(&day)
		g.putToday(day)
		g.LogChange(c, storage.Change{Kind: "reposted", Day: day.Number})
		return nil
	})
}

// DropRole stops pinging or giving a role that has been deleted.
func (l *League) DropRole(guild storage.GuildID, role storage.RoleID) error {
	return l.amend(guild, func(g *Game) error {
		if role == 0 {
			return nil
		}
		g.dropChampionRole(role)
		if g.server.Role != role {
			return nil
		}
		g.server.Role = 0
		if g.IsOpen() && g.today.Message != 0 {
			g.Outdate(storage.EditID{Day: g.today.Number})
		}
		g.logOwnChange(storage.Change{Kind: "role_dropped", Diffs: []storage.Diff{diff("role", role, 0)}})
		return nil
	})
}

// Status is how a server's game stands.
type Status struct {
	Server     storage.Server
	RolesStuck bool // Discord has refused to give or take a role
	Calendar   []Booking
	Today      storage.Day // Today is the latest day.
	Winners    int
	Queue      int
	Changes    []storage.Change // Changes has the latest first.
	// Unplayed is the last closed day, if it was a rest day whose puzzle [League.PutBack] would take.
	Unplayed    storage.DayNumber
	OldClose    bool // OldClose says that the open day keeps the close of an earlier post time.
	ClockBehind bool // The clock is behind the latest day, and is waited for.
	ClockWrong  bool // The clock is in doubt, so no day closes.
}

// Status reports on a server.
func (l *League) Status(guild storage.GuildID) (Status, error) {
	return Answer(l.view, guild, func(g *Game) (Status, error) {
		s := Status{Server: g.server, Today: g.today, Winners: g.winnerCount(g.today.Number), Queue: g.tx.Queue().Len(),
			Calendar: g.calendar(), Changes: g.log(0).Changes, ClockBehind: g.behind() > 0, ClockWrong: g.clockInDoubt}
		for e := range g.tx.RoleChanges().All() {
			s.RolesStuck = s.RolesStuck || e.Failed
		}
		closed := g.today
		schedule, err := calendar.Of(g.server)
		if err == nil && g.IsOpen() {
			closed, _ = g.tx.Days().Get(g.today.Number - 1)
			s.OldClose = !schedule.IsPostTime(g.today.Closes)
		}
		if closed.Rest && g.IsUnplayed(closed) {
			s.Unplayed = closed.Number
		}
		return s, err
	})
}

// SetFault records whether a channel is usable, if it is still the server's.
// No day opens while it is not.
func (l *League) SetFault(guild storage.GuildID, channel storage.ChannelID, fault storage.Fault) error {
	return l.update(guild, func(g *Game) error {
		if g.server.Channel == channel {
			g.server.Fault = fault
		}
		return nil
	})
}
