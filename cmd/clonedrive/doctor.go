package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func doctorCommand() *cobra.Command {
	var file string
	var offline bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the config, the token, the database and its backups",
		Long: `Check the config, the token, the database and its backups, also while the bot runs.

It changes nothing. The exit status is 2 if any line says FAIL.`,
		Args: withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) (failure error) {
			report := func(findings ...bot.Finding) {
				for _, f := range findings {
					cmd.Printf("%-4s  %-8s  %s\n", f.Verdict, f.Subject, printable(f.Text))
					if f.Verdict == bot.Problem {
						failure = cmp.Or(failure, fmt.Errorf("the %s check failed", f.Subject))
					}
				}
			}
			c, err := loadConfig(file)
			if err != nil {
				for line := range strings.SplitSeq(err.Error(), "\n") {
					report(bot.Finding{Verdict: bot.Problem, Subject: "config", Text: line})
				}
				return failure
			}
			report(c.finding())
			if c.warning != "" {
				report(bot.Finding{Verdict: bot.Warning, Subject: "config", Text: c.warning})
			}
			opts := c.options()
			if !offline {
				if opts.Token, err = c.botToken(os.Getenv(tokenVariable)); err != nil {
					report(bot.Finding{Verdict: bot.Problem, Subject: "token", Text: err.Error()})
				} else {
					report(bot.CheckToken(cmd.Context(), opts))
				}
			}
			report(bot.CheckDatabase(cmd.Context(), c.database)...)
			report(bot.CheckBackups(opts))
			return failure
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().BoolVar(&offline, "offline", false, "leave out the token, so that Discord is not contacted")
	return cmd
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
