package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func serveCommand() *cobra.Command {
	var file, start string
	var fresh bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the bot until it is interrupted",
		Args:  withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := loadConfig(file)
			if err != nil {
				return err
			}
			opts := c.options()
			opts.New = fresh
			opts.Log = c.logger(cmd.ErrOrStderr())
			if opts.Token, err = c.botToken(os.Getenv(tokenVariable)); err != nil {
				return err
			}
			opts.Rehearsal = cmd.Flags().Changed("now")
			if opts.Rehearsal {
				if opts.Now, err = rehearsalClock(start, c.apiURL, time.Now); err != nil {
					return err
				}
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			go tendMemory(ctx)
			if err := bot.Serve(ctx, opts); err != nil {
				return err
			}
			opts.Log.Info("stopped")
			return nil
		},
	}
	addConfigFlag(cmd, &file)
	cmd.Flags().StringVar(&start, "now", "", "start the game's clock at `TIME` (RFC 3339), to rehearse days against a local Discord")
	cmd.Flags().BoolVar(&fresh, "new", false, "start an empty database although there are backups, which stay")
	return cmd
}
