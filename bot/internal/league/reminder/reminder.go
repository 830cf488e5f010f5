// Package reminder is the direct messages that players ask for before each close.
package reminder

import (
	"cmp"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Reminders are those of all servers. They are safe for concurrent use.
type Reminders struct {
	tables  league.Access[storage.ReminderTables]
	actions league.Actions[game]
}

// A game is one server, as an action of the reminders sees it.
type game struct {
	league.NoHooks
	*league.Game
	storage.ReminderTables
}

// New hooks the reminders into a league.
func New(access league.Access[storage.ReminderTables]) *Reminders {
	actions := league.Bind(access, func(g *league.Game, tables storage.ReminderTables) game { return game{Game: g, ReminderTables: tables} })
	league.Hook(actions)
	return &Reminders{access, actions}
}

// The hours before the close at which a reminder comes.
const (
	DefaultHours = 2
	MaxHours     = 23
)

// batchSize bounds how many reminders a crash can lose, since each is
// marked as sent before it is.
const batchSize = 10

// A Setting is a player's setting, and its next message.
type Setting struct {
	Hours int       // Hours is 0 when it is off.
	Next  time.Time // Next is zero while no day is open.
}

// Set sets the caller's reminder; 0 hours switch it off. With nil it keeps
// the hours that they have, or else starts with the default.
func (rs *Reminders) Set(c league.Caller, hours *int) (Setting, error) {
	return league.Answer(rs.actions.Update, c.Guild, func(g game) (Setting, error) {
		r, _ := g.Reminders().Get(c.Player)
		switch {
		case hours == nil && r.Hours == 0:
			r.Hours = DefaultHours
		case hours == nil:
		case *hours < 0 || *hours > MaxHours:
			return Setting{}, league.Refuse("bad_hours", "Most", MaxHours)
		case *hours == 0:
			g.switchOff(r)
			return Setting{}, nil
		default:
			r.Hours = *hours
		}
		r.Player, r.Bounced, r.TooLate, r.Locale = c.Player, false, 0, c.Locale
		next, err := g.scheduleReminder(&r)
		g.Reminders().Put(r)
		if g.IsOpen() && g.awaitsReminder(r) {
			pass, at := g.pass(), remindTime(r, g.Today().Closes)
			pass.Due = calendar.Sooner(pass.Due, at)
			if pass.Done != 0 { // The pass may have gone past this player.
				pass.Next = calendar.Sooner(pass.Next, at)
			}
			g.setPass(pass)
		}
		return Setting{r.Hours, next}, err
	})
}

// IsOn reports whether the caller has a reminder.
func (rs *Reminders) IsOn(c league.Caller) (bool, error) {
	return league.Answer(rs.tables.View, c.Guild, func(t storage.ReminderTables) (bool, error) {
		r, _ := t.Reminders().Get(c.Player)
		return r.Hours > 0, nil
	})
}

// switchOff removes a reminder. One that is done for the open day stays until
// the next day opens, so that switching it on again sends no second message.
func (g game) switchOff(r storage.Reminder) {
	if !g.IsOpenDay(r.Done) {
		g.Reminders().Delete(r.Player)
		return
	}
	r.Hours, r.Bounced = 0, false
	g.Reminders().Put(r)
}

// scheduleReminder returns when r comes next. A time that has passed today waits for tomorrow.
func (g game) scheduleReminder(r *storage.Reminder) (time.Time, error) {
	if !g.IsOpen() {
		return time.Time{}, nil
	}
	if at := remindTime(*r, g.Today().Closes); !at.After(g.Now()) {
		r.TooLate = g.Today().Number
	} else if g.awaitsReminder(*r) {
		return at, nil
	}
	schedule, err := calendar.Of(g.Server())
	if err != nil {
		return time.Time{}, err
	}
	return remindTime(*r, schedule.Close(g.Today().Closes)), nil
}

func remindTime(r storage.Reminder, closes time.Time) time.Time {
	return closes.Add(-time.Duration(r.Hours) * time.Hour)
}

func (g game) awaitsReminder(r storage.Reminder) bool {
	return r.Hours > 0 && max(r.Done, r.TooLate) < g.Today().Number && !g.HasWon(g.Today().Number, r.Player) && !g.IsBarred(r.Player)
}

func (g game) pass() storage.ReminderPass {
	pass, _ := g.Pass().Get()
	return pass
}

func (g game) setPass(pass storage.ReminderPass) {
	switch pass {
	case g.pass():
		return
	case storage.ReminderPass{}:
		g.Pass().Delete()
	default:
		g.Pass().Put(pass)
	}
	g.Wake()
}

// restartPass has the next call of [Reminders.Take] look at them all.
func (g game) restartPass() {
	var pass storage.ReminderPass
	if g.IsOpen() && !g.Reminders().Empty() {
		pass.Due = g.Now()
	}
	g.setPass(pass)
}

// OnDay looks at every reminder anew, since their times follow from the close.
func (g game) OnDay() { g.restartPass() }

// OnForget takes a player's id out of the record of how far the pass has come.
func (g game) OnForget(id storage.PlayerID) {
	if g.pass().Done == id {
		g.restartPass()
	}
}

// OnAgenda says whether [Reminders.Take] has work, or when it will have.
func (g game) OnAgenda(a *league.Agenda) {
	switch due := g.pass().Due; {
	case due.IsZero() || !g.Server().Removed.IsZero():
	case due.After(g.Now()):
		a.Next = calendar.Sooner(a.Next, due)
	default:
		a.Remind = g.IsOpen()
	}
}

// A Nudge is a reminder to send.
type Nudge struct {
	Player  storage.PlayerID
	Day     storage.Day
	Channel storage.ChannelID
	Streak  int
	Unsent  bool // Unsent says that they have a win on the board.
	Locale  storage.Locale
}

// Take returns some of the reminders that are due. None is returned twice, unless it is put back.
func (rs *Reminders) Take(guild storage.GuildID) ([]Nudge, error) {
	return league.Answer(rs.actions.Update, guild, func(g game) (nudges []Nudge, _ error) {
		const mostLooked = 500
		pass := g.pass()
		g.Wake()
		looked := 0
		for r := range g.Reminders().After(pass.Done) {
			looked++
			if len(nudges) == batchSize || looked > mostLooked {
				pass.Due = g.Now()
				g.setPass(pass)
				return nudges, nil
			}
			pass.Done = r.Player
			if r.Hours == 0 && !r.Bounced && !g.IsOpenDay(r.Done) {
				g.Reminders().Delete(r.Player)
			}
			if !g.IsOpen() || !g.awaitsReminder(r) {
				continue
			}
			at := remindTime(r, g.Today().Closes)
			if !at.After(g.Now()) {
				r.Done = g.Today().Number
				g.Reminders().Put(r)
				player := g.Player(league.Caller{Player: r.Player})
				nudges = append(nudges, Nudge{r.Player, g.Today(), cmp.Or(g.Today().Channel, g.Server().Channel), player.Streak,
					g.AttemptOn(g.Today().Number, r.Player).Unsent != "", r.Locale})
			} else {
				pass.Next = calendar.Sooner(pass.Next, at)
			}
		}
		g.setPass(storage.ReminderPass{Due: pass.Next})
		return nudges, nil
	})
}

// PutBack makes reminders due again that are sure not to have been sent.
func (rs *Reminders) PutBack(guild storage.GuildID, nudges []Nudge) error {
	return rs.actions.Amend(guild, func(g game) error {
		for _, n := range nudges {
			if r, _ := g.Reminders().Get(n.Player); r.Hours > 0 && r.Done == n.Day.Number {
				r.Done = 0
				g.Reminders().Put(r)
			}
		}
		g.restartPass()
		return nil
	})
}

// Wanted reports whether a reminder that had to wait is still of use to its player.
func (rs *Reminders) Wanted(guild storage.GuildID, n Nudge) (bool, error) {
	return league.Answer(rs.actions.View, guild, func(g game) (bool, error) {
		r, _ := g.Reminders().Get(n.Player)
		return r.Hours > 0 && g.IsOpenDay(n.Day.Number) && !g.HasWon(n.Day.Number, n.Player), nil
	})
}

// Bounced switches off the reminder of a player whose DMs are closed.
func (rs *Reminders) Bounced(guild storage.GuildID, player storage.PlayerID) error {
	return rs.actions.Update(guild, func(g game) error {
		if r, ok := g.Reminders().Get(player); ok {
			r.Hours, r.Bounced = 0, true
			g.Reminders().Put(r)
		}
		return nil
	})
}

// ToldOfBounce records that the caller knows that their reminder is off.
func (rs *Reminders) ToldOfBounce(c league.Caller) error {
	return rs.actions.Update(c.Guild, func(g game) error {
		if r, _ := g.Reminders().Get(c.Player); r.Bounced {
			g.Reminders().Delete(c.Player)
		}
		return nil
	})
}

// NoteRequest keeps the language of the caller's reminder up to date. It reports whether
// they have yet to be told that closed DMs switched it off.
func (rs *Reminders) NoteRequest(c league.Caller) (bounced bool, err error) {
	r, err := league.Answer(rs.tables.View, c.Guild, func(t storage.ReminderTables) (storage.Reminder, error) {
		r, _ := t.Reminders().Get(c.Player)
		return r, nil
	})
	if err != nil || r.Player == 0 || r.Locale == c.Locale {
		return r.Bounced, err
	}
	return r.Bounced, rs.tables.Update(c.Guild, func(t storage.ReminderTables) error {
		if r, ok := t.Reminders().Get(c.Player); ok {
			r.Locale = c.Locale
			t.Reminders().Put(r)
		}
		return nil
	})
}
