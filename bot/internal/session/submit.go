package session

import (
	"cmp"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/storage"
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
	s, err := sv.find(c, source)
	if err != nil {
		return Outcome{}, err
	}
	return sv.submit(c, s, moves, true)
}

// SubmitTyped submits moves as a player types them. Text that cannot be read gives an [*engine.MoveError].
// Nobody types by accident, so the player's best run is told here that their best stands.
func (sv *Service) SubmitTyped(c league.Caller, source Source, typed string) (Outcome, error) {
	s, err := sv.find(c, source)
	if err != nil {
		return Outcome{}, err
	}
	moves, err := readMoves(typed, s.puzzle.Drive, s.number)
	if err != nil {
		return Outcome{}, err
	}
	return sv.submit(c, s, moves, false)
}

// SubmitUnsent submits the win that the player left on an earlier board, which on a second request is their own run.
// Without such a win it returns [ErrNoRun].
func (sv *Service) SubmitUnsent(c league.Caller, source Source) (Outcome, error) {
	s, err := sv.find(c, source)
	if err != nil {
		return Outcome{}, err
	}
	run, some := s.unsentRun()
	if !some {
		run, _ = s.ownRun()
	}
	if !run.Won() {
		return Outcome{}, ErrNoRun
	}
	return sv.submit(c, s, run.Moves(), true)
}

// A verdict is what storing a run came to, with the stage as that left it.
type verdict struct {
	stage  stage
	score  *Score
	finish contest.Finish
}

// submit judges some moves. With retell, the run that is the player's best is scored as it was when it became that.
func (sv *Service) submit(c league.Caller, s stage, moves engine.Moves, retell bool) (Outcome, error) {
	run := engine.Replay(s.puzzle.Drive, moves)
	v, err := sv.judge(c, s, run, retell)
	if err != nil {
		return Outcome{}, err
	}
	s = v.stage
	over := scoring.OverPar(run.Time(), s.puzzle.Par)
	out := Outcome{Moves: moves, Run: run, Score: v.score, Finish: showFinish(v.finish, c.Player),
		Barred: s.barred, Declined: s.declined, Improvable: !run.Won() || !s.sealed && over > 0}
	if run.Won() && !s.sealed && !s.barred {
		out.Par = &AgainstPar{s.puzzle.Par, over}
	}
	out.Board, err = sv.show(Seat{Caller: c}, s)
	return out, err
}

func (sv *Service) judge(c league.Caller, s stage, run engine.Run, retell bool) (verdict, error) {
	switch {
	case !run.Won():
		noted, err := sv.note(c, s, run, true)
		return verdict{stage: noted}, err
	case s.source.IsContest():
		return league.Answer(sv.actions.Update, c.Guild, func(g game) (verdict, error) { return g.finish(c, s.source, storage.Submitted, run) })
	case !s.terms.Scored: // A win tells par.
		return verdict{stage: s}, sv.markStudied(c, s)
	}
	moves := run.Moves().String()
	v, err := league.Answer(sv.actions.Update, c.Guild, func(g game) (verdict, error) { return g.win(c, s, run.Time(), moves, retell), nil })
	if err == nil && run.Time() < s.puzzle.Par {
		sv.league.Logger().Warn("a win under par counts as par", "guild", c.Guild, "day", s.day.Number, "rounds", run.Time(), "par", s.puzzle.Par)
	}
	return v, err
}

// win scores a winning run, unless its day has closed meanwhile.
func (g game) win(c league.Caller, s stage, time int, moves string, retell bool) verdict {
	g.setTerms(c, &s)
	if !s.terms.Scored {
		return verdict{stage: s}
	}
	before := g.TodaysResult(c)
	var player storage.Player
	s.result, player, s.attempt = g.RecordWin(c, time, moves)
	score := &Score{Before: dayWin(before), Streak: player.Streak, Freezes: player.Freezes, Shareable: !wasShared(s.result)}
	if retell && before.Won() && before.Moves == moves {
		score.Before = s.beaten()
	}
	if score.Before == nil {
		score.Frozen, score.EarnedFreeze = g.FrozenDays(s.result), s.attempt.Freeze
		score.Ace = s.result.Points == scoring.MaxPoints && !strings.Contains(string(s.attempt.Trail), string(league.Lost))
	}
	winners := g.Winners(s.day.Number)
	row, _ := winners.Of(c.Player)
	score.Rank, score.Winners = row.Rank, winners.Len()
	return verdict{stage: s, score: score}
}

// beaten returns the win that the player's best beat, or nil if that was their first.
func (s stage) beaten() *DayWin {
	if s.result.Best == s.result.First {
		return nil
	}
	win := dayWin(s.result)
	win.Time = cmp.Or(s.attempt.Beaten, win.First)
	win.Points = win.PointsAt(win.Time)
	return win
}
