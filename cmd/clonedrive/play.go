package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
)

const playRules = `Get a clone from S to X; fewest rounds wins.
Clones start heading right, ^ lifts them unless it is blocked, and the edges kill.
You give orders to the leader, the clone in front:
  B 0:5  blocks it on floor 0 at position 5, so the rest turn round
  E 0:5  turns it into a ^ there, if you have a spare elevator
  W      waits; after your last move, the clones walk on by themselves
A block or a build costs a clone and 3 rounds. Type all your moves on one line,
in order, like B 0:5 B 1:2. Positions are under the map; read them downwards.
` + playWords

const playWords = "You can also type hint, next, map, help or quit."

func playCommand() *cobra.Command {
	var puzzle picker
	cmd := &cobra.Command{
		Use:   "play [FILE]",
		Short: "Play the tutorial, or a set, in the terminal",
		Long: "Play the tutorial, or a set, in the terminal.\n\n" + playRules +
			"\n\nThe exit status is 1 if you tried a puzzle and never won it.",
		Args: withUsage(atMost(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			var picked []numbered
			var err error
			if len(args) == 0 {
				picked, err = puzzle.pickFrom(cmd, "the tutorial", puzzles.Tutorial())
			} else {
				picked, err = puzzle.pick(cmd, args[0])
			}
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(picked, func(p numbered) bool { return p.Solved().Par > 0 }) {
				cmd.PrintErrln("No way to win was found, so there is nothing to play; clonedrive check says why.")
				return errLost
			}
			in := cmd.InOrStdin()
			if len(args) > 0 && args[0] == "-" {
				keyboard, err := openKeyboard()
				if err != nil {
					return errors.New("the set took standard input, and there is no terminal to read moves from; save the set in a file")
				}
				defer func() { _ = keyboard.Close() }()
				in = keyboard
			}
			return playAll(newPrompt(in, cmd.OutOrStdout()), cmd.OutOrStdout(), picked)
		},
	}
	puzzle.addTo(cmd)
	return cmd
}

// playAll solves each puzzle only when its turn comes, so that a big set starts at once.
func playAll(ask prompt, out io.Writer, picked []numbered) error {
	fmt.Fprintln(out, playRules)
	var outcome, err error
	won, atPar := 0, 0
	for i := 0; i < len(picked) && err == nil; i++ {
		s := sitting{out: out, numbered: picked[i], last: i == len(picked)-1}
		s.Puzzle = s.Solved()
		err = s.play(ask)
		if s.best > 0 {
			won++
		} else if s.tried || s.Par == 0 {
			outcome = errLost
		}
		if s.atPar() {
			atPar++
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(picked) > 1 {
		fmt.Fprintf(out, "\nYou won %d of %d, %d at par.\n", won, len(picked), atPar)
	}
	return outcome
}

// A sitting is a player's time with one puzzle.
type sitting struct {
	numbered
	out   io.Writer
	last  bool // last says that no puzzle follows this one.
	tried bool
	best  int // best is the best time, or 0 until a win; par is hidden until then.
	hints int
}

func (s *sitting) say(format string, args ...any) {
	fmt.Fprintln(s.out, wrap(fmt.Sprintf(format, args...), screenWidth()))
}

func (s *sitting) atPar() bool { return s.best > 0 && s.best <= s.Par }

// play returns nil to go on to the next puzzle, and io.EOF when the player leaves.
func (s *sitting) play(ask prompt) error {
	s.show()
	if s.Par == 0 {
		s.say("No way to win this one was found, so it is skipped; clonedrive check says why.")
		return nil
	}
	for !s.atPar() {
		line, err := ask()
		if err != nil {
			return err
		}
		switch strings.ToLower(strings.Trim(line, " \t/.!\ufeff")) {
		case "":
		case "quit", "q", "exit":
			return io.EOF
		case "next", "n", "skip":
			return nil
		case "map", "m":
			s.show()
		case "help", "?", "rules":
			s.say("%s", playRules)
		case "hint":
			s.hint()
		default:
			s.try(line)
		}
	}
	return nil
}

func (s *sitting) show() {
	s.say("\n%s", s.heading())
	if s.Author != "" {
		s.say("By %s", s.Author)
	}
	if s.Lesson != "" {
		s.say("%s", s.Lesson)
	}
	d := s.Drive
	s.say("\n%s\n\n%s, %s, %s", render.Map(d), counted("clone", d.Clones), counted("spare", d.Spares), counted("round", d.Rounds))
	for _, line := range pieceLegend {
		if d.Find(line.glyph) != nil {
			s.say("%s", line.text)
		}
	}
	if s.best > 0 {
		s.say("Your best is %d, and par is %d.", s.best, s.Par)
	}
}

var pieceLegend = []struct {
	glyph engine.Glyph
	text  string
}{
	{engine.Wall, "# is a wall, which turns clones round."},
	{engine.Chute, "v is a chute, which leads one floor down."},
	{engine.Portal, "O is a portal, which leads to +."},
	{engine.Key, "D is a door: a wall to a clone that has not walked over the key, K."},
	{engine.Coin, "$ is a coin. Each one that the winner has not walked over adds 6 to your time."},
}

// hint gives away one more move each time, with the wait before it.
func (s *sitting) hint() {
	if s.hints < len(s.Solution) && !s.Solution[s.hints].Placed {
		s.hints++
	}
	s.hints++
	if s.hints < len(s.Solution) {
		s.say("A fastest run starts: %v", s.Solution[:s.hints])
	} else {
		s.say("A fastest run, in full: %v", s.Solution)
	}
}

func (s *sitting) try(line string) {
	s.tried = true
	moves, err := parseMoves(line, s.Drive)
	if err != nil {
		s.say("%s\n%s", printable(err.Error()), playWords)
		return
	}
	run := engine.Replay(s.Drive, moves)
	s.say("Moves: %v\n\n%s\n\n%s", moves, render.Route(run), strings.Join(english.Verdict(run), "\n"))
	if !run.Won() {
		s.say("Try again, or type hint.")
		return
	}
	if s.best == 0 || run.Time() < s.best {
		s.best = run.Time()
	}
	switch {
	case s.atPar():
		s.say("That is par!")
	case s.last:
		s.say("Par is %d. Try for a faster run, or type quit.", s.Par)
	default:
		s.say("Par is %d. Try for a faster run, or type next.", s.Par)
	}
}
