package main

import (
	"errors"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func backupCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "backup [TO]",
		Short: "Copy the database, also while the bot runs",
		Long: `Copy the database, also while the bot runs, and print the copy's path.

TO is a new file or an existing folder; the default is the folder for backups.
No file is ever overwritten, and rotation leaves these copies alone.
If a server is damaged the others are still copied, and the exit status is 2.`,
		Args: withUsage(atMost(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			to := ""
			if len(args) > 0 {
				to = args[0]
			}
			if to == "-" {
				return usageError(cmd, errors.New("a backup goes to a file, not to standard output"))
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			path, err := bot.Backup(ctx, c.options(), to)
			if path != "" {
				cmd.Println(printable(path))
			}
			return err
		},
	}
	addConfigFlag(cmd, &file)
	return cmd
}
