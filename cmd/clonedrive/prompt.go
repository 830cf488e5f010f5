package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"clonedrive/engine"
)

// A prompt asks for a line. It returns io.EOF when there are no more.
type prompt func() (string, error)

const promptMark = "> "

func newPrompt(in io.Reader, out io.Writer) prompt {
	keyboard, ok := in.(*os.File)
	typed := ok && term.IsTerminal(int(keyboard.Fd()))
	// The console of Windows edits and recalls lines by itself.
	if typed && runtime.GOOS != "windows" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(os.Stdout.Fd())) {
		return editingPrompt(keyboard, out)
	}
	lines := bufio.NewScanner(in)
	return func() (string, error) {
		if typed {
			fmt.Fprint(out, promptMark)
		}
		if !lines.Scan() {
			if errors.Is(lines.Err(), bufio.ErrTooLong) {
				return "", fmt.Errorf("a line of input is too long; moves take at most %d characters", engine.MaxMovesLength)
			}
			return "", cmp.Or(lines.Err(), io.EOF)
		}
		if !typed {
			fmt.Fprintln(out, promptMark+printable(lines.Text()))
		}
		return lines.Text(), nil
	}
}

// editingPrompt lets the arrow keys bring back the last try. Ctrl-C and Ctrl-D end the input.
func editingPrompt(keyboard *os.File, out io.Writer) prompt {
	fd := int(keyboard.Fd())
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keyboard, out}, promptMark)
	return func() (string, error) {
		if columns, rows, err := term.GetSize(fd); err == nil && columns > 0 {
			_ = editor.SetSize(columns, rows) // A failed write shows when the line is read.
		}
		cooked, err := term.MakeRaw(fd)
		if err != nil {
			return "", err
		}
		line, err := editor.ReadLine()
		restoreErr := term.Restore(fd, cooked)
		if err != nil {
			fmt.Fprintln(out)
		}
		return line, cmp.Or(restoreErr, err)
	}
}

// screenWidth is the number of columns of standard output, or 0 if it is no terminal.
func screenWidth() int {
	columns, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

// wrap breaks long lines between words. A map has no words, and stays as it is.
func wrap(text string, width int) string {
	const margin = 3 // This is the most spaces before a map's row or ruler.
	var wrapped strings.Builder
	for line := range strings.Lines(text) {
		for len(strings.TrimSuffix(line, "\n")) > width {
			end := strings.LastIndexByte(line[:width+1], ' ')
			if end < margin {
				break
			}
			wrapped.WriteString(line[:end] + "\n")
			line = line[end+1:]
		}
		wrapped.WriteString(line)
	}
	return wrapped.String()
}

// openKeyboard opens the terminal, whatever standard input is.
func openKeyboard() (*os.File, error) {
	if runtime.GOOS == "windows" {
		return os.Open("CONIN$")
	}
	return os.Open("/dev/tty")
}
