package main

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/engine"
	"clonedrive/engine/render"
)

func replayCommand() *cobra.Command {
	var puzzle picker
	var asJSON bool
	gif := pictureFile{flag: "gif"}
	cmd := &cobra.Command{
		Use:     "replay FILE MOVES",
		Short:   "Play moves on a puzzle and show how the run ends",
		Example: `  clonedrive replay set.toml "B 0:9 E 1:4" --puzzle 2`,
		Args:    withUsage(atLeast(aFile, `MOVES, such as "B 0:5"`)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := gif.check(cmd, args[0], "json"); err != nil {
				return err
			}
			picked, err := puzzle.pick(cmd, args[0])
			if err != nil {
				return err
			}
			if len(picked) > 1 {
				cmd.PrintErrf("Playing puzzle 1 of %d; --puzzle picks another.\n", len(picked))
			}
			moves, err := parseMoves(strings.Join(args[1:], " "), picked[0].Drive)
			if err != nil {
				return err
			}
			run := engine.Replay(picked[0].playable().Drive, moves)
			if gif.path != "" {
				if err := gif.write(cmd, render.GIF(run)); err != nil {
					return err
				}
			}
			switch {
			case gif.isStdout():
				cmd.PrintErrln(strings.Join(english.Verdict(run), "\n"))
			case asJSON:
				err = writeRunJSON(cmd.OutOrStdout(), run)
			default:
				cmd.Printf("Moves: %v\n%s\n%s\n", moves, render.Route(run), strings.Join(english.Verdict(run), "\n"))
			}
			if err == nil && !run.Won() {
				return errLost
			}
			return err
		},
	}
	puzzle.addTo(cmd)
	gif.addTo(cmd, "an animation of the run")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the run as a JSON object")
	return cmd
}

func writeRunJSON(w io.Writer, run engine.Run) error {
	trace := make([]string, len(run.Rounds))
	for i, round := range run.Rounds {
		leader, _ := round.Game.Leader()
		trace[i] = leader.String()
	}
	var time *int
	if run.Won() {
		time = new(run.Time())
	}
	return json.NewEncoder(w).Encode(struct {
		Won     bool     `json:"won"`
		Rounds  int      `json:"rounds"`
		Time    *int     `json:"time"`
		Actions string   `json:"actions"`
		Trace   []string `json:"trace"`
	}{run.Won(), len(run.Rounds), time, run.Actions(), trace})
}
