package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// The exit statuses other than 0.
const (
	exitLost   = 1 // A run lost, or a puzzle has no way to win.
	exitFailed = 2 // The input was bad, or anything else failed.
)

// errLost ends a command, whose output has said why, with exitLost.
var errLost = errors.New("lost")

func run(args []string) int {
	root := &cobra.Command{
		Use:   "clonedrive",
		Short: "A daily puzzle bot for Discord",
		Long: `Clonedrive is a daily puzzle bot for Discord.

FILE is a set of puzzles in the TOML or the classic format, or - for standard input.
Exit status: 0 done or won; 1 lost, or no way to win; 2 bad input or any other failure.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("clonedrive {{.Version}}\n")
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		demoCommand(), playCommand(),
		initCommand(), serveCommand(), exportCommand(), backupCommand(), restoreCommand(), doctorCommand(), forgetCommand(),
		editCommand(), checkCommand(), showCommand(), solveCommand(), replayCommand(), sabotageCommand(), generateCommand(), dailyCommand(), refereeCommand(),
		versionCommand(),
	)
	refuseUnknownTopics(root)
	root.SetArgs(args)
	out := &checkedWriter{w: root.OutOrStdout()}
	root.SetOut(out)

	err := root.Execute()
	if out.err != nil {
		err = out.err
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errLost):
		return exitLost
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSpace(printable(line))
		if line != "" {
			fmt.Fprintln(root.ErrOrStderr(), "clonedrive:", line)
		}
	}
	return exitFailed
}

// A checkedWriter remembers a failed write, so that a full disk does not pass for success.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.w.Write(p)
	}
	return n, c.err
}

// printable keeps text, such as a file's name, from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
