package bot

import (
	"cmp"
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
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/trial"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Verdict is how serious a Finding is.
type Verdict string

// The verdicts.
const (
	Sound   Verdict = "ok"
	Warning Verdict = "warn" // A warning is worth a look, but the bot can run.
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
			return []Finding{finding(Warning, "database", "%s does not exist", database)}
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
	if problems, err := assembly.Offline(db.DB).Audit.Verify(); err != nil || len(problems) > 0 {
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

// CheckFiles makes sure that the bot could start on its database, and write to it.
func CheckFiles(opts Options) (findings []Finding) {
	for _, err := range []error{host.Writable(opts.Database), opts.shelf().MayStart(false)} {
		if err != nil {
			findings = append(findings, finding(Problem, "files", "%v", err))
		}
	}
	if findings == nil {
		return []Finding{finding(Sound, "files", "the bot can write in %s", filepath.Dir(opts.Database))}
	}
	return findings
}

// CheckBackups reads the backups, looks at the age of the newest, and lists every other copy of the database with what becomes of it.
func CheckBackups(ctx context.Context, opts Options) []Finding {
	shelf, now := opts.shelf(), time.Now()
	var database host.Contents
	db, unread := host.Read(ctx, opts.Database)
	if unread == nil {
		database, unread = host.ContentsOf(db.DB)
		_ = db.Close() // The file was only read.
	}
	copies, err := shelf.Copies()
	if opts.Backups.scheduled() {
		if err = cmp.Or(shelf.Reach(database.Label), err); err == nil {
			err = shelf.Writable()
		}
	}
	var findings []Finding
	var backups []host.Judged
	for _, c := range opts.Backups.rotation().Judge(copies, database, now) {
		if c.Kind == host.Scheduled && c.Err == nil && (c.Fate != host.Foreign || unread != nil) && !c.Made.After(now) {
			backups = append(backups, c)
			if c.Fate != host.LastWhole {
				continue
			}
		}
		findings = append(findings, describeCopy(c, opts.Backups.scheduled(), now))
	}
	for _, guild := range database.Damaged {
		findings = append(findings, finding(Warning, "backups", "%s", mending(opts, guild)))
	}
	if err != nil {
		return append([]Finding{finding(Problem, "backups", "%v", err)}, findings...)
	}
	return append([]Finding{judgeBackups(opts, backups, now)}, findings...)
}

func judgeBackups(opts Options, backups []host.Judged, now time.Time) Finding {
	switch {
	case !opts.Backups.scheduled():
		return finding(Warning, "backups", "none are scheduled")
	case len(backups) == 0:
		return finding(Warning, "backups", "none yet in %s; the bot makes the first a minute after it starts", opts.shelf().Folder)
	case now.Sub(backups[0].Made) > 2*opts.Backups.Every:
		return finding(Warning, "backups", "overdue, so see the bot's log; the newest is %s", backups[0].Path)
	case len(backups[0].Holds.Damaged) > 0:
		return finding(Warning, "backups", "the servers %v are not whole in the newest, which is %s", backups[0].Holds.Damaged, backups[0].Path)
	}
	return finding(Sound, "backups", "%d kept; the newest is %s", len(backups), backups[0].Path)
}

func describeCopy(c host.Judged, rotating bool, now time.Time) Finding {
	verdict, what, fate := Sound, "was set aside", "it stays until you remove it"
	switch {
	case c.Kind == host.Manual:
		what = "is a manual backup"
	case c.Kind == host.Rescued:
		verdict, what = Warning, "has what a bot saved when it lost its file"
	case c.Err != nil:
		verdict, what = Warning, fmt.Sprintf("cannot be read (%v)", errors.Unwrap(c.Err))
	case c.Fate == host.Foreign:
		verdict, what = Warning, "is not known to be this database's"
	case c.Fate == host.LastWhole:
		what, fate = "is the newest with a damaged server whole", "it stays until that is mended"
	case c.Made.After(now):
		verdict, what = Warning, "is dated in the future"
	}
	if rotating && (c.Fate == host.Rotates || c.Fate == host.Expires || c.Fate == host.Expired) {
		fate = "it expires as a backup does"
	}
	return finding(verdict, "copies", "%s %s; %s", c.Path, what, fate)
}

// CheckCalendar warns when the shipped drives are about to run out.
func CheckCalendar(now time.Time) Finding {
	const notice = 90 // The notice is in days.
	last, date := daily.Last(), daily.Last().Date().Format(time.DateOnly)
	if daily.On(now.UTC())+notice >= last {
		return finding(Warning, "calendar", "the numbered drives end with %v on %s; upgrade, or each later one is generated", last, date)
	}
	return finding(Sound, "calendar", "has drives up to %v on %s", last, date)
}
