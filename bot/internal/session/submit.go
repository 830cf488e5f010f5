package session

import (
	"cmp"
	"slices"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/storage"
)

// An Outcome is what came of a submission. Its Board is as the submission left it.
type Outcome struct {
	Board
	Moves engine.Moves // The moves are as they were sent.
	Run   engine.Run
	// Par is nil after a loss, while a contest is sealed, and for a player who is barred from the day.
	Par   *AgainstPar
	Score *Score // Score is nil unless the run won the open day.
	Finish
	Ending     string // Ending is the puzzle's last line of story, after a win.
	Barred     bool   // The player deleted their result of the open day, which scores no more.
	Declined   bool   // The drive is that of a duel that was declined.
	CameAlong  bool   // The player has just brought a result or a hint from another place.
	Improvable bool   // Another try could do better.
}

// AgainstPar is how a win compares with par.
type AgainstPar struct{ Par, Over int }

// A Score is what a win of the open day did to the player's record, beside [Board.Best].
type Score struct {
	Before        *DayWin // Before is nil if this was the player's first win of the day.
	Ace           bool    // The win took full points, with no loss before it.
	Rank, Winners int     // Rank is 0 for an unranked player
	Streak        int
	Freezes       int
	EarnedFreeze  bool
	Frozen        int // Freezes carried the streak over so many missed days since the last win.
	Shareable     bool
	Everyone      *Everyone // Everyone is nil unless the drive is numbered, and enough players have won it.
}

// Submit plays some moves to the end, and scores a win. A loss costs nothing. The run that is the player's best already
// has the outcome that it had when it became that, so a request that comes twice is told the same thing twice.
func (sv *Service) Submit(c league.Caller, source Source, moves engine.Moves) (Outcome, error) {
	s, err := sv.find(c, source)
	if err != nil {
		return Outcome{}, err
	}
	return sv.submit(c, s, moves, byButton)
}

// SubmitTyped submits moves as a player types them. Text that cannot be read gives an [*engine.MoveError].
// It enters the player in their place.
// Nobody types by accident, so the player's best run is told here that their best stands.
func (sv *Service) SubmitTyped(c league.Caller, source Source, typed string) (Outcome, error) {
	if source == OnDay(0) {
		source = sv.TypedFor(c, typed)
	}
	s, err := sv.find(c, source)
	if err != nil {
		return Outcome{}, err
	}
	moves, err := readMoves(typed, s.puzzle.Drive, s.number)
	if err != nil {
		return Outcome{}, err
	}
	return sv.submit(c, s, moves, byTyping)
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
	return sv.submit(c, s, run.Moves(), byButton)
}

// A verdict is what storing a run came to, with the stage as that left it.
type verdict struct {
	stage     stage
	score     *Score
	finish    contest.Finish
	cameAlong bool
}

// A sending is how moves were sent.
type sending bool

const (
	byButton sending = false
	byTyping sending = true
)

func (sv *Service) submit(c league.Caller, s stage, moves engine.Moves, sent sending) (Outcome, error) {
	run := engine.Replay(s.puzzle.Drive, moves)
	v, err := sv.judge(c, s, run, sent)
	if err != nil {
		return Outcome{}, err
	}
	s = v.stage
	over := scoring.OverPar(run.Time(), s.puzzle.Par)
	out := Outcome{Moves: moves, Run: run, Score: v.score, Finish: showFinish(v.finish, c.Player),
		CameAlong: v.cameAlong, Barred: s.barred, Declined: s.declined, Improvable: !run.Won() || !s.sealed && over > 0}
	if run.Won() && !s.sealed && !s.barred {
		out.Par = &AgainstPar{s.puzzle.Par, over}
	}
	if run.Won() {
		out.Ending = s.puzzle.Ending
	}
	out.Board, err = sv.show(Seat{Caller: c}, s)
	return out, err
}

