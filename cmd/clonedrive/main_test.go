package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	_ "image/gif"
	_ "image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"clonedrive/puzzles"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"clonedrive": main, "player": player})
}

// player is a program for the referee. It blocks on the position that its
// argument names if the leader heads right there, and crashes on "crash".
func player() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch fields := strings.Fields(in.Text()); {
		case len(fields) != 3:
		case os.Args[1] == "crash":
			fmt.Fprintln(os.Stderr, "\x1b[2Jout of ideas")
			os.Exit(7)
		case fields[1] == os.Args[1] && fields[2] == "RIGHT":
			fmt.Fprintln(os.Stderr, "turning")
			fmt.Println("BLOCK")
		default:
			fmt.Println("WAIT")
		}
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARGS... runs clonedrive and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				err := ts.Exec("clonedrive", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					status, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
			// picture FILE prints the format and width of an image, and fails if it does not decode.
			"picture": func(ts *testscript.TestScript, _ bool, args []string) {
				img, format, err := image.Decode(strings.NewReader(ts.ReadFile(args[0])))
				ts.Check(err)
				fmt.Fprintln(ts.Stdout(), format, img.Bounds().Dx())
			},
			"template": func(ts *testscript.TestScript, _ bool, _ []string) {
				_, err := ts.Stdout().Write(puzzles.Template())
				ts.Check(err)
			},
		},
	})
}
