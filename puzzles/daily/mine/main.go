// Mine appends drives to the calendar, on every core. It may be stopped at any time, and the same command then goes on.
//
//	go run ./puzzles/daily/mine -through 1096
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"clonedrive/puzzles/daily"
)

func main() {
	path := flag.String("file", "puzzles/daily/calendar.txt", "the calendar")
	through := flag.Int("through", 0, "the last `number` to mine")
	flag.Parse()
	if *through < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := extend(context.Background(), *path, daily.Number(*through), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "mine:", err)
		os.Exit(1)
	}
}

func extend(ctx context.Context, path string, through daily.Number, progress io.Writer) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	before, err := daily.Read(string(text))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return daily.Mine(ctx, before, through, func(d daily.Drive) error {
		if _, err := file.WriteString(d.Line()); err != nil {
			return err
		}
		fmt.Fprintln(progress, d.Number, d.Number.Date().Format("Mon 2 Jan 2006"))
		return nil
	})
}
