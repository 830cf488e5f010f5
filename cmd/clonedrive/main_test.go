package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"clonedrive/puzzles"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"clonedrive": main}) }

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
			"template": func(ts *testscript.TestScript, _ bool, _ []string) {
				_, err := ts.Stdout().Write(puzzles.Template())
				ts.Check(err)
			},
		},
	})
}
