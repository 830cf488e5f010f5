package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"clonedrive/engine"
	"clonedrive/engine/render"
)

func solveCommand() *cobra.Command {
	var puzzle picker
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Print the par of each puzzle, and moves that reach it",
		Args:  withUsage(exactly(aFile)),
		RunE: func(cmd *cobra.Command, args []string) error {
			picked, err := puzzle.pick(cmd, args[0])
			if err != nil {
				return err
			}
			var outcome error
			for i, p := range picked {
				p.Puzzle = p.Solved()
				if p.Par == 0 {
					outcome = errLost
				}
				if !asJSON {
					cmd.Print(gap(i), describeSolution(p))
				} else if err := writeSolutionJSON(cmd.OutOrStdout(), p); err != nil {
					return err
				}
			}
			return outcome
		},
	}
	puzzle.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each puzzle, one a line")
	return cmd
}

func describeSolution(p numbered) string {
	doubt := ""
	switch {
	case p.Par == 0 && p.Proven:
		return p.heading() + "\nNo way to win.\n"
	case p.Par == 0:
		return p.heading() + "\nNo way to win was found, but the solver reached its cap on work (unproven).\n"
	case !p.Proven:
		doubt = " (unproven: the solver reached its cap on work)"
	}
	return fmt.Sprintf("%s\n%s\nPar %d%s: %v\n", p.heading(), render.Route(engine.Replay(p.Drive, p.Solution)), p.Par, doubt, p.Solution)
}

func writeSolutionJSON(w io.Writer, p numbered) error {
	line := struct {
		Title  string  `json:"title"`
		Par    *int    `json:"par"`
		Proven bool    `json:"proven"`
		Moves  *string `json:"moves"`
	}{Title: p.Title, Proven: p.Proven}
	if p.Par > 0 {
		line.Par, line.Moves = &p.Par, new(p.Solution.String())
	}
	return json.NewEncoder(w).Encode(line)
}
