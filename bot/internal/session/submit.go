package session

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session/rules"
	"clonedrive/engine"
)

// An Outcome is what came of a submission. Its Board is as the submission left it.
type Outcome struct {
	Board
	Moves engine.Moves // as they were sent
	Run   engine.Run
	// Par is nil after a loss, while a contest is sealed, and for a player who is barred from the day.
	Par   *AgainstPar
	Score *Score // nil unless the run won the open day
	Finish
	Barred     bool // the player deleted their result of the open day, which scores no more
	Declined   bool // the drive is that of a duel that was declined
	Improvable bool // another try could do better
}

// AgainstPar is how a win compares with par.
type AgainstPar struct{ Par, Over int }

// A Score is what a win of the open day did to the player's record, beside [Board.Best].
type Score struct {
	Before        *DayWin // nil if this was their first win of the day
	Ace           bool    // the win took full points, with no loss before it
	Rank, Winners int     // Rank is 0 for an unranked player
	Streak        int
	Freezes       int
	EarnedFreeze  bool
	Frozen        int // the missed days since the last win that freezes carried the streak over
	Shareable     bool
}

// Submit plays some moves to the end, and scores a win. A loss costs nothing. The run that is the player's best already
// has the outcome that it had when it became that, so a request that comes twice is told the same thing twice.
func (sv *Service) Submit(c league.Caller, source Source, moves engine.Moves) (Outcome, error) {
	s, err := sv.play.Stage(c, source)
	if err != nil {
		return Outcome{}, err
	}
	out, err := sv.play.SubmitBoard(c, s, moves)
	return sv.outcome(c, out, err)
}

// SubmitTyped submits moves as a player types them. Text that cannot be read gives an [*engine.MoveError].
func (sv *Service) SubmitTyped(c league.Caller, source Source, typed string) (Outcome, error) {
	out, err := sv.play.Submit(c, source, typed)
	return sv.outcome(c, out, err)
}

// SubmitUnsent submits the win that the player left on an earlier board, which on a second request is their own run.
// Without such a win it returns [ErrNoRun].
func (sv *Service) SubmitUnsent(c league.Caller, source Source) (Outcome, error) {
	s, err := sv.play.Stage(c, source)
	if err != nil {
		return Outcome{}, err
	}
	run, some := s.UnsentRun()
	if !some {
		run, _ = s.OwnRun()
	}
	if !run.Won() {
		return Outcome{}, ErrNoRun
	}
	out, err := sv.play.SubmitBoard(c, s, run.Moves())
	return sv.outcome(c, out, err)
}

func (sv *Service) outcome(c league.Caller, o rules.Outcome, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	over := scoring.OverPar(o.Run.Time(), o.Puzzle.Par)
	out := Outcome{Moves: o.Moves, Run: o.Run, Finish: showFinish(o.Finish, c.Player), Barred: o.Forgotten, Declined: o.Refused,
		Improvable: !o.Run.Won() || !o.Sealed && over > 0}
	if o.Run.Won() && !o.Sealed && !o.Forgotten {
		out.Par = &AgainstPar{o.Puzzle.Par, over}
	}
	if o.Scored {
		out.Score = &Score{Ace: o.Ace(), Rank: o.Rank, Winners: o.Winners, Streak: o.Player.Streak, Freezes: o.Player.Freezes,
			EarnedFreeze: o.EarnedFreeze, Frozen: o.Frozen, Shareable: !rules.Shared(o.Result)}
		if r := o.Before; r.Won() {
			out.Score.Before = &DayWin{Time: r.Best, Par: r.Par, Points: r.Points, First: r.First, Hints: r.Hints, Insider: r.Insider}
		}
	}
	out.Board, err = sv.show(Seat{Caller: c}, o.Stage)
	return out, err
}
