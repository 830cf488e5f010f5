package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/bot"
	"clonedrive/storage"
)

func forgetCommand() *cobra.Command {
	var file, server string
	cmd := &cobra.Command{
		Use:   "forget USER_ID",
		Short: "Delete a player's data, also while the bot runs",
		Long: `Delete a player's own record and their data in every server, or with --guild only their data in one.
It does not ask first, and cannot be undone. Backups keep the data until they go.`,
		Args: withUsage(exactly("USER_ID")),
		RunE: func(cmd *cobra.Command, args []string) error {
			player, err := discordID(args[0])
			var guild uint64
			if err == nil && cmd.Flags().Changed("guild") {
				guild, err = discordID(server)
			}
			if err != nil {
				return usageError(cmd, err)
			}
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			held, err := bot.Forget(cmd.Context(), c.database, storage.GuildID(guild), storage.PlayerID(player))
			for _, guild := range held {
				if guild == storage.PersonalScope {
					cmd.Printf("Deleted the own record of %d.\n", player)
				} else {
					cmd.Printf("Deleted the data of %d in server %v.\n", player, guild)
				}
			}
			if len(held) == 0 && err == nil {
				cmd.Printf("Nothing is held about %d, so nothing was deleted.\n", player)
			}
			return err
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().StringVar(&server, "guild", "", "the `id` of the one server to delete it in")
	return cmd
}

func discordID(typed string) (uint64, error) {
	id, err := strconv.ParseUint(strings.Trim(typed, " <@!>"), 10, 64)
	if err != nil || id == 0 {
		return 0, fmt.Errorf("%q is not a Discord id, which is a long number; `clonedrive export` lists them", typed)
	}
	return id, nil
}
