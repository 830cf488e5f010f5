package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const aFile = "FILE, a set of puzzles"

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; usage: %s", err, cmd.UseLine())
}

// withUsage adds a command's usage line to a wrong number of arguments.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// atLeast wants an argument for each description, and names those that are missing.
func atLeast(wanted ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(wanted) {
			return fmt.Errorf("missing %s", strings.Join(wanted[len(args):], ", and "))
		}
		return nil
	}
}

// atMost names the first argument too many.
func atMost(n int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > n {
			return fmt.Errorf("unexpected argument %q", args[n])
		}
		return nil
	}
}

func exactly(wanted ...string) cobra.PositionalArgs {
	return cobra.MatchAll(atLeast(wanted...), atMost(len(wanted)))
}

// refuseUnknownTopics makes help fail on what is not a command, where cobra's own succeeds.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	for _, help := range root.Commands() {
		if help.Name() != "help" {
			continue
		}
		help.Args = func(_ *cobra.Command, args []string) error {
			_, rest, err := root.Find(args)
			if err != nil {
				return err
			}
			return withUsage(atMost(0))(help, rest)
		}
	}
}
