package main

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"clonedrive/bot/demo"
)

func demoCommand() *cobra.Command {
	var opts demo.Options
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the bot in a browser, with no token and no Discord",
		Args:  withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
			opts.Ready = func(url string) {
				data := "The game is gone when you stop; --db FILE keeps it."
				if opts.Database != "" {
					data = "The game is kept in " + printable(opts.Database) + "."
				}
				fmt.Fprintf(cmd.OutOrStdout(), "Today's puzzle is posted. Open %s in a browser.\nCtrl-C stops the demo. %s\n", url, data)
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			return demo.Run(ctx, opts)
		},
	}
	cmd.Flags().StringVar(&opts.Listen, "listen", "", "serve the page at the loopback address `ADDR` (default 127.0.0.1:8642, or any free port)")
	cmd.Flags().StringVar(&opts.Database, "db", "", "keep the game in `FILE`, to carry on next time")
	return cmd
}
