package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"clonedrive/puzzles"
)

// readSetFile returns the content of a FILE argument, and the name to call it by.
func readSetFile(cmd *cobra.Command, arg string) (name string, data []byte, err error) {
	// The byte past the limit makes package puzzles refuse the file.
	const limit = puzzles.MaxFileSize + 1
	if arg == "-" {
		data, err = io.ReadAll(io.LimitReader(cmd.InOrStdin(), limit))
		return "stdin", data, err
	}
	data, err = readFile(arg, limit)
	return printable(arg), data, err
}

// readFile returns at most limit bytes from the start of a file.
func readFile(path string, limit int64) ([]byte, error) {
	var data []byte
	f, err := os.Open(path)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(f, limit))
		err = errors.Join(err, f.Close())
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", printable(path), failed.Err)
	}
	return data, err
}

// A numbered puzzle knows its place in the file, from 1.
type numbered struct {
	puzzles.Puzzle
	number int
}

func (p numbered) heading() string {
	heading := fmt.Sprint("Puzzle ", p.number)
	if p.Title != "" {
		heading += ": " + p.Title
	}
	return heading
}

// playable returns p with a round limit, solving it only if its file gave none.
func (p numbered) playable() numbered {
	if p.Drive.Rounds == 0 {
		p.Puzzle = p.Solved()
	}
	return p
}

// A picker is the --puzzle flag.
type picker struct{ number int }

func (p *picker) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&p.number, "puzzle", 0, "use only puzzle `N` of the file, counting from 1")
}

// pick returns the chosen puzzle of a FILE argument, or else all of them, unsolved.
func (p *picker) pick(cmd *cobra.Command, arg string) ([]numbered, error) {
	name, data, err := readSetFile(cmd, arg)
	if err != nil {
		return nil, err
	}
	set, err := puzzles.Read(name, data)
	if problems, ok := errors.AsType[puzzles.Problems](err); ok {
		lines := make([]error, len(problems))
		for i, problem := range problems {
			lines[i] = fmt.Errorf("%s: %v", name, problem)
		}
		err = errors.Join(lines...)
	}
	if err != nil {
		return nil, err
	}
	return p.pickFrom(cmd, name, set)
}

// pickFrom returns the chosen puzzle of a set, or else all of them.
func (p *picker) pickFrom(cmd *cobra.Command, name string, set puzzles.Set) ([]numbered, error) {
	all := make([]numbered, len(set.Puzzles))
	for i, puzzle := range set.Puzzles {
		all[i] = numbered{puzzle, i + 1}
	}
	if !cmd.Flags().Changed("puzzle") {
		return all, nil
	}
	if p.number < 1 || p.number > len(all) {
		return nil, fmt.Errorf("%s has no puzzle %d; --puzzle runs from 1 to %d", name, p.number, len(all))
	}
	return all[p.number-1 : p.number], nil
}
