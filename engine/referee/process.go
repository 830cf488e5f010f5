package referee

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"time"

	"clonedrive/engine"
)

const (
	maxLine = 64 << 10 // maxLine is in bytes.
	// quietTime is the silence after the last round that shows that a program has stopped printing.
	quietTime = 10 * time.Millisecond
	// drainTime bounds the wait for the end of standard error, which a child
	// that left the program's group may hold open for ever.
	drainTime = 500 * time.Millisecond
	killTime  = 5 * time.Second
)

// A process is a running program. Each of its streams has a goroutine, so
// nothing that the program does or leaves undone can block the referee.
type process struct {
	cmd     *exec.Cmd
	kill    func()     // kill ends the program and its children.
	streams []*os.File // streams are our ends of the pipes.
	pumps   sync.WaitGroup

	questions chan string // questions has room for a whole game.
	answers   chan string
	readErr   error // readErr is set before answers closes.
	stderr    tail

	exited, drained, stopped chan struct{}
}

func start(command []string) (*process, error) {
	if len(command) == 0 || command[0] == "" {
		return nil, errors.New("there is no program to run")
	}
	p := &process{
		cmd:       exec.Command(command[0], command[1:]...),
		questions: make(chan string, engine.MaxRounds),
		answers:   make(chan string, 1),
		exited:    make(chan struct{}),
		drained:   make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	// Programs for the original need not flush their output, or expect a screen.
	p.cmd.Env = append(os.Environ(), "PYTHONUNBUFFERED=1", "TERM=dumb")
	theirIn, stdin, inErr := os.Pipe()
	stdout, theirOut, outErr := outputPipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	p.streams = []*os.File{stdin, stdout, stderr}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirIn, theirOut, theirErr
	var kill func()
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		kill, err = startGroup(p.cmd)
	}
	if err != nil {
		closeAll(p.streams...)
		return nil, cannotStart(command[0], err)
	}
	p.kill = sync.OnceFunc(kill)
	p.pumps.Go(func() { p.write(stdin) })
	p.pumps.Go(func() { p.read(stdout) })
	p.pumps.Go(func() {
		defer close(p.drained)
		_, _ = io.Copy(&p.stderr, stderr)
	})
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // ProcessState has the outcome.
		p.kill()         // Otherwise a child could hold the output open, and hide a crash.
	}()
	return p, nil
}

func cannotStart(name string, err error) error {
	if failed, ok := errors.AsType[*exec.Error](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	advice := "name a program on the PATH, or give its path"
	if info, statErr := os.Stat(name); statErr == nil && !info.IsDir() {
		advice = "put a script's interpreter before it (python3 bot.py), or give the path of an executable file (./bot)"
	}
	return fmt.Errorf("cannot start %q: %w; %s", name, err, advice)
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // A pipe has nothing to flush, and a nil file is harmless.
	}
}

func (p *process) write(stdin io.Writer) {
	for question := range p.questions {
		_, _ = io.WriteString(stdin, question) // A program is judged by its answers alone.
	}
}

func (p *process) read(stdout io.Reader) {
	defer close(p.answers)
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		select {
		case p.answers <- lines.Text():
		case <-p.stopped:
			return
		}
	}
	p.readErr = lines.Err()
}

// ask sends question and returns the next line of output.
func (p *process) ask(ctx context.Context, question string, limit time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	p.questions <- question
	fault := fmt.Errorf("gave no answer within %v; end each answer with a line break, and flush it", limit)
	select {
	case line, ok := <-p.answers:
		if ok {
			return line, nil
		}
		if errors.Is(p.readErr, bufio.ErrTooLong) {
			return "", fmt.Errorf("flooded its output with a line of over %d KiB", maxLine>>10)
		}
		fault = errors.New("closed its output without an answer")
		select {
		case <-p.exited:
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	select {
	case <-p.exited:
		if p.cmd.ProcessState.Success() {
			return "", errors.New("ended without an answer; it must answer every round")
		}
		return "", fmt.Errorf("crashed (%v)", p.cmd.ProcessState)
	default:
		return "", fault
	}
}

// keepsPrinting reports whether, after the last round, more comes than any
// game could ask for. The input stays open meanwhile: many honest programs
// loop for ever, and would print without end once it closed.
func (p *process) keepsPrinting(ctx context.Context, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	quiet := time.After(quietTime)
	for range engine.MaxRounds {
		select {
		case _, ok := <-p.answers:
			if !ok {
				return errors.Is(p.readErr, bufio.ErrTooLong)
			}
		case <-quiet:
			if len(p.answers) == 0 {
				return false
			}
		case <-ctx.Done():
			return false
		}
		quiet = nil // A program that has spoken out of turn is watched for the whole limit.
	}
	return true
}

// stop ends the program and its children, and returns its standard error.
func (p *process) stop() (stderr []string, err error) {
	p.kill()
	select {
	case <-p.exited:
	case <-time.After(killTime):
		err = fmt.Errorf("cannot end the program, process %d; end it yourself", p.cmd.Process.Pid)
	}
	select {
	case <-p.drained:
	case <-time.After(drainTime):
	}
	close(p.stopped)
	close(p.questions)
	closeAll(p.streams...)
	p.pumps.Wait()
	return p.stderr.lines(), err
}
