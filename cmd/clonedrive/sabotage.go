package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

func sabotageCommand() *cobra.Command {
	var puzzle picker
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "sabotage FILE CELLS",
		Short: "Change up to 5 cells of a puzzle, and show how much slower its par is",
		Long: `Change up to 5 cells of a puzzle, and show how much slower its par is.

An elevator is taken away, and plain floor gets one. The exit status is 1 if no win is left.`,
		Example: `  clonedrive sabotage set.toml "2:7 3:1" --puzzle 2`,
		Args:    withUsage(atLeast(aFile, `CELLS, such as "2:7 3:1"`)),
		RunE: func(cmd *cobra.Command, args []string) error {
			picked, err := puzzle.pick(cmd, args[0])
			if err != nil {
				return err
			}
			if len(picked) > 1 {
				cmd.PrintErrf("Changing puzzle 1 of %d; --puzzle picks another.\n", len(picked))
			}
			p := picked[0].Solved()
			cells, bad := sabotage.Parse(strings.Join(args[1:], " "), p.Drive)
			if bad != nil {
				return bad
			}
			var try sabotage.Try
			if p.Par > 0 {
				try = sabotage.Score(p.Drive, p.Par, cells)
			}
			if asJSON {
				err = writeTryJSON(cmd.OutOrStdout(), try)
			} else {
				cmd.Println(describeTry(try, p.Par))
			}
			if err == nil && try.Par == 0 {
				return errLost
			}
			return err
		},
	}
	puzzle.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as a JSON object")
	return cmd
}

func describeTry(try sabotage.Try, par int) string {
	switch {
	case par == 0:
		return "The puzzle has no par to slow down; clonedrive check says why."
	case try.Par == 0 && try.Proven:
		return render.Map(try.Drive) + "\nThat leaves no way to win, so it does not score."
	case try.Par == 0:
		return render.Map(try.Drive) + "\nThe solver reached its cap on work and found no win, so that does not score."
	}
	counted := "Par goes from %d to %d"
	if !try.Proven {
		counted = "Par goes from %d to at least %d"
	}
	return fmt.Sprintf("%s\nThe solver plays: %v\n"+counted+": a gain of %d.", render.Route(engine.Replay(try.Drive, try.Moves)), try.Moves, par, try.Counted, try.Gain)
}

func writeTryJSON(w io.Writer, try sabotage.Try) error {
	line := struct {
		Par    *int    `json:"par"`
		Gain   *int    `json:"gain"`
		Proven bool    `json:"proven"`
		Moves  *string `json:"moves"`
	}{Proven: try.Proven}
	if try.Par > 0 {
		line.Par, line.Gain, line.Moves = &try.Counted, &try.Gain, new(try.Moves.String())
	}
	return json.NewEncoder(w).Encode(line)
}
