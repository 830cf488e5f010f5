package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"clonedrive/engine/render"
)

func showCommand() *cobra.Command {
	var puzzle picker
	var describe bool
	png := pictureFile{flag: "png"}
	cmd := &cobra.Command{
		Use:     "show FILE",
		Short:   "Draw each puzzle's map and budget, without its par",
		Example: "  clonedrive show set.toml --puzzle 2 --png drive.png",
		Args:    withUsage(exactly(aFile)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := png.check(cmd, args[0], "describe"); err != nil {
				return err
			}
			picked, err := puzzle.pick(cmd, args[0])
			if err != nil {
				return err
			}
			if png.path != "" {
				if len(picked) > 1 {
					cmd.PrintErrf("Drawing puzzle 1 of %d; --puzzle picks another.\n", len(picked))
				}
				picked = []numbered{picked[0].playable()}
				if err := png.write(cmd, render.PNG(picked[0].Drive)); err != nil || png.isStdout() {
					return err
				}
			}
			for i, p := range picked {
				cmd.Println(gap(i) + p.heading())
				if p.Author != "" {
					cmd.Println("By", p.Author)
				}
				if d := p.playable().Drive; describe {
					cmd.Println(english.Describe(d))
				} else {
					cmd.Printf("%s\nClones %d, spare elevators %d, rounds %d\n", render.Map(d), d.Clones, d.Spares, d.Rounds)
				}
			}
			return nil
		},
	}
	puzzle.addTo(cmd)
	png.addTo(cmd, "a picture of one puzzle")
	cmd.Flags().BoolVar(&describe, "describe", false, "put each drive into words, floor by floor, in place of its map")
	return cmd
}

// gap is the blank line before every item of a listing but the first.
func gap(index int) string {
	if index == 0 {
		return ""
	}
	return "\n"
}

// A pictureFile is a flag, named for a format, that says where to write a picture.
type pictureFile struct{ flag, path string }

func (p *pictureFile) addTo(cmd *cobra.Command, what string) {
	cmd.Flags().StringVar(&p.path, p.flag, "", "write "+what+" to `OUT`, or with - to standard output in place of the text")
}

func (p *pictureFile) isStdout() bool { return p.path == "-" }

// check refuses to write over anything but a picture, to a terminal, or where textFlag's output goes.
func (p *pictureFile) check(cmd *cobra.Command, set, textFlag string) error {
	switch {
	case !cmd.Flags().Changed(p.flag):
	case p.path == "":
		return fmt.Errorf("--%s needs a file name, such as drive.%[1]s", p.flag)
	case !p.isStdout() && sameFile(p.path, set):
		return fmt.Errorf("--%s would overwrite the set %s; name another file, such as drive.%[1]s", p.flag, printable(set))
	case !p.isStdout() && holdsOtherThanPicture(p.path):
		return fmt.Errorf("%s exists and is not a picture; name another file, such as drive.%s", printable(p.path), p.flag)
	case p.isStdout() && cmd.Flags().Changed(textFlag):
		return fmt.Errorf("--%s - and --%s both need standard output; name a file, such as drive.%[1]s", p.flag, textFlag)
	case p.isStdout() && term.IsTerminal(int(os.Stdout.Fd())):
		return fmt.Errorf("a terminal cannot show a picture; redirect the output, or name a file, as in --%s drive.%[1]s", p.flag)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// holdsOtherThanPicture catches a set that a shell's wildcard put after the flag, as in --png *.toml.
func holdsOtherThanPicture(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	start, err := readFile(path, 512)
	return err == nil && !strings.HasPrefix(http.DetectContentType(start), "image/")
}

func (p *pictureFile) write(cmd *cobra.Command, picture []byte) error {
	if p.isStdout() {
		_, err := cmd.OutOrStdout().Write(picture)
		return err
	}
	err := os.WriteFile(p.path, picture, 0o666)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", printable(p.path), failed.Err)
	}
	return err
}
