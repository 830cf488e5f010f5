package rules

import (
	"cmp"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/storage"
)

// An Outcome is what came of a submission. Its Stage is as the submission left it.
type Outcome struct {
	Stage
	Moves engine.Moves
	Run   engine.Run
	contest.Finish
	// Scored says that the run won the open day. The rest is set only then.
	Scored        bool
	Before        storage.Result
	Player        storage.Player
	EarnedFreeze  bool
	Frozen        int // missed days since the last win that freezes carried the streak over
	Rank, Winners int // Rank is 0 for an unranked player
}

// Ace reports whether the run took full points with no loss before it.
func (out Outcome) Ace() bool {
	return !out.Before.Won() && out.Result.Points == scoring.MaxPoints && !strings.Contains(string(out.Trail), string(league.Lost))
}

// Submit replays typed moves on a drive, and scores a win on the open day.
// Moves that cannot be read give an [*engine.MoveError]; neither they nor a
// lost run cost anything.
func (l *Play) Submit(c league.Caller, source Source, typed string) (Outcome, error) {
	stage, err := l.Stage(c, source)
	if err != nil {
		return Outcome{}, err
	}
	moves, err := engine.ParseMoves(typed, stage.Puzzle.Drive)
	if err != nil {
		return Outcome{}, err
	}
	return l.judge(c, source, Outcome{Stage: stage, Moves: moves, Run: engine.Replay(stage.Puzzle.Drive, moves)})
}

// SubmitBoard is Submit for the moves of a board. The run that is the player's best already has the outcome
// that it had when it became that, so a double tap is told the same thing twice.
func (l *Play) SubmitBoard(c league.Caller, s Stage, moves engine.Moves) (Outcome, error) {
	run := engine.Replay(s.Puzzle.Drive, moves)
	out, err := l.judge(c, s.Source, Outcome{Stage: s, Moves: moves, Run: run})
	if err != nil || !out.Scored || out.Before.Moves != run.Moves().String() || !out.Before.Won() {
		return out, err
	}
	if beaten := out.beaten(); beaten > 0 {
		out.Before.Best = beaten
		out.Before.Points = scoring.WinOf(out.Before).Points(out.Puzzle.Par)
		return out, nil
	}
	out.Before, out.EarnedFreeze = storage.Result{}, out.Freeze
	out.Frozen, err = league.Answer(l.actions.View, c.Guild, func(g game) (int, error) { return g.FrozenDays(out.Result), nil })
	return out, err
}

// beaten is the time that the player's best win beat, or 0 if that was their first.
func (s Stage) beaten() int {
	if s.Result.Best == s.Result.First {
		return 0
	}
	return cmp.Or(s.Beaten, s.Result.First)
}

// judge stores what a run comes to. As a part of Submit, its copies of the outcome would deepen the stack under the read of the stage.
func (l *Play) judge(c league.Caller, source Source, played Outcome) (_ Outcome, err error) {
	if source.IsContest() && played.Run.Won() {
		return league.Answer(l.actions.Update, c.Guild, func(g game) (out Outcome, err error) {
			out = played
			out.Finish, out.Stage, err = l.finish(g, c, source, storage.Submitted, played.Run)
			return out, err
		})
	}
	if !played.Run.Won() {
		played.Stage, err = l.Note(c, played.Stage, played.Run)
		return played, err
	}
	if !played.Terms.Scored {
		return played, l.Studied(c, played.Stage) // a win tells par
	}
	route := played.Run.Moves().String()
	out, err := league.Answer(l.actions.Update, c.Guild, func(g game) (Outcome, error) { return g.win(c, played, route), nil })
	if err != nil {
		return Outcome{}, err
	}
	if out.Run.Time() < played.Puzzle.Par {
		l.league.Logger().Warn("a win under par counts as par", "guild", c.Guild, "day", played.Day.Number, "rounds", out.Run.Time(), "par", played.Puzzle.Par)
	}
	return out, nil
}

// win scores a winning run, unless its day has closed meanwhile.
func (g game) win(c league.Caller, out Outcome, moves string) Outcome {
	if g.setTerms(&out.Stage, c.Player); !out.Terms.Scored {
		return out
	}
	out.Scored, out.Before = true, g.TodaysResult(c)
	out.Result, out.Player, out.Attempt = g.RecordWin(c, out.Run.Time(), moves)
	if !out.Before.Won() {
		out.Frozen, out.EarnedFreeze = g.FrozenDays(out.Result), out.Freeze
	}
	row, _ := g.Winners(g.Today().Number).Of(c.Player)
	out.Rank, out.Winners = row.Rank, g.Winners(g.Today().Number).Len()
	return out
}