func (sv *Service) judge(c league.Caller, s stage, run engine.Run, sent sending) (verdict, error) {
	switch {
	case !run.Won():
		return sv.lose(c, s, run, sent)
	case s.source.IsContest():
		return league.Answer(sv.actions.Update, c.Guild, func(g game) (verdict, error) { return g.finish(c, s.source, storage.Submitted, run) })
	case !s.terms.Scored: // A win tells par.
		return verdict{stage: s}, sv.markStudied(c, s)
	}
	moves := run.Moves().String()
	v, err := league.Answer(sv.actions.Update, c.Guild, func(g game) (verdict, error) { return g.win(c, s, run.Time(), moves, sent) })
	if err == nil && run.Time() < s.puzzle.Par {
		sv.league.Logger().Warn("a win under par counts as par", "guild", c.Guild, "day", s.day.Number, "rounds", run.Time(), "par", s.puzzle.Par)
	}
	return v, err
}

func (sv *Service) lose(c league.Caller, s stage, run engine.Run, sent sending) (v verdict, err error) {
	if sent == byTyping {
		v.cameAlong, err = sv.enter(c, s)
	}
	if err == nil {
		v.stage, err = sv.note(c, s, run, true)
	}
	return v, err
}

// win scores a winning run, unless its day has closed meanwhile.
func (g game) win(c league.Caller, s stage, time int, moves string, sent sending) (verdict, error) {
	s, err := g.refreshed(c, s)
	if err != nil || !s.terms.Scored {
		return verdict{stage: s}, err
	}
	cameAlong := false
	if sent == byTyping || !c.Outside() {
		cameAlong = g.enter(c, s)
	}
	score := &Score{Before: s.dayWin()}
	if sent == byButton && s.play.Won() && s.play.Moves == moves {
		score.Before = s.beaten()
	}
	s.play.Win(time, moves)
	g.keep(c, s)
	if c.Outside() {
		g.scoreOutside(c, s, score)
	} else {
		s.play.Insider = g.scoreInServer(c, score)
	}
	score.Everyone = g.everyone(s)
	score.Ace = score.Before == nil && s.points() == scoring.MaxPoints && !strings.Contains(string(s.play.Trail), string(scoring.Lost))
	return verdict{stage: s, score: score, cameAlong: cameAlong}, nil
}

// scoreInServer fills in what the server has made of the caller's win, and reports whether that marks them 👀.
func (g game) scoreInServer(c league.Caller, score *Score) (insider bool) {
	result, player := g.TodaysResult(c), g.Player(c)
	score.Streak, score.Freezes, score.Shareable = player.Streak, player.Freezes, !wasShared(result)
	if score.Before == nil {
		score.Frozen, score.EarnedFreeze = g.FrozenDays(result), g.AttemptOn(result.Day, c.Player).Freeze
	}
	winners := g.Winners(result.Day)
	row, _ := winners.Of(c.Player)
	score.Rank, score.Winners = row.Rank, winners.Len()
	return result.Insider
}

// scoreOutside fills in the caller's own streak, and their rank at their chat's table.
func (g game) scoreOutside(c league.Caller, s stage, score *Score) {
	career, winners := g.career(c), g.service.records.Winners(g.Game, c.Chat, s.number)
	score.Streak, score.Freezes, score.Shareable, score.Winners = career.Streak, career.Freezes, true, len(winners)
	if score.Before == nil {
		score.Frozen, score.EarnedFreeze = g.service.records.FrozenBefore(g.Game, c.Player, s.number), career.Freezes > s.career.Freezes
	}
	if i := slices.IndexFunc(winners, func(row personal.Row) bool { return row.Player == c.Player }); i >= 0 {
		score.Rank = winners[i].Rank
	}
}

// beaten returns the win that the player's best beat, or nil if that was their first.
func (s stage) beaten() *DayWin {
	if s.play.Best == s.play.First {
		return nil
	}
	win := s.dayWin()
	win.Time = cmp.Or(s.play.Beaten, win.First)
	win.Points = win.PointsAt(win.Time)
	return win
}
