package referee

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/engine"
)

// The test binary is also every program that the tests play, so they need only Go.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "program" {
		for steps := os.Args[2:]; len(steps) > 0; steps = steps[2:] {
			perform(steps[0], steps[1])
		}
		return
	}
	m.Run()
}

func perform(step, text string) {
	switch step {
	case "print":
		fmt.Print(text)
	case "log":
		fmt.Fprint(os.Stderr, text)
	case "flood":
		for {
			fmt.Print(strings.Repeat(text, 100))
		}
	case "flood-log":
		fmt.Fprint(os.Stderr, strings.Repeat(text, 10*tailSize))
	case "echo": // logs its input, and answers every leader, also after the input ends
		for in := bufio.NewScanner(os.Stdin); ; {
			more := in.Scan()
			fmt.Fprintln(os.Stderr, in.Text())
			if !more || len(strings.Fields(in.Text())) == 3 {
				fmt.Println(text)
			}
		}
	case "close":
		_ = os.Stdout.Close()
	case "crash":
		os.Exit(3)
	case "hang":
		time.Sleep(2 * patient)
	case "child": // starts a child that shares its streams, and waits until that has called the test
		child := exec.Command(os.Args[0], "program", "call", text, "hang", "")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		in, _ := child.StdinPipe()
		if err := child.Start(); err != nil {
			panic(err)
		}
		_, _ = in.Write(make([]byte, 1<<20))
	case "call":
		conn, err := net.Dial("tcp", text)
		if err != nil {
			panic(err)
		}
		_ = os.Stdin.Close()
		_, _ = conn.Read(make([]byte, 1))
	}
}

// patient is a limit that only a broken referee reaches.
const patient = 30 * time.Second

var (
	// straight is won in 3 rounds by waiting: S.X
	straight = engine.Drive{Floors: 1, Width: 3, Rounds: 9, Clones: 2, Exit: engine.Cell{Pos: 2}}
	// back is won in 5 rounds by a block in the first: XS.
	back = engine.Drive{Floors: 1, Width: 3, Rounds: 9, Clones: 2, Generator: engine.Cell{Pos: 1}}
)

func program(t *testing.T, steps ...string) []string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return append([]string{self, "program"}, steps...)
}

func mustPlay(t *testing.T, d engine.Drive, opts Options, steps ...string) Result {
	t.Helper()
	result, err := Play(t.Context(), d, program(t, steps...), opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestProgramHearsTheOriginalProtocol(t *testing.T) {
	d := engine.Drive{Floors: 2, Width: 3, Rounds: 9, Clones: 4, Spares: 1, Exit: engine.Cell{Floor: 1, Pos: 2}, Elevators: []engine.Cell{{Pos: 1}}}
	got := mustPlay(t, d, Options{Timeout: patient}, "echo", "WAIT")
	want := []string{"2 3 9 1 2 4 1 1", "0 1", "0 0 RIGHT", "0 1 RIGHT", "1 1 RIGHT", "1 2 RIGHT"}
	if !got.Won || got.Rounds != 4 || got.Fault != "" || !slices.Equal(got.Stderr, want) {
		t.Errorf("got %+v; want a win in 4 after hearing %q", got, want)
	}
	got = mustPlay(t, d, Options{Timeout: patient}, "echo", "ELEVATOR")
	if !got.Won || got.Moves.String() != "E 0:0" || !slices.Contains(got.Stderr, "-1 -1 NONE") {
		t.Errorf("got %+v; want a win by E 0:0, with rounds that have no leader", got)
	}
}

func TestAnswersAsProgramsPrintThem(t *testing.T) {
	got := mustPlay(t, back, Options{Timeout: patient}, "print", "\ufeffBLOCK it all\r\n  wait\nWAIT:BLOCK\nWait\t1\nWAIT")
	if !got.Won || got.Rounds != 5 || got.Moves.String() != "B 0:1" {
		t.Errorf("got %+v; want a win in 5 by B 0:1", got)
	}
}

func TestLossByMovesIsNoFault(t *testing.T) {
	got := mustPlay(t, back, Options{Timeout: patient}, "echo", "WAIT")
	if got.Won || got.Fault != "" || engine.Replay(back, got.Moves).Loss.Cause != engine.Laser {
		t.Errorf("got %+v", got)
	}
}

// Waiting would win each of these games, so only the fault can lose it.
func TestFaults(t *testing.T) {
	const hasty = 50 * time.Millisecond
	for _, c := range []struct {
		want         string
		round        int
		first, later time.Duration
		steps        []string
	}{
		{"no answer within 50ms", 1, hasty, patient, []string{"hang", ""}},
		{"no answer within 50ms", 2, patient, hasty, []string{"print", "WAIT\nWAIT", "hang", ""}},
		{"crashed (exit status 3)", 2, patient, patient, []string{"print", "WAIT\n", "crash", ""}},
		{"ended without an answer", 3, patient, patient, []string{"print", "WAIT\nWAIT\n"}},
		{"closed its output", 2, patient, time.Second, []string{"print", "WAIT\n", "close", "", "hang", ""}},
		{`printed "WAITING"`, 1, patient, patient, []string{"print", "WAITING\n"}},
		{`printed ""`, 2, patient, patient, []string{"print", "WAIT\n\nWAIT\n"}},
		{`printed "\x1b[2J"`, 1, patient, patient, []string{"print", "\x1b[2J\n"}},
		{"flooded its output with a line", 1, patient, patient, []string{"flood", "x"}},
		{"flooded its output;", 3, patient, patient, []string{"flood", "WAIT\n"}},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			got := mustPlay(t, straight, Options{FirstTimeout: c.first, Timeout: c.later}, c.steps...)
			if got.Won || got.Rounds != c.round || !strings.Contains(got.Fault, c.want) {
				t.Errorf("got %+v; want round %d", got, c.round)
			}
		})
	}
}

