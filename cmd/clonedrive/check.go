package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"clonedrive/puzzles"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Report on set files as the bot does when it loads them",
		Args:  withUsage(atLeast(aFile)),
		RunE: func(cmd *cobra.Command, args []string) error {
			var failures []error
			var outcome error
			for i, arg := range args {
				if len(args) > 1 {
					cmd.Printf("%s%s:\n", gap(i), printable(arg))
				}
				if err := check(cmd, arg); errors.Is(err, errLost) {
					outcome = err
				} else if err != nil {
					failures = append(failures, err)
				}
			}
			if len(failures) > 0 {
				return errors.Join(failures...)
			}
			return outcome
		},
	}
}

// check prints the report on one file. It returns errLost if the file's only
// fault is that a puzzle cannot be won.
func check(cmd *cobra.Command, arg string) error {
	name, data, err := readSetFile(cmd, arg)
	if err != nil {
		return err
	}
	set, err := puzzles.Load(cmd.Context(), name, data, puzzles.Options{Progress: progress(os.Stderr)})
	cmd.Println(puzzles.Report(set, err))
	problems, refused := errors.AsType[puzzles.Problems](err)
	switch {
	case !refused:
		return err
	case slices.ContainsFunc(problems, func(p puzzles.Problem) bool { return !p.Unwinnable }):
		return fmt.Errorf("%s is refused; the report says why", name)
	}
	return errLost
}

// progress counts solved puzzles on a line that it wipes at the end, if screen is a terminal.
func progress(screen *os.File) func(done, total int) {
	if !term.IsTerminal(int(screen.Fd())) {
		return nil
	}
	return func(done, total int) {
		line := fmt.Sprintf("Solved %d of %d", done, total)
		if done == total {
			line = strings.Repeat(" ", len(line))
		}
		fmt.Fprint(screen, line, "\r")
	}
}
