package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/trial"
	"clonedrive/storage"
)

// A Verdict is how serious a Finding is.
type Verdict string

// The verdicts.
const (
	Sound   Verdict = "ok"
	Warning Verdict = "warn" // worth a look, but the bot can run
	Problem Verdict = "FAIL"
	// Unchecked says that the check could not be made, and so nothing of what it was to look at.
	Unchecked Verdict = "n/a"
)

// A Finding is the outcome of one check, in one line.
type Finding struct {
	Verdict Verdict
	Subject string
	Text    string
}

func finding(v Verdict, subject, format string, args ...any) Finding {
	return Finding{v, subject, fmt.Sprintf(format, args...)}
}

// CheckToken asks Discord, once, whether it accepts opts.Token.
func CheckToken(ctx context.Context, opts Options) Finding {
	client, err := discord.New(discord.Options{Token: opts.Token, APIURL: opts.APIURL})
	if err == nil {
		err = client.CheckToken(ctx)
	}
	switch {
	case errors.Is(err, discord.ErrToken):
		return finding(Problem, "token", "refused by Discord; reset it on the Bot page of the Discord Developer Portal")
	case err != nil:
		return finding(Problem, "token", "cannot be checked: %v", err)
	}
	return finding(Sound, "token", "accepted by Discord")
}

// CheckLive proves the bot on the Discord that opts names, in one channel: it connects,
// checks the commands and permissions, posts the largest of each kind of message, and
// deletes them. It touches no database and answers no interaction, so the bot may be running.
// Each finding is reported as it is made.
func CheckLive(ctx context.Context, opts Options, channel storage.ChannelID, report func(Finding)) {
	client, err := discord.New(discord.Options{Token: opts.Token, APIURL: opts.APIURL})
	if err != nil {
		report(finding(Problem, "token", "%v", err))
		return
	}
	t := trial.Trial{Client: client, Channel: discord.ChannelID(channel), Commands: newRouter(chat.Services{}).Registered(), Now: time.Now,
		Report: func(s trial.Step) {
			verdict := Sound
			if s.Failed {
				verdict = Problem
			} else if s.Warning {
				verdict = Warning
			}
			report(Finding{verdict, s.Subject, s.Text})
		}}
	t.Run(ctx)
}

// CheckDatabase reads every page and record of a database, and recounts every
// total and index from the results. It changes nothing. A bot may be running
// on the database, if with [Options.Socket].
func CheckDatabase(ctx context.Context, database string) []Finding {
	db, err := host.Read(ctx, database)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(database)); err == nil {
			return []Finding{finding(Warning, "database", "%s does not exist; `clonedrive serve` will start an empty one", database)}
		}
	}
	if errors.Is(err, host.ErrNoSnapshot) || errors.Is(err, storage.ErrLocked) || errors.Is(err, fs.ErrPermission) {
		return failures("database", nil, err, "")
	} else if err != nil {
		return []Finding{finding(Problem, "database", "%v", err)}
	}
	defer db.Close() //nolint:errcheck // only read
	if problems, err := db.Check(ctx); err != nil || len(problems) > 0 {
		return failures("database", problems, err, "stop the bot and run `clonedrive doctor --repair`; if that cannot mend it, restore a backup")
	}
	if db.Live() {
		database += " (a snapshot from the running bot)"
	}
	whole := []Finding{finding(Sound, "database", "every page and record of %s is whole", database)}
	if problems, err := league.Verify(db.DB); err != nil || len(problems) > 0 {
		return append(whole, failures("totals", problems, err, "stop the bot and run `clonedrive doctor --repair`")...)
	}
	return append(whole, finding(Sound, "totals", "points, streaks and indexes match the results"))
}

func failures(subject string, problems []string, err error, advice string) (findings []Finding) {
	if err != nil {
		return []Finding{finding(Unchecked, subject, "could not check, which does not mean that anything is wrong with it: %v", err)}
	}
	const shown = 20
	for _, p := range problems[:min(len(problems), shown)] {
		findings = append(findings, Finding{Problem, subject, p})
	}
	if len(problems) > shown {
		findings = append(findings, finding(Problem, subject, "and %d more", len(problems)-shown))
	}
	return append(findings, Finding{Problem, subject, advice})
}

// CheckBackups looks at the age of the newest scheduled backup.
func CheckBackups(opts Options) Finding {
	if !opts.Backups.scheduled() {
		return finding(Warning, "backups", "none are scheduled")
	}
	shelf, now := host.ShelfOf(opts.Database, opts.Backups.Folder), time.Now()
	times, err := shelf.Times(now)
	switch {
	case err != nil:
		return finding(Problem, "backups", "%v", err)
	case len(times) == 0:
		return finding(Warning, "backups", "none yet in %s; the bot makes the first a minute after it starts", shelf.Folder)
	}
	newest := times[len(times)-1]
	if now.Sub(newest) > 2*opts.Backups.Every {
		return finding(Warning, "backups", "overdue, so see the bot's log; the newest is %s", shelf.Scheduled(newest))
	}
	return finding(Sound, "backups", "%d kept; the newest is %s", len(times), shelf.Scheduled(newest))
}
