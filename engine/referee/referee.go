// Package referee plays a program on a drive over the protocol of the original
// game: the drive and then each round's leader go to its standard input, and
// an action a round comes from its standard output.
//
// The program runs with the caller's rights. This is not a sandbox.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"clonedrive/engine"
)

// The time that a program has for an answer, unless [Options] say otherwise.
const (
	DefaultTimeout      = time.Second
	DefaultFirstTimeout = 5 * time.Second
)

// Options adjust [Play]. A zero field takes its default.
type Options struct {
	Timeout time.Duration // Timeout is for each answer after the first.
	// FirstTimeout includes the program's start. Its default is never less than Timeout.
	FirstTimeout time.Duration
}

// A Result is how a program did on one drive. Its text is safe to print on a terminal.
type Result struct {
	Won    bool
	Rounds int          // Rounds counts up to the end of the game, or to the round of a fault.
	Moves  engine.Moves // Moves are the actions that took effect.
	// Fault is a sentence on how the program broke the protocol, and empty if it did not.
	Fault  string
	Stderr []string // Stderr has the lines in the last 64 KiB of the program's standard error.
}

// Play starts command, a program and its arguments, plays it on d, and ends it
// with its children. A program that hangs, crashes, floods or prints nonsense
// loses. It is an error if it cannot be started or ended, if ctx ends, or if d has pieces.
func Play(ctx context.Context, d engine.Drive, command []string, opts Options) (Result, error) {
	if len(d.Pieces) > 0 {
		return Result{}, errors.New("the original game's protocol has no pieces")
	}
	// The classic format ends with the first round's line.
	opening, err := d.MarshalText()
	if err != nil {
		return Result{}, err
	}
	p, err := start(command)
	if err != nil {
		return Result{}, err
	}
	timeout := cmp.Or(opts.Timeout, DefaultTimeout)
	var fault error
	rounds := 0
	run := engine.Play(d, func(g engine.Game) (action engine.Action) {
		if fault != nil {
			return engine.Wait
		}
		leader, _ := g.Leader()
		question, limit := leader.String()+"\n", timeout
		rounds++
		if rounds == 1 {
			question, limit = string(opening), cmp.Or(opts.FirstTimeout, max(DefaultFirstTimeout, timeout))
		}
		action, fault = askAction(ctx, p, question, limit)
		return action
	})
	if fault == nil && p.keepsPrinting(ctx, timeout) {
		fault = errors.New("flooded its output; print one line for each line that you read")
	}
	stderr, err := p.stop()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, err
	}
	result := Result{Won: run.Won() && fault == nil, Rounds: rounds, Moves: run.Moves(), Stderr: stderr}
	if fault != nil {
		result.Fault = fmt.Sprintf("Lost: in round %d the program %v.", rounds, fault)
	}
	return result, nil
}

// askAction returns Wait with any fault, which is worded to follow "the program".
func askAction(ctx context.Context, p *process, question string, limit time.Duration) (engine.Action, error) {
	line, err := p.ask(ctx, question, limit)
	if err != nil {
		return engine.Wait, err
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	word := line
	if end := strings.IndexFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		word = line[:end]
	}
	switch strings.ToUpper(word) {
	case "WAIT":
		return engine.Wait, nil
	case "BLOCK":
		return engine.Block, nil
	case "ELEVATOR":
		return engine.Elevator, nil
	}
	return engine.Wait, fmt.Errorf("printed %.40q, not WAIT, BLOCK or ELEVATOR; debugging text belongs on standard error", line)
}
