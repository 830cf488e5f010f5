package main

import (
	"github.com/spf13/cobra"

	"clonedrive/engine/render"
)

func showCommand() *cobra.Command {
	var puzzle picker
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Draw each puzzle's map and budget, without its par",
		Args:  withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			picked, err := puzzle.pick(cmd, args[0])
			for i, p := range picked {
				cmd.Println(gap(i) + p.heading())
				if p.Author != "" {
					cmd.Println("By", p.Author)
				}
				d := p.playable().Drive
				cmd.Printf("%s\nClones %d, spare elevators %d, rounds %d\n", render.Map(d), d.Clones, d.Spares, d.Rounds)
			}
			return err
		},
	}
	puzzle.addTo(cmd)
	return cmd
}

// gap is the blank line before every item of a listing but the first.
func gap(index int) string {
	if index == 0 {
		return ""
	}
	return "\n"
}
