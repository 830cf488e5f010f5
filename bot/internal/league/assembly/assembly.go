// Package assembly puts the league's kernel and its features together. It alone says which tables each feature may open.
package assembly

import (
	"crypto/rand"
	"log/slog"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/audit"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/storage"
)

// Parts are the kernel and its features, on one database.
type Parts struct {
	League    *league.League
	Contests  *contest.Contests
	Sandbox   *sandbox.Sandbox
	Reminders *reminder.Reminders
	Audit     *audit.Audit
	Personal  *personal.Records
	// Boards is for package session, which rests on the others and needs no hook.
	Boards league.Access[storage.BoardTables]
}

// New returns the parts for opts.DB.
func New(opts league.Options) Parts {
	kernel, keys := league.New(opts)
	return Parts{
		League:    kernel,
		Contests:  contest.New(league.Grant(keys, (*storage.Tx).Contests)),
		Sandbox:   sandbox.New(league.Grant(keys, (*storage.Tx).Sandbox)),
		Reminders: reminder.New(league.Grant(keys, (*storage.Tx).Reminders)),
		Audit:     audit.New(league.Grant(keys, func(tx *storage.Tx) storage.GameTables { return tx.GameTables })),
		Personal:  personal.New(league.Grant(keys, (*storage.Tx).Personal)),
		Boards:    league.Grant(keys, (*storage.Tx).Boards),
	}
}

// Offline returns the parts for work on a database whose bot is stopped. Only what turns no day may be called.
func Offline(db *storage.DB) Parts {
	return New(league.Options{DB: db, Now: time.Now, Rand: rand.Reader, Log: slog.New(slog.DiscardHandler), Changed: func(storage.GuildID) {}})
}
