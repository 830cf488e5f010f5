package main

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/ideas"
)

func dailyCommand() *cobra.Command {
	count := rangeFlag{n: 1, least: 1, most: puzzles.MaxPuzzles}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "daily [DATE] [--count N] [--json]",
		Short: "Print the numbered drives from a date, as a set",
		Long: `Print the numbered drives from a date, as a set.

DATE is such as 2027-01-31. Without one it is today, in UTC.`,
		Example:               "  clonedrive daily > today.toml\n  clonedrive daily 2026-12-28 --count 7 --json",
		Args:                  withUsage(atMost(1)),
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			first := daily.On(time.Now().UTC())
			if len(args) > 0 {
				date, err := time.Parse(time.DateOnly, args[0])
				if err != nil {
					return usageError(cmd, fmt.Errorf("DATE must be a year, a month and a day such as 2027-01-31, not %q", args[0]))
				}
				first = daily.On(date)
			}
			drives, err := dailyDrives(cmd, first, int(count.n))
			if err != nil {
				return err
			}
			if asJSON {
				return writeDailyJSON(cmd.OutOrStdout(), drives)
			}
			_, err = cmd.OutOrStdout().Write(dailySet(drives).TOML())
			return err
		},
	}
	cmd.Flags().Var(&count, "count", fmt.Sprintf("print `N` drives, at most %d", puzzles.MaxPuzzles))
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each drive, one a line, which names its ideas")
	return cmd
}

// dailyDrives generates those of dates outside the calendar, as the bot does, and says so.
func dailyDrives(cmd *cobra.Command, first daily.Number, count int) ([]daily.Drive, error) {
	last := first + daily.Number(count-1)
	if first < 1 || last > daily.Last() {
		cmd.PrintErrf("The calendar runs from %s to %s. Drives for other dates are generated now, and may differ in another release.\n",
			daily.Number(1).Date().Format(time.DateOnly), daily.Last().Date().Format(time.DateOnly))
	}
	var drives []daily.Drive
	for n := first; n <= last; n++ {
		d, shipped := daily.Shipped(n)
		if !shipped {
			var err error
			d, err = daily.Generate(n, cmd.Context().Err)
			if err != nil {
				return nil, err
			}
		}
		drives = append(drives, d)
	}
	return drives, nil
}

func dailySet(drives []daily.Drive) puzzles.Set {
	set := puzzles.Set{Name: "Daily drives from " + drives[0].Number.Date().Format(time.DateOnly)}
	for _, d := range drives {
		if d.Number >= 1 {
			d.Puzzle.Title = d.Number.String() + " " + d.Puzzle.Title
		}
		set.Puzzles = append(set.Puzzles, d.Puzzle)
	}
	return set
}

type dailyLine struct {
	Number *daily.Number `json:"number"` // Number is null before #1.
	Date   string        `json:"date"`
	Map    []string      `json:"map"`
	Clones int           `json:"clones"`
	Spares int           `json:"spare_elevators"`
	Rounds int           `json:"rounds"`
	Ideas  []ideas.Idea  `json:"ideas"`
}

func writeDailyJSON(w io.Writer, drives []daily.Drive) error {
	for _, d := range drives {
		drive := d.Puzzle.Drive
		line := dailyLine{
			Date: d.Number.Date().Format(time.DateOnly), Map: drive.Rows(), Clones: drive.Clones, Spares: drive.Spares, Rounds: drive.Rounds,
			Ideas: append([]ideas.Idea{}, d.Ideas...),
		}
		if d.Number >= 1 {
			line.Number = &d.Number
		}
		if err := json.NewEncoder(w).Encode(line); err != nil {
			return err
		}
	}
	return nil
}
