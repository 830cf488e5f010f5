package referee

import (
	"os"
	"testing"

	"golang.org/x/term"
)

func TestOutputIsATerminal(t *testing.T) {
	if _, err := os.Stat("/dev/pts/ptmx"); err != nil {
		t.Skip("this system has no pseudo-terminals")
	}
	ours, theirs, err := outputPipe()
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll(ours, theirs)
	if !term.IsTerminal(int(theirs.Fd())) {
		t.Error("the program's end is a plain pipe, so C programs would have to flush")
	}
}
