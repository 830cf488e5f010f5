package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"clonedrive/bot"
	"clonedrive/storage"
)

func doctorCommand() *cobra.Command {
	var file, live string
	var offline, repair bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the config, the token, the database and its backups",
		Long: `Check the config, the token, the database and its backups, also while the bot runs.

It changes nothing, unless with --repair. With --live it checks Discord in place of the database:
it posts in that channel, and deletes what it posted.
The exit status is 2 if any line says FAIL, and else 1 if one says n/a: that check could not be made.`,
		Args: withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := doctor{cmd: cmd}
			var channel storage.ChannelID
			if cmd.Flags().Changed("live") {
				if repair {
					return errors.New("--live checks Discord and --repair the database; give one of them")
				}
				if offline {
					return errors.New("--live contacts Discord and --offline does not; give one of them")
				}
				channel = channelOf(live)
				if channel == 0 {
					return fmt.Errorf("--live takes a channel's id or link, not %q; in Discord, right-click the channel and choose Copy Link", live)
				}
			}
			c, ok := d.config(file)
			switch {
			case !ok:
			case channel != 0:
				if opts := c.options(); d.token(&c, &opts) {
					ctx, stop := untilInterrupted(cmd.Context())
					defer stop()
					bot.CheckLive(ctx, opts, channel, func(f bot.Finding) { d.report(f) })
				}
			default:
				d.installation(&c, offline, repair)
			}
			if d.failure == nil && d.unchecked {
				return errLost
			}
			return d.failure
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().BoolVar(&offline, "offline", false, "leave out the token, so that Discord is not contacted")
	cmd.Flags().BoolVar(&repair, "repair", false, "with the bot stopped, make the totals and indexes again from the facts, and keep the old file")
	cmd.Flags().StringVar(&live, "live", "", "try every kind of request on Discord, in `CHANNEL` (its id or link), and clean up")

	return cmd
}

// channelForm matches a channel's id, its mention or its link.
var channelForm = regexp.MustCompile(`^(?:<#|https://[\w.]+/channels/\d+/)?(\d+)(?:>|/\d*)?$`)

// channelOf returns 0 for text that names no channel.
func channelOf(typed string) storage.ChannelID {
	id, _ := strconv.ParseUint(channelForm.ReplaceAllString(strings.TrimSpace(typed), "$1"), 10, 63)
	return storage.ChannelID(id)
}

// A doctor prints findings, and remembers the first that failed.
type doctor struct {
	cmd       *cobra.Command
	failure   error
	unchecked bool
}

func (d *doctor) installation(c *config, offline, repair bool) {
	opts := c.options()
	if repair && !d.repair(c.database) {
		return
	}
	if !offline && !repair && d.token(c, &opts) {
		d.report(bot.CheckInstalls(d.cmd.Context(), opts))
	}
	d.report(c.hostFindings()...)
	d.report(bot.CheckCalendar(time.Now()))
	if opts.Web.Listen != "" && !offline {
		d.report(bot.CheckWeb(d.cmd.Context(), opts.Web))
	}
	d.report(bot.CheckFiles(opts)...)
	d.report(bot.CheckDatabase(d.cmd.Context(), c.database)...)
	d.report(bot.CheckBackups(d.cmd.Context(), opts)...)
}

func (d *doctor) repair(database string) bool {
	ctx, stop := untilInterrupted(d.cmd.Context())
	defer stop()
	kept, err := bot.Repair(ctx, database)
	if err != nil {
		d.report(bot.Finding{Verdict: bot.Problem, Subject: "repair", Text: err.Error()})
		return false
	}
	d.report(bot.Finding{Verdict: bot.Sound, Subject: "repair", Text: "made the database anew from its facts; the old file is kept as " + kept})
	return true
}

func (d *doctor) report(findings ...bot.Finding) {
	for _, f := range findings {
		d.cmd.Printf("%-4s  %-8s  %s\n", f.Verdict, f.Subject, printable(f.Text))
		d.unchecked = d.unchecked || f.Verdict == bot.Unchecked
		if f.Verdict == bot.Problem {
			d.failure = cmp.Or(d.failure, fmt.Errorf("the %s check failed", f.Subject))
		}
	}
}

func (d *doctor) config(file string) (config, bool) {
	c, err := loadConfig(file)
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			d.report(bot.Finding{Verdict: bot.Problem, Subject: "config", Text: line})
		}
		return c, false
	}
	d.report(c.finding())
	return c, true
}

// token puts the token in opts, and reports whether Discord accepts it.
func (d *doctor) token(c *config, opts *bot.Options) bool {
	var err error
	if opts.Token, err = c.botToken(os.Getenv(tokenVariable)); err != nil {
		d.report(bot.Finding{Verdict: bot.Problem, Subject: "token", Text: err.Error()})
		return false
	}
	f := bot.CheckToken(d.cmd.Context(), *opts)
	d.report(f)
	return f.Verdict == bot.Sound
}

// finding judges a config that has loaded.
func (c *config) finding() bot.Finding {
	f := bot.Finding{Verdict: bot.Sound, Subject: "config", Text: c.file + " is valid"}
	const readByAnyone = 0o004
	if c.file == "" {
		f.Text = "there is no " + defaultConfig + " here, so the defaults apply"
	} else if info, err := os.Stat(c.file); err == nil && c.token != "" && runtime.GOOS != "windows" && info.Mode()&readByAnyone != 0 {
		f.Verdict, f.Text = bot.Warning, c.file+" holds the token, and every user may read it; use chmod 600"
	}
	return f
}

// hostFindings asks for what Discord's terms want players to be shown.
func (c *config) hostFindings() (findings []bot.Finding) {
	warn := func(text string) {
		findings = append(findings, bot.Finding{Verdict: bot.Warning, Subject: "host", Text: text + ", which Discord's terms ask for"})
	}
	if c.contact == "" {
		warn("without host.contact, /help shows no way to report a problem")
	}
	if c.privacyURL == "" {
		warn("without host.privacy_url, /help shows no privacy policy")
	}
	return findings
}
