package main

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func editCommand() *cobra.Command {
	var opts bot.EditOptions
	cmd := &cobra.Command{
		Use:   "edit [FILE]",
		Short: "Draw a set in a browser, with no token and no Discord",
		Args:  withUsage(atMost(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			saving := "With no FILE, the page gives your set as a download."
			if len(args) > 0 {
				opts.File, saving = args[0], "Save writes "+printable(args[0])+"."
			}
			if opts.File == "-" {
				return usageError(cmd, errors.New("standard input cannot be saved to; name a file"))
			}
			opts.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
			opts.Ready = func(link string) {
				fmt.Fprintf(cmd.OutOrStdout(), "Open %s in a browser.\nCtrl-C stops the editor. %s\n", link, saving)
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			return bot.Edit(ctx, opts)
		},
	}
	cmd.Flags().StringVar(&opts.Listen, "listen", "", "serve the page at the loopback address `ADDR` (default a port from 8700 to 8799, by FILE)")
	return cmd
}
