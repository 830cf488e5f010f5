package main

import (
	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func exportCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print every server's days, players and results as JSON lines",
		Args:  withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			return bot.Export(cmd.Context(), c.database, cmd.OutOrStdout())
		},
	}
	addConfigFlag(cmd, &file)
	return cmd
}
