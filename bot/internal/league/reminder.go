package league

import (
	"cmp"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Reminders is the direct messages that players have asked for.
type Reminders struct{ *core }

// The hours before the close at which a reminder comes.
const (
	DefaultRemindHours = 2
	MaxRemindHours     = 23
)

// reminderBatch bounds how many reminders a crash can lose, since each is
// marked as sent before it is.
const reminderBatch = 10

// A Reminder is a player's setting, and its next message.
type Reminder struct {
	Hours int       // 0 when it is off
	Next  time.Time // zero while no day is open
}

// Set sets the caller's reminder; 0 hours switch it off. With nil it keeps
// the hours that they have, or else starts with the default.
func (l Reminders) Set(c Caller, hours *int) (Reminder, error) {
	return act(l.core, c.Guild, func(g *game) (Reminder, error) {
		r, _ := wishes(g.Tx).Get(c.Player)
		switch {
		case hours == nil && r.Hours == 0:
			r.Hours = DefaultRemindHours
		case hours == nil:
		case *hours < 0 || *hours > MaxRemindHours:
			return Reminder{}, Refuse("bad_hours", "Most", MaxRemindHours)
		case *hours == 0:
			g.switchOff(r)
			return Reminder{}, nil
		default:
			r.Hours = *hours
		}
		r.Player, r.Bounced, r.TooLate, r.Locale = c.Player, false, 0, c.Locale
		next, err := g.scheduleReminder(&r)
		if wishes(g.Tx).Put(r); g.isOpen() && g.awaitsReminder(r) {
			at := remindTime(r, g.today.Closes)
			g.server.RemindAt = sooner(g.server.RemindAt, at)
			if pass, ok := remindings(g.Tx).Get(0); ok {
				remindings(g.Tx).Put(reminding{pass.Done, sooner(pass.Next, at)})
			}
		}
		return Reminder{r.Hours, next}, err
	})
}

// switchOff removes a reminder. One that is done for the open day stays until
// the next day opens, so that switching it on again sends no second message.
func (g *game) switchOff(r wish) {
	if !g.isOpenDay(r.Done) {
		wishes(g.Tx).Delete(r.Player)
		return
	}
	r.Hours, r.Bounced = 0, false
	wishes(g.Tx).Put(r)
}

// scheduleReminder returns when r comes next. A time that has passed today waits for tomorrow.
func (g *game) scheduleReminder(r *wish) (time.Time, error) {
	if !g.isOpen() {
		return time.Time{}, nil
	}
	if at := remindTime(*r, g.today.Closes); !at.After(g.now) {
		r.TooLate = g.today.Number
	} else if g.awaitsReminder(*r) {
		return at, nil
	}
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return time.Time{}, err
	}
	return remindTime(*r, schedule.Close(g.today.Closes)), nil
}

func remindTime(r wish, closes time.Time) time.Time {
	return closes.Add(-time.Duration(r.Hours) * time.Hour)
}

func (g *game) awaitsReminder(r wish) bool {
	return r.Hours > 0 && max(r.Done, r.TooLate) < g.today.Number && !g.won(g.today.Number, r.Player) && !g.forgotten(r.Player)
}

// reviewReminders has the next call of [Reminders.Take] look at them all.
func (g *game) reviewReminders() {
	if _, some := wishes(g.Tx).First(); some && g.isOpen() {
		g.server.RemindAt = g.now
	}
	remindings(g.Tx).Delete(0)
}

// A reminding is a pass through the reminders that is under way. Each call of [Reminders.Take] goes on from the last.
type reminding struct {
	Done storage.PlayerID `json:"done"`
	Next time.Time        `json:"next,omitzero"` // of those passed over
}

func remindings(tx *storage.Tx) storage.Table[int, reminding] {
	return storage.TableIn(tx, "reminding", numberKey, func(reminding) int { return 0 })
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

// A Nudge is a reminder to send.
type Nudge struct {
	Player  storage.PlayerID
	Day     storage.Day
	Channel storage.ChannelID
	Streak  int
	Unsent  bool // they have a win on the board
	Locale  Locale
}

// Take returns some of the reminders that are due. None is returned twice, unless it is put back.
func (l Reminders) Take(guild storage.GuildID) ([]Nudge, error) {
	return act(l.core, guild, func(g *game) (nudges []Nudge, _ error) {
		const mostLooked = 500
		pass, _ := remindings(g.Tx).Get(0)
		g.changed = true
		looked := 0
		for r := range wishes(g.Tx).After(pass.Done) {
			if looked++; len(nudges) == reminderBatch || looked > mostLooked {
				remindings(g.Tx).Put(pass)
				g.server.RemindAt = g.now
				return nudges, nil
			}
			pass.Done = r.Player
			if r.Hours == 0 && !r.Bounced && !g.isOpenDay(r.Done) {
				wishes(g.Tx).Delete(r.Player)
			}
			if !g.isOpen() || !g.awaitsReminder(r) {
				continue
			}
			at := remindTime(r, g.today.Closes)
			if !at.After(g.now) {
				r.Done = g.today.Number
				wishes(g.Tx).Put(r)
				player, _ := g.Players().Get(r.Player)
				nudges = append(nudges, Nudge{r.Player, g.today, cmp.Or(g.today.Channel, g.server.Channel), player.Streak,
					g.attemptOn(g.today.Number, r.Player).Unsent != "", r.Locale})
			} else {
				pass.Next = sooner(pass.Next, at)
			}
		}
		remindings(g.Tx).Delete(0)
		g.server.RemindAt = pass.Next
		return nudges, nil
	})
}

// PutBack makes reminders due again that are sure not to have been sent.
func (l Reminders) PutBack(guild storage.GuildID, nudges []Nudge) error {
	return l.still(guild, func(g *game) error {
		for _, n := range nudges {
			if r, _ := wishes(g.Tx).Get(n.Player); r.Hours > 0 && r.Done == n.Day.Number {
				r.Done = 0
				wishes(g.Tx).Put(r)
			}
		}
		g.reviewReminders()
		return nil
	})
}

// Wanted reports whether a reminder that had to wait is still of use to its player.
func (l Reminders) Wanted(guild storage.GuildID, n Nudge) (bool, error) {
	return ask(l.core, guild, func(g *game) (bool, error) {
		r, _ := wishes(g.Tx).Get(n.Player)
		return r.Hours > 0 && g.isOpenDay(n.Day.Number) && !g.won(n.Day.Number, n.Player), nil
	})
}

// Bounced switches off the reminder of a player whose DMs are closed.
func (l Reminders) Bounced(guild storage.GuildID, player storage.PlayerID) error {
	return l.update(guild, func(g *game) error {
		if r, ok := wishes(g.Tx).Get(player); ok {
			r.Hours, r.Bounced = 0, true
			wishes(g.Tx).Put(r)
		}
		return nil
	})
}

// ToldOfBounce records that the caller knows that their reminder is off.
func (l Reminders) ToldOfBounce(c Caller) error {
	return l.update(c.Guild, func(g *game) error {
		if r, _ := wishes(g.Tx).Get(c.Player); r.Bounced {
			wishes(g.Tx).Delete(c.Player)
		}
		return nil
	})
}
