package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func restoreCommand() *cobra.Command {
	var file string
	var force bool
	cmd := &cobra.Command{
		Use:   "restore BACKUP",
		Short: "Replace the database with a backup",
		Long: `Replace the database with a backup. Stop the bot first.

The backup is verified before anything changes, and the file that it replaces is kept.`,
		Args: withUsage(exactly("BACKUP, the file to restore")),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			kept, err := bot.Restore(ctx, c.database, args[0], force)
			if errors.Is(err, bot.ErrTotals) {
				return fmt.Errorf("%w; try another backup, or take this one with --force", err)
			} else if err != nil {
				return err
			}
			cmd.Printf("Restored %s from %s\n", printable(c.database), printable(args[0]))
			if kept != "" {
				cmd.Println("The file that it replaced is kept as", printable(kept))
			}
			return nil
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().BoolVar(&force, "force", false, "take a backup that is whole, but whose totals differ from its results")
	return cmd
}