func TestProgramThatNeverReads(t *testing.T) {
	d := engine.Drive{Floors: engine.MaxFloors, Width: engine.MaxWidth, Rounds: 9, Clones: 1, Exit: engine.Cell{Pos: 1}}
	// Repeats make the opening larger than any system's pipe.
	d.Elevators = slices.Repeat([]engine.Cell{{Floor: 10, Pos: 10}}, 50_000)
	got := mustPlay(t, d, Options{FirstTimeout: patient, Timeout: 200 * time.Millisecond}, "print", "WAIT\nWAIT\n", "hang", "")
	if !got.Won {
		t.Errorf("got %+v", got)
	}
}

func TestStandardErrorIsBoundedAndHarmless(t *testing.T) {
	got := mustPlay(t, straight, Options{Timeout: patient}, "flood-log", "a\n", "log", "\x1b]0;x\a\u009b\u202e\rb\tc\r\n", "print", "WAIT\nWAIT\nWAIT\n")
	if n := len(got.Stderr); !got.Won || n == 0 || n > tailSize/2 || got.Stderr[n-1] != "�]0;x����b\tc" {
		t.Errorf("won = %v with %d lines, ending in %q", got.Won, n, got.Stderr[max(0, n-1):])
	}
}

// A child shows that it lives by holding a connection to the test.
func TestChildrenEndWithTheProgram(t *testing.T) {
	for _, c := range []struct{ step, text, want string }{
		{"echo", "WAIT", ""},
		{"crash", "", "crashed"},
		{"hang", "", context.Canceled.Error()},
	} {
		t.Run(c.step, func(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = listener.Close() }()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error, 1)
			go func() {
				conn, err := listener.Accept()
				if c.step == "hang" {
					cancel()
				}
				if err == nil {
					_ = conn.SetDeadline(time.Now().Add(patient))
					_, err = io.ReadAll(conn)
					_ = conn.Close()
				}
				ended <- err
			}()
			got, err := Play(ctx, straight, program(t, "child", listener.Addr().String(), c.step, c.text), Options{Timeout: patient})
			if outcome := fmt.Sprint(got.Fault, err); !strings.Contains(outcome, c.want) || got.Won != (c.want == "") {
				t.Fatalf("got %+v, %v; want %q", got, err, c.want)
			}
			if err := <-ended; errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the child outlived the game")
			}
		})
	}
}

func TestProgramsThatCannotStart(t *testing.T) {
	script := filepath.Join(t.TempDir(), "bot.py")
	if err := os.WriteFile(script, []byte("print('WAIT')"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"": "no program", "no-such-player": "on the PATH", script: "interpreter"} {
		if _, err := Play(t.Context(), straight, []string{name}, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
