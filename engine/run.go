package engine

import "slices"

// A Run is a game played to its end.
type Run struct {
	Rounds []Round  // Rounds has every round played.
	End    Game     // End is the state after the last round.
	Unused []Unused // Unused has the blocks and builds that did nothing or never came up, in order.
	Loss   Loss     // Loss is zero after a win.
}

// A Round is what the player saw, and the action that they asked for.
type Round struct {
	Game   Game
	Action Action
}

// Acted reports whether the round made a blocker or an elevator.
func (r Round) Acted() bool { return r.Action != Wait && r.Game.Check(r.Action) == "" }

// Unused is a move that changed nothing.
type Unused struct {
	Move   Move
	Reason Reason
	// Round is when the move was played or, for a place never reached, when
	// the wait for it began. It is 0 for a move that came too late.
	Round int
}

// A Cause is a way to lose.
type Cause int

// The ways to lose.
const (
	Laser Cause = iota + 1
	OutOfClones
	OutOfRounds
)

// A Loss is what the player can fix: the first clone that met a laser after
// their last effective move, or else the budget that ran out.
type Loss struct {
	Cause Cause
	Round int
	Clone Clone // After a Laser, Clone is on its last cell, heading into the laser.
}

// Replay plays moves on d, and then waits until the game ends.
func Replay(d Drive, moves Moves) Run {
	const usualRounds = 64
	run := Run{End: Start(d), Rounds: make([]Round, 0, usualRounds)}
	for _, m := range moves {
		run.play(m)
	}
	for !run.End.Over() {
		run.step(Wait)
	}
	run.Loss = run.blame()
	return run
}

// Play asks choose for an action each round until the game ends.
func Play(d Drive, choose func(Game) Action) Run {
	run := Run{End: Start(d)}
	for !run.End.Over() {
		run.play(Move{Action: choose(run.End)})
	}
	run.Loss = run.blame()
	return run
}

func (r *Run) step(a Action) {
	r.Rounds = append(r.Rounds, Round{r.End, a})
	r.End = r.End.Step(a)
}

func (r *Run) play(m Move) {
	if m.Action == Wait {
		for n := max(m.Count, 1); n > 0 && !r.End.Over(); n-- {
			r.step(Wait)
		}
		return
	}
	if r.End.Over() {
		r.Unused = append(r.Unused, Unused{Move: m, Reason: TooLate})
		return
	}
	began := r.End.played + 1
	for m.Placed && !r.End.leaderOn(m.At) {
		r.step(Wait)
		if r.End.Over() {
			r.Unused = append(r.Unused, Unused{m, NeverReached, began})
			return
		}
	}
	if why := r.End.Check(m.Action); why != "" {
		r.Unused = append(r.Unused, Unused{m, why, r.End.played + 1})
	}
	r.step(m.Action)
}

func (g Game) leaderOn(c Cell) bool { return len(g.walking) > 0 && g.walking[0].Cell == c }

func (r Run) blame() Loss {
	if r.Won() {
		return Loss{}
	}
	loss := Loss{Cause: OutOfRounds, Round: len(r.Rounds)}
	if r.End.ClonesLeft() == 0 {
		loss.Cause = OutOfClones
	}
	after := r.End
	for i, round := range slices.Backward(r.Rounds) {
		if after.zapped != (Clone{}) {
			loss = Loss{Laser, i + 1, after.zapped}
		}
		if round.Acted() {
			break
		}
		after = round.Game
	}
	return loss
}

// Won reports whether a clone reached the exit in time.
func (r Run) Won() bool { return r.End.won }

// Time is a winning run's score: its rounds, plus [CoinValue] for each coin left behind. It is 0 for a lost run.
func (r Run) Time() int { return r.End.Time() }

// Actions spells the run with a letter a round, as the player asked for it.
func (r Run) Actions() string {
	letters := make([]byte, len(r.Rounds))
	for i, round := range r.Rounds {
		letters[i] = byte(round.Action)
	}
	return string(letters)
}

// Moves returns the actions that took effect, as places. Waits appear only
// where a place alone would act too early. They replay to the same game.
func (r Run) Moves() Moves {
	var moves Moves
	since := 0
	for i, round := range r.Rounds {
		if !round.Acted() {
			continue
		}
		at := round.Game.walking[0].Cell
		if slices.ContainsFunc(r.Rounds[since:i], func(p Round) bool { return p.Game.leaderOn(at) }) {
			moves = append(moves, Move{Action: Wait, Count: i - since})
		}
		moves = append(moves, Move{Action: round.Action, Placed: true, At: at})
		since = i + 1
	}
	return moves
}

// Route follows the clone that tells the run's story, a round a step: the
// winner, the clone that the loss is blamed on, or else the last leader.
func (r Run) Route() []Clone {
	number := r.Loss.Clone.Number
	if r.Won() {
		number = r.End.walking[r.End.onExit()].Number
	}
	for i := len(r.Rounds) - 1; number == 0; i-- {
		leader, _ := r.Rounds[i].Game.Leader() // Round 1 always has one.
		number = leader.Number
	}
	route := make([]Clone, 0, len(r.Rounds))
	for _, round := range r.Rounds {
		if i := slices.IndexFunc(round.Game.walking, func(c Clone) bool { return c.Number == number }); i >= 0 {
			route = append(route, round.Game.walking[i])
		}
	}
	return route
}
