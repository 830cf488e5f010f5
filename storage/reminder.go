package storage

import "time"

// ReminderTables are the tables of the reminders.
type ReminderTables struct{ scope *scope }

// Reminders opens the tables of the reminders.
func (tx *Tx) Reminders() ReminderTables { return ReminderTables{tx.scope} }

// A Reminder is a player's wish for a direct message before each close.
type Reminder struct {
	Player PlayerID  `json:"player"`
	Hours  int       `json:"hours"`
	Done   DayNumber `json:"done,omitzero"` // Done is the last day that needs no further message.
	// TooLate is a day on which these hours had passed when the player chose them.
	TooLate DayNumber `json:"too_late,omitzero"`
	// Bounced says that it is off because the player's DMs were closed, and that they have not been told.
	Bounced bool   `json:"bounced,omitzero"`
	Locale  Locale `json:"locale,omitzero"` // The language is that of the player's last request.
}

var remindersTable = declare("reminders", Fact, func(r Reminder) PlayerID { return r.Player }, key64).ofPlayers("reminder")

// Reminders holds the players who opted in.
func (t ReminderTables) Reminders() Table[PlayerID, Reminder] { return remindersTable.in(t.scope) }

// A ReminderPass is a look at all of a server's reminders, which goes a batch at a time.
type ReminderPass struct {
	Due  time.Time `json:"due,omitzero"`  // Due says when it is to begin or go on.
	Done PlayerID  `json:"done,omitzero"` // Done is the last player that it has looked at, and 0 before it begins.
	Next time.Time `json:"next,omitzero"` // Next says when the first of the reminders that it has passed over is due.
}

var reminderPassTable = declareSingle[ReminderPass]("reminder_pass", Spare)

// Pass holds the pass that is under way or still to come on the open day, if any.
func (t ReminderTables) Pass() Single[ReminderPass] {
	return Single[ReminderPass]{reminderPassTable.in(t.scope), reminderPassTable.name}
}
