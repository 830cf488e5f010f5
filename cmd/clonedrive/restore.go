package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"clonedrive/bot"
	"clonedrive/storage"
)

func restoreCommand() *cobra.Command {
	var file, server string
	var force bool
	cmd := &cobra.Command{
		Use:   "restore BACKUP",
		Short: "Replace the database with a backup",
		Long: `Replace the database with a backup. Stop the bot first.

The backup is verified before anything changes, and the file that it replaces is kept.
What was deleted since stays deleted, and days that have had their recap stay closed.`,
		Args: withUsage(exactly("BACKUP, the file to restore")),
		RunE: func(cmd *cobra.Command, args []string) error {
			r := bot.Restoring{Backup: args[0], Force: force}
			if cmd.Flags().Changed("guild") {
				guild, err := discordID(server)
				if err != nil {
					return usageError(cmd, err)
				}
				r.Guild = storage.GuildID(guild)
			}
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			done, err := bot.Restore(ctx, c.options(), r)
			if errors.Is(err, bot.ErrTotals) {
				return fmt.Errorf("%w; try another backup, or take this one with --force", err)
			} else if err != nil {
				return err
			}
			what := c.database
			if r.Guild != 0 {
				what = fmt.Sprintf("server %v of %s", r.Guild, what)
			}
			cmd.Printf("Restored %s from %s\n", printable(what), printable(args[0]))
			if done.Kept != "" {
				cmd.Println("The file that it replaced is kept as", printable(done.Kept))
			}
			for _, note := range done.Notes {
				cmd.Println(printable(note))
			}
			return nil
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().BoolVar(&force, "force", false, "take a backup that is whole, but whose totals differ from its results; with --guild, erase a server that the backup lacks")
	cmd.Flags().StringVar(&server, "guild", "", "take only the server with this `id`, and leave the others as they are")
	return cmd
}
