package league

import (
	"strings"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/storage"
)

// An Outcome is what came of a submission. Its Stage is as the submission left it.
type Outcome struct {
	Stage
	Moves engine.Moves
	Run   engine.Run
	Finish
	// Scored says that the run won the open day. The rest is set only then.
	Scored        bool
	Before        storage.Result
	Player        storage.Player
	EarnedFreeze  bool
	Frozen        int // missed days since the last win that freezes carried the streak over
	Rank, Winners int // Rank is 0 for an unranked player
}

// Submit replays typed moves on a drive, and scores a win on the open day.
// Moves that cannot be read give an [*engine.MoveError]; neither they nor a
// lost run cost anything.
func (l Play) Submit(c Caller, source Source, typed string) (Outcome, error) {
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

// judge stores what a run comes to. As a part of Submit, its copies of the outcome would deepen the stack under the read of the stage.
func (l Play) judge(c Caller, source Source, played Outcome) (_ Outcome, err error) {
	if played.Terms.Contested && played.Run.Won() {
		return act(l.core, c.Guild, func(g *game) (out Outcome, err error) {
			out = played
			out.Finish, out.Stage, err = l.finish(g, c, source, Submitted, played.Run)
			return out, err
		})
	}
	if !played.Terms.Scored {
		if played.Run.Won() { // which tells par
			err = l.Studied(c, played.Stage)
		}
		return played, err
	}
	route := played.Run.Moves().String()
	if !played.Run.Won() {
		l.keepLoss(c, played.Stage, route)
		return played, nil
	}
	out, err := act(l.core, c.Guild, func(g *game) (Outcome, error) { return g.win(c, played, route), nil })
	if err != nil {
		return Outcome{}, err
	}
	if out.Run.Time() < played.Puzzle.Par {
		l.opts.Log.Warn("a win under par counts as par", "guild", c.Guild, "day", played.Day.Number, "rounds", out.Run.Time(), "par", played.Puzzle.Par)
	}
	return out, nil
}

// keepLoss saves a run for the review of a player who may not win the day, and for their trail.
// Their answer does not depend on it.
func (l Play) keepLoss(c Caller, s Stage, moves string) {
	trail := string(trailOf(s.Result, s.Attempt))
	traced := s.Lost != moves && !strings.Contains(trail, string(Parred)) && strings.Count(trail, string(Lost)) < mostLosses
	if !traced && (s.Result.Won() || s.Result.Moves == moves) {
		return
	}
	err := l.update(c.Guild, func(g *game) error {
		r, a := g.result(c), g.attemptOn(s.Day.Number, c.Player)
		if !g.isOpenDay(s.Day.Number) || g.forgotten(c.Player) {
			return nil
		}
		if traced && a.Lost != moves {
			a.Lost = moves
			g.trace(r, a, Lost)
		}
		if !r.Won() {
			r.Moves = moves
			g.Results().Put(r)
			g.markTried()
		}
		return nil
	})
	if err != nil {
		l.opts.Log.Warn("cannot keep a lost run", "guild", c.Guild, "error", err)
	}
}

// KeepUnsent saves a win on the board that would count, for the reminder and the review of a player who does not submit it.
func (l Play) KeepUnsent(c Caller, s Stage, run engine.Run) {
	moves := run.Moves().String()
	kept, some := s.UnsentRun()
	if !s.Terms.Scored || !run.Won() || s.Result.Won() && s.Result.Best <= run.Time() || some && kept.Time() <= run.Time() {
		return
	}
	err := l.update(c.Guild, func(g *game) error {
		if a := g.attemptOn(s.Day.Number, c.Player); g.isOpenDay(a.Day) && !g.forgotten(c.Player) {
			a.Unsent = moves
			attempts(g.Tx).Put(a)
			g.markTried()
		}
		return nil
	})
	if err != nil {
		l.opts.Log.Warn("cannot keep a win that is not submitted", "guild", c.Guild, "error", err)
	}
}

// UnsentRun returns the player's win on the board that beats whatever they submitted, if there is one.
func (s Stage) UnsentRun() (engine.Run, bool) {
	moves, err := engine.ParseMoves(s.Unsent, s.Puzzle.Drive)
	if err != nil {
		return engine.Run{}, false
	}
	run := engine.Replay(s.Puzzle.Drive, moves)
	return run, !s.Result.Won() || run.Time() < s.Result.Best
}

func (g *game) attemptOn(day storage.DayNumber, player storage.PlayerID) Attempt {
	id := storage.ResultID{Player: player, Day: day}
	a, _ := attempts(g.Tx).Get(id)
	a.ResultID = id
	return a
}

func (g *game) isOpenDay(number storage.DayNumber) bool {
	return g.isOpen() && g.today.Number == number
}

func (g *game) markTried() {
	if !g.today.Tried {
		g.today.Tried = true
		g.Days().Put(g.today)
	}
}

// win scores a winning run, unless its day has closed meanwhile.
func (g *game) win(c Caller, out Outcome, moves string) Outcome {
	if g.setTerms(&out.Stage, c.Player); !out.Terms.Scored {
		return out
	}
	player, result := g.player(c), g.result(c)
	out.Scored, out.Before = true, result
	if time := out.Run.Time(); !result.Won() || time < result.Best {
		g.trace(result, g.attemptOn(result.Day, c.Player), winEvent(time, g.today.Puzzle.Par))
		result.Best, result.Moves = time, moves
		if !result.Won() {
			result.First, result.Par = time, g.today.Puzzle.Par
			result.Streak, result.Insider = player.Streak+1, g.insider(c.Player)
			out.Frozen = g.frozenDays(player)
			g.markTried()
		}
		freezes := player.Freezes
		g.score(&player, &result)
		out.EarnedFreeze = player.Freezes > freezes
	}
	row, _ := g.winners(result.Day).Of(c.Player)
	out.Result, out.Player, out.Rank, out.Winners = result, player, row.Rank, g.winners(result.Day).Len()
	return out
}

// player returns the caller's record, which is new if they have never won.
func (g *game) player(c Caller) storage.Player {
	p, ok := g.Players().Get(c.Player)
	if !ok {
		p = scoring.Newcomer(c.Player)
	}
	p.Name = c.Name
	return p
}

// resultOn returns the zero Result for a day that the player has not played.
func (g *game) resultOn(day storage.DayNumber, player storage.PlayerID) storage.Result {
	r, _ := g.Results().Get(storage.ResultID{Player: player, Day: day})
	return r
}

// result returns the caller's result on the latest day, which may be new.
func (g *game) result(c Caller) storage.Result {
	id := storage.ResultID{Player: c.Player, Day: g.today.Number}
	r, _ := g.Results().Get(id)
	r.ResultID, r.Date = id, g.today.Date
	return r
}
