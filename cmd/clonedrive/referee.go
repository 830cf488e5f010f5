package main

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"clonedrive/engine/referee"
)

// A match is the flags of the referee command.
type match struct {
	puzzle        picker
	programs      []string
	limits        referee.Options
	asJSON, debug bool
}

func refereeCommand() *cobra.Command {
	var m match
	cmd := &cobra.Command{
		Use:   "referee FILE -- PROGRAM [ARGS...]",
		Short: "Play a program on each puzzle, or hold a contest between several",
		Long: `Play a program on each puzzle, over the protocol of the original game.

It reads a line of 8 numbers (floors, width, rounds, exit floor, exit position,
clones, spare elevators, elevators) and then "floor position" for each elevator.
Each round it reads the leader, such as "0 4 RIGHT" or "-1 -1 NONE", and prints
a line with WAIT, BLOCK or ELEVATOR. It runs with your rights, in no sandbox.
That protocol has no pieces, so a drive with any is refused.`,
		Example: `  clonedrive referee set.toml -- python3 bot.py
  clonedrive referee set.toml --program 'python3 bot.py' --program ./rival`,
		DisableFlagsInUseLine: true,
		Args: withUsage(func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) {
				return errors.New("name one FILE, and put -- before the program")
			}
			if len(args) == 1 && len(m.programs) == 0 {
				return errors.New("name a program after --, or with --program 'COMMAND'")
			}
			return nil
		}),
		RunE: m.run,
	}
	m.puzzle.addTo(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&m.programs, "program", nil, "a `COMMAND` to play; repeat it for a contest")
	flags.DurationVar(&m.limits.Timeout, "timeout", referee.DefaultTimeout, "the `TIME` for each answer after the first, such as 100ms")
	flags.DurationVar(&m.limits.FirstTimeout, "first-timeout", referee.DefaultFirstTimeout, "the `TIME` for starting and the first answer")
	flags.BoolVar(&m.debug, "debug", false, "show the program's standard error after every puzzle")
	flags.BoolVar(&m.asJSON, "json", false, "print a JSON object for each game, one a line")
	return cmd
}

func (m *match) run(cmd *cobra.Command, args []string) error {
	if m.limits.Timeout <= 0 || m.limits.FirstTimeout <= 0 {
		return errors.New("a timeout must be above zero, such as 100ms or 2s")
	}
	if !cmd.Flags().Changed("first-timeout") {
		m.limits.FirstTimeout = 0
	}
	entrants, err := m.entrants(args[1:])
	if err != nil {
		return err
	}
	picked, err := m.puzzle.pick(cmd, args[0])
	if err != nil {
		return err
	}
	for _, p := range picked {
		if len(p.Drive.Pieces) > 0 {
			return fmt.Errorf("%s has a %v, and the original game's protocol has no pieces; use a set of elevators alone, or --puzzle", p.heading(), p.Drive.Pieces[0].Glyph)
		}
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	// The programs are out of the terminal's reach, so they would survive its closing.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	if err := m.play(ctx, cmd, entrants, picked); errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	} else if err != nil {
		return err
	}
	if len(entrants) == 1 && entrants[0].won < len(picked) {
		return errLost
	}
	return nil
}

func (m *match) entrants(afterDash []string) ([]*entrant, error) {
	var entrants []*entrant
	for _, line := range m.programs {
		command, err := splitCommand(line, runtime.GOOS == "windows")
		if err != nil {
			return nil, fmt.Errorf("--program %q %w", line, err)
		}
		entrants = append(entrants, &entrant{name: printable(line), command: command})
	}
	if len(afterDash) > 0 {
		entrants = append(entrants, &entrant{name: printable(strings.Join(afterDash, " ")), command: afterDash})
	}
	return entrants, nil
}

// splitCommand reads a command line's words and quotes, and expands nothing.
func splitCommand(line string, literalBackslash bool) ([]string, error) {
	const standIn = "\x00" // No argument can hold this character.
	if literalBackslash {
		line = strings.ReplaceAll(line, `\`, standIn)
	}
	parser := shellwords.NewParser()
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, errors.New("cannot be read; close every quote, and quote any path that holds spaces or brackets")
	case parser.Position >= 0:
		return nil, errors.New(`needs a shell for its ; & | < or >; put it in a script, or write sh -c "..."`)
	case len(words) == 0:
		return nil, errors.New("is empty; give a command, such as 'python3 bot.py'")
	}
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, standIn, `\`)
	}
	return words, nil
}

// play goes puzzle by puzzle, so a program that cannot start stops a contest
// at once, and one game at a time, so programs do not slow each other down.
func (m *match) play(ctx context.Context, cmd *cobra.Command, entrants []*entrant, picked []numbered) error {
	var board scoreboard = newTable(cmd.OutOrStdout(), entrants, picked)
	if m.asJSON {
		board = &jsonBoard{out: cmd.OutOrStdout(), contest: len(entrants) > 1}
	}
	for _, p := range picked {
		p.Puzzle = p.Solved()
		for _, e := range entrants {
			result, err := referee.Play(ctx, p.Drive, e.command, m.limits)
			if err != nil {
				return err
			}
			g := game{result, e, p}
			e.count(g)
			if err := board.add(g); err != nil {
				return err
			}
			m.showStderr(cmd, g)
		}
	}
	rank(entrants)
	return board.finish(entrants)
}

// showStderr passes on what may explain a fault or, with --debug, all that was kept.
func (m *match) showStderr(cmd *cobra.Command, g game) {
	const lastLines, lineLength = 5, 200
	for i, line := range g.Stderr {
		if m.debug {
			cmd.PrintErrf("    | %s\n", line)
		} else if g.Fault != "" && i >= len(g.Stderr)-lastLines {
			cmd.PrintErrf("    | %.*s\n", lineLength, line)
		}
	}
}
