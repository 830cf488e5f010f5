package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

func generateCommand() *cobra.Command {
	level := rangeFlag{n: 3, least: puzzles.MinLevel, most: puzzles.MaxLevel}
	count := rangeFlag{n: 1, least: 1, most: puzzles.MaxPuzzles}
	seed := rangeFlag{most: math.MaxUint64}
	var pieces piecesFlag
	cmd := &cobra.Command{
		Use:   "generate [--level L] [--pieces LIST] [--count N] [--seed S]",
		Short: "Print a set of new puzzles",
		Long: `Print a set of new puzzles, no two alike.

The same level, pieces and seed give the same puzzles on every machine.`,
		Example:               "  clonedrive generate --level 5 --count 30 > fridays.toml\n  clonedrive generate --pieces walls,coins > one.toml",
		Args:                  withUsage(exactly()),
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("seed") {
				seed.n = rand.Uint64()
				cmd.PrintErrf("To get this set again, add --seed %d\n", seed.n)
			}
			set, err := generate.Set(cmd.Context(), generate.Options{
				Level: puzzles.Level(level.n), Count: int(count.n), Seed: seed.n, Pieces: generate.Pieces(pieces),
				Progress: generateProgress(os.Stderr, int(count.n)),
			})
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(set.TOML())
			return err
		},
	}
	cmd.Flags().Var(&level, "level", "difficulty `L`, from 1 (Monday's) to 7 (Sunday's)")
	cmd.Flags().Var(&pieces, "pieces", "a `LIST` of walls, chutes, portal, key and coins, with commas (default: elevators alone)")
	cmd.Flags().Var(&count, "count", fmt.Sprintf("make `N` puzzles, at most %d", puzzles.MaxPuzzles))
	cmd.Flags().Var(&seed, "seed", "a whole number `S` that picks the puzzles (default: a random one)")
	return cmd
}

// generateProgress draws a bar that it wipes at the end, if screen is a terminal.
func generateProgress(screen *os.File, total int) func(done, total int) {
	if !term.IsTerminal(int(screen.Fd())) {
		return nil
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription("Generating"),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to give up the set.
	return func(done, _ int) { _ = bar.Set(done) }
}

// A rangeFlag holds a decimal whole number from least to most.
type rangeFlag struct{ n, least, most uint64 }

func (f *rangeFlag) String() string { return strconv.FormatUint(f.n, 10) }
func (f *rangeFlag) Type() string   { return "number" }

func (f *rangeFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < f.least || n > f.most {
		return fmt.Errorf("it must be a whole number from %d to %d", f.least, f.most)
	}
	f.n = n
	return nil
}

// A piecesFlag holds kinds of piece. It may be given more than once.
type piecesFlag generate.Pieces

func (f *piecesFlag) String() string { return "" }
func (f *piecesFlag) Type() string   { return "list" }

func (f *piecesFlag) Set(text string) error {
	kinds := map[string]generate.Pieces{"wall": generate.Walls, "chute": generate.Chutes, "portal": generate.Portal, "key": generate.Key, "coin": generate.Coins}
	names := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	unknown := len(names) == 0
	for _, name := range names {
		kind, ok := kinds[strings.TrimSuffix(name, "s")]
		*f, unknown = *f|piecesFlag(kind), unknown || !ok
	}
	if unknown {
		return errors.New("it must be some of walls, chutes, portal, key and coins, with commas")
	}
	return nil
}
